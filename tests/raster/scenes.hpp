// Seeded scenes that between them reach every state and every path of the rasterizer.
#pragma once

#include "raster/support.hpp"

#include <deque>

namespace halfspace::raster::test {

/// Draws, and the arrays that they point to.
struct Scene {
    int width = 0;
    int height = 0;
    /// All of a frame but the target's size and memory, and the depth buffer's.
    Frame frame{};
    std::vector<Draw> draws;
    std::deque<std::vector<Vertex>> vertices;
    std::deque<std::vector<std::uint32_t>> indices;
    std::deque<std::vector<std::uint16_t>> indices16;
    std::deque<std::vector<Color>> texels;
    std::deque<std::vector<std::byte>> buffers;
};

/// What a scene leaves in a target and a depth buffer.
struct Output {
    /// As Colors, whatever the scene's format.
    Picture picture;
    std::vector<Depth> depth;
};

/// Where the scene does not clear, the pixels start as the words of Random(1).
Output render(Renderer& renderer, const Scene& scene, Workers workers = {});

/// How many combinations there are of the states that have paths of their own: shading, texture,
/// fog, dither, cutout, the first three blends and depth tests, depth write and scissor.
constexpr int state_count = 2 * 3 * 2 * 2 * 3 * 3 * 3 * 2 * 2;

/// Overlapping triangles and rectangles in combination `number`, between plain ones. Corners are
/// on the subpixel grid and need no clipping, so the reference can draw it too.
Scene state_scene(int number);

/// How many combinations there are of blend, depth test, samples, target alpha, cutout, filter and
/// lightmap.
constexpr int feature_count = 6 * 8 * 2 * 2 * 2 * 4 * 2;

/// Like state_scene, in combination `number` of those. The rest is random: texture sizes, strides,
/// formats, wraps and mip levels, vertex layout, index size, draw colour and viewport.
Scene feature_scene(int number);

/// Random states, primitives and sizes, with clipping, slivers, and values that make no sense.
Scene wild_scene(std::uint64_t seed);

/// The same, with all that feature_scene varies, over a target and depths that may not be cleared.
Scene wild_feature_scene(std::uint64_t seed);

} // namespace halfspace::raster::test
