#include "imgui_renderer.hpp"

#include <cstddef>

using namespace halfspace::raster;

namespace {

static_assert(sizeof(ImDrawIdx) == 2, "for 32-bit indices, fill Draw::indices instead");

Draw make_draw(const ImDrawData& data, const ImDrawList& list, const ImDrawCmd& command) {
    const ImVec2 origin = data.DisplayPos;
    const ImVec2 size = data.DisplaySize;
    const ImVec2 scale = data.FramebufferScale;
    const int left = static_cast<int>((command.ClipRect.x - origin.x) * scale.x);
    const int top = static_cast<int>((command.ClipRect.y - origin.y) * scale.y);
    const int right = static_cast<int>((command.ClipRect.z - origin.x) * scale.x);
    const int bottom = static_cast<int>((command.ClipRect.w - origin.y) * scale.y);
    const auto* texture = reinterpret_cast<const Texture*>(command.GetTexID());
    return {.transform = {{{2 / size.x, 0, 0, -1 - 2 * origin.x / size.x},
                           {0, -2 / size.y, 0, 1 + 2 * origin.y / size.y},
                           {0, 0, 1, 0},
                           {0, 0, 0, 1}}},
            .state = {.shading = Shading::smooth,
                      .depth_test = DepthTest::always,
                      .depth_write = false,
                      .blend = Blend::alpha,
                      .texture = texture != nullptr ? *texture : Texture{},
                      .scissor = {left, top, right - left, bottom - top}},
            .vertex_buffer = {.data = list.VtxBuffer.Data + command.VtxOffset,
                              .count =
                                  static_cast<std::size_t>(list.VtxBuffer.Size) - command.VtxOffset,
                              .stride = sizeof(ImDrawVert),
                              .position = offsetof(ImDrawVert, pos),
                              .color = offsetof(ImDrawVert, col),
                              .uv = offsetof(ImDrawVert, uv),
                              .dimensions = 2,
                              .color_format = Format::rgba8888},
            .indices16 = {list.IdxBuffer.Data + command.IdxOffset, command.ElemCount}};
}

} // namespace

ImGuiRenderer::ImGuiRenderer() {
    ImGuiIO& io = ImGui::GetIO();
    io.BackendRendererName = "halfspace";
    io.BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;
    unsigned char* texels = nullptr;
    io.Fonts->GetTexDataAsRGBA32(&texels, &font_.width, &font_.height);
    font_.texels = reinterpret_cast<const Color*>(texels);
    font_.format = Format::rgba8888;
    // ImGui's smooth lines are stripes in the atlas, and need it.
    font_.filter = Filter::bilinear;
    io.Fonts->SetTexID(texture_id(font_));
}

ImTextureID ImGuiRenderer::texture_id(const Texture& texture) {
    return reinterpret_cast<ImTextureID>(const_cast<Texture*>(&texture));
}

Result ImGuiRenderer::render(const ImDrawData& data, Frame frame) {
    draws_.clear();
    for (int i = 0; i < data.CmdListsCount; ++i) {
        const ImDrawList& list = *data.CmdLists[i];
        for (const ImDrawCmd& command : list.CmdBuffer) {
            if (command.UserCallback == nullptr) {
                // Without indices, a draw would take its vertices in order.
                if (command.ElemCount != 0) {
                    draws_.push_back(make_draw(data, list, command));
                }
            } else if (command.UserCallback !=
                       ImDrawCallback_ResetRenderState) { // NOLINT(performance-no-int-to-ptr)
                // A callback may draw to the target, so what lies under it is drawn first.
                if (const Result result = renderer_.render(frame, draws_); !result) {
                    return result;
                }
                draws_.clear();
                frame.clear = false;
                command.UserCallback(&list, &command);
            }
        }
    }
    return renderer_.render(frame, draws_);
}
