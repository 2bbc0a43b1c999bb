// The example back end for Dear ImGui, against llvmpipe drawing the same lists with OpenGL.
#include "imgui/imgui_renderer.hpp"
#include "raster/llvmpipe.hpp"
#include "support/catch.hpp"

#include <imgui_internal.h>

using namespace halfspace::raster;
using namespace halfspace::raster::test;

namespace {

constexpr Color background = 0xff738c99;

struct Context {
    Context() { ImGui::GetIO().IniFilename = nullptr; }
    std::unique_ptr<ImGuiContext, decltype(&ImGui::DestroyContext)> context{ImGui::CreateContext(),
                                                                            ImGui::DestroyContext};
};

/// The demo window with the named sections open, beside a colour picker with its gradients.
void lay_out_demo(std::initializer_list<const char*> sections) {
    for (int frame = 0; frame < 4; ++frame) {
        ImGui::NewFrame();
        ImGui::ShowDemoWindow();
        ImGui::SetWindowPos("Dear ImGui Demo", {10, 10});
        ImGuiWindow* demo = ImGui::FindWindowByName("Dear ImGui Demo");
        for (const char* section : sections) {
            demo->StateStorage.SetInt(demo->GetID(section), 1);
        }
        ImGui::SetNextWindowPos({500, 300});
        ImGui::SetNextWindowSize({380, 400});
        ImGui::Begin("Picker");
        std::array color{0.9F, 0.5F, 0.1F, 0.6F};
        ImGui::ColorPicker4("Colour", color.data(),
                            ImGuiColorEditFlags_PickerHueWheel | ImGuiColorEditFlags_AlphaBar);
        ImGui::End();
        ImGui::Render();
    }
}

/// What ImGui's own OpenGL back ends do, but with the first row at the top.
Picture draw_with_gl(const ImDrawData& data, int width, int height) {
    Llvmpipe llvmpipe(width, height);
    unsigned char* texels = nullptr;
    int columns = 0;
    int rows = 0;
    ImGui::GetIO().Fonts->GetTexDataAsRGBA32(&texels, &columns, &rows);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, columns, rows, 0, GL_RGBA, GL_UNSIGNED_BYTE, texels);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glClearColor(0x73 / 255.0F, 0x8c / 255.0F, 0x99 / 255.0F, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    glEnable(GL_TEXTURE_2D);
    glEnable(GL_SCISSOR_TEST);
    glEnable(GL_BLEND);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    glMatrixMode(GL_PROJECTION);
    glOrtho(0, data.DisplaySize.x, 0, data.DisplaySize.y, -1, 1);
    const auto pixels = [&](float x) { return static_cast<int>(x * data.FramebufferScale.x); };
    for (int i = 0; i < data.CmdListsCount; ++i) {
        const ImDrawList& list = *data.CmdLists[i];
        for (const ImDrawCmd& command : list.CmdBuffer) {
            const ImVec4& clip = command.ClipRect;
            glScissor(pixels(clip.x), pixels(clip.y), pixels(clip.z) - pixels(clip.x),
                      pixels(clip.w) - pixels(clip.y));
            glBegin(GL_TRIANGLES);
            for (const ImDrawIdx index :
                 std::span(list.IdxBuffer.Data + command.IdxOffset, command.ElemCount)) {
                const ImDrawVert& vertex = list.VtxBuffer.Data[command.VtxOffset + index];
                glColor4ubv(reinterpret_cast<const GLubyte*>(&vertex.col));
                glTexCoord2f(vertex.uv.x, vertex.uv.y);
                glVertex2f(vertex.pos.x, vertex.pos.y);
            }
            glEnd();
        }
    }
    return llvmpipe.picture();
}

} // namespace

TEST_CASE("Dear ImGui's demo window is drawn as llvmpipe draws it") {
    const float scale = GENERATE(1.0F, 1.5F);
    const int width = static_cast<int>(900 * scale);
    const int height = static_cast<int>(720 * scale);
    const Context context;
    ImGui::GetIO().DisplaySize = {900, 720};
    ImGui::GetIO().DisplayFramebufferScale = {scale, scale};
    ImGuiRenderer renderer;
    lay_out_demo({"Widgets", "Basic"});

    Picture picture(width, height);
    const Result result = renderer.render(*ImGui::GetDrawData(),
                                          {.target = picture.target(), .clear_color = background});
    REQUIRE(result);
    CHECK(result.stats.submitted > 1500);
    CHECK(picture.count(background) < width * height / 2);
    const int wrong = differences(picture, draw_with_gl(*ImGui::GetDrawData(), width, height), 8);
    CHECK(wrong < width * height / 10'000);
}

TEST_CASE("an ImGui callback runs between what is under it and what is over it") {
    const Context context;
    ImGui::GetIO().DisplaySize = {4, 1};
    ImGuiRenderer renderer;
    Picture picture(4, 1);
    ImGui::NewFrame();
    ImDrawList& list = *ImGui::GetForegroundDrawList();
    list.AddRectFilled({0, 0}, {3, 1}, IM_COL32(255, 0, 0, 255));
    list.AddCallback(
        [](const ImDrawList*, const ImDrawCmd* command) {
            Picture& target = *static_cast<Picture*>(command->UserCallbackData);
            target.at(1, 0) = target.at(2, 0) = 0xff00ff00;
        },
        &picture);
    list.AddRectFilled({2, 0}, {3, 1}, IM_COL32(0, 0, 255, 255));
    ImGui::Render();
    REQUIRE(renderer.render(*ImGui::GetDrawData(), {.target = picture.target()}));
    CHECK(picture.pixels == std::vector<Color>{0xffff0000, 0xff00ff00, 0xff0000ff, black});
}
