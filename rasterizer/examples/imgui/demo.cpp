// Dear ImGui's demo window and style editor, drawn without a GPU: ./imgui_demo demo.png
#include "imgui_renderer.hpp"

#include <stb/stb_image_write.h>

#include <cstdio>

int main(int argc, char** argv) {
    using namespace halfspace::raster;
    if (argc != 2) {
        std::fprintf(stderr, "usage: imgui_demo FILE.png\n");
        return 2;
    }
    constexpr int width = 1280;
    constexpr int height = 720;
    ImGui::CreateContext();
    ImGui::GetIO().DisplaySize = {width, height};
    ImGui::GetIO().IniFilename = nullptr;
    ImGuiRenderer renderer;

    // A real program would pass on its mouse and keys, and show each frame. ImGui takes a few
    // frames to size its windows.
    for (int frame = 0; frame < 3; ++frame) {
        ImGui::NewFrame();
        ImGui::ShowDemoWindow();
        ImGui::SetNextWindowPos({60, 20});
        ImGui::SetNextWindowSize({540, 680});
        ImGui::Begin("Style");
        ImGui::ShowStyleEditor();
        ImGui::End();
        ImGui::Render();
    }
    std::vector<std::uint8_t> bytes(std::size_t{4} * width * height);
    const Result result = renderer.render(
        *ImGui::GetDrawData(),
        {.target = {bytes.data(), width, height, 0, Format::rgba8888}, .clear_color = 0xff738c99});
    ImGui::DestroyContext();
    if (!result) {
        std::fprintf(stderr, "%s\n", describe(result.status));
        return 1;
    }
    if (stbi_write_png(argv[1], width, height, 4, bytes.data(), 0) == 0) {
        std::fprintf(stderr, "cannot write %s\n", argv[1]);
        return 1;
    }
}
