#include "arcade/video/inspect.hpp"

#include <algorithm>

namespace halfspace {

raster::Draw in_one_color(raster::Draw draw, raster::Color color) {
    // Full fog replaces the vertices' colours without a copy of them.
    draw.fog = {0, 0, 0, 1};
    draw.state.fog_color = color;
    return draw;
}

std::vector<std::uint32_t> edge_indices(std::size_t triangles) {
    std::vector<std::uint32_t> indices;
    indices.reserve(6 * triangles);
    for (std::uint32_t first = 0; first < 3 * triangles; first += 3) {
        indices.insert(indices.end(), {first, first + 1, first, first + 2, first + 1, first + 2});
    }
    return indices;
}

raster::Draw counting(const raster::Draw& draw) {
    raster::Draw result = in_one_color(draw, 0xff000001);
    result.state.depth_test = raster::DepthTest::always;
    result.state.depth_write = false;
    result.state.dither_bits = 0;
    result.state.blend = raster::Blend::additive;
    return result;
}

Overdraw to_heat_map(Image& counts) {
    Overdraw overdraw;
    const std::span pixels(static_cast<raster::Color*>(counts.target().pixels),
                           counts.pixels().size());
    for (raster::Color& pixel : pixels) {
        const std::size_t layers = pixel & 0xff;
        overdraw.pixels += layers > 0 ? 1 : 0;
        overdraw.fragments += layers;
        overdraw.deepest = std::max(overdraw.deepest, static_cast<int>(layers));
        pixel = heat_colors[std::min(layers, heat_colors.size() - 1)];
    }
    return overdraw;
}

} // namespace halfspace
