// A renderer back end for Dear ImGui, to copy into your program. Make one after
// ImGui::CreateContext and after adding fonts, and hand it ImGui::GetDrawData() each frame. ImGui's
// vertices and indices are drawn where they lie, with no copy.
#pragma once

#include <halfspace/raster.hpp>

#include <imgui.h>

#include <vector>

class ImGuiRenderer {
public:
    /// Builds the font atlas of the current ImGui context, which must outlive this.
    ImGuiRenderer();
    ImGuiRenderer(const ImGuiRenderer&) = delete;
    ImGuiRenderer& operator=(const ImGuiRenderer&) = delete;

    /// What to give ImGui::Image. The texture must last until the frame has been rendered.
    [[nodiscard]] static ImTextureID texture_id(const halfspace::raster::Texture& texture);

    /// The target's size is the display's, times its framebuffer scale. With frame.clear false, the
    /// windows lie over what it holds.
    [[nodiscard]] halfspace::raster::Result render(const ImDrawData& data,
                                                   halfspace::raster::Frame frame);

private:
    halfspace::raster::Texture font_;
    halfspace::raster::Renderer renderer_;
    std::vector<halfspace::raster::Draw> draws_;
};
