#include "adapters/adapter.hpp"

#include <algorithm>

namespace halfspace::bench {
namespace {

bool is_plain(const raster::Draw& draw) {
    const raster::State& state = draw.state;
    const raster::Texture& texture = state.texture;
    const raster::State plain{
        .shading = state.shading,
        .cull = state.cull,
        .depth_test = std::min(state.depth_test, raster::DepthTest::less_equal),
        .depth_write = state.depth_write,
        .blend = std::min(state.blend, raster::Blend::additive),
        .texture = {texture.texels, texture.width, texture.height, texture.wrap},
        .fog_color = state.fog_color};
    return state == plain && draw.primitive == raster::Primitive::triangles && !has_fog(draw) &&
           draw.vertex_buffer.count == 0 && draw.indices16.empty() && draw.color == 0xffffffff &&
           !draw.viewport;
}

} // namespace

void require_plain_triangles(const Scene& scene) {
    bool plain = scene.surface().samples == 1 && !scene.surface().has_alpha;
    for (std::size_t frame = 0; frame < scene.frames(); ++frame) {
        const std::span<const raster::Draw> draws = scene.draws(frame);
        plain = plain && std::all_of(draws.begin(), draws.end(), is_plain);
    }
    if (!plain) {
        throw Unsupported("it is entered for plain triangles only, without fog, mipmaps, "
                          "lightmaps, an alpha test or dither");
    }
}

} // namespace halfspace::bench
