// Seeded scenes that between them reach every state and every path of the rasterizer.
#pragma once

#include "raster/support.hpp"

#include <deque>

namespace halfspace::raster::test {

/// Draws, and the arrays that they point to.
struct Scene {
    int width = 0;
    int height = 0;
    std::vector<Draw> draws;
    std::deque<std::vector<Vertex>> vertices;
    std::deque<std::vector<std::uint32_t>> indices;
    std::deque<std::vector<Color>> texels;
};

/// How many combinations of features there are: shading, texture, fog, dither, cutout, blend,
/// depth test, depth write and scissor.
constexpr int state_count = 2 * 3 * 2 * 2 * 3 * 3 * 3 * 2 * 2;

/// Overlapping triangles and rectangles in combination `number`, between plain ones. Corners are
/// on the subpixel grid and need no clipping, so the reference can draw it too.
Scene state_scene(int number);

/// Random states, primitives and sizes, with clipping, slivers, and values that make no sense.
Scene wild_scene(std::uint64_t seed);

} // namespace halfspace::raster::test
