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
    if (scene.frames() != 1 || scene.surface().samples != 1 || scene.surface().has_alpha ||
        !std::all_of(scene.draws().begin(), scene.draws().end(), is_plain)) {
        throw Unsupported(
            "it is entered for plain triangles only, without dither, stipple, fog or lightmaps");
    }
}

} // namespace halfspace::bench
