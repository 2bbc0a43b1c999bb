// The first step of a frame. Plan::prepare checks the caller's descriptors, so that nothing later
// has to, and turns each Draw into a Source and each run of equal states into a Material.
#pragma once

#include "buffer.hpp"
#include "layout.hpp"

namespace halfspace::raster::detail {

/// The most vertices that a job keeps transformed at once.
constexpr std::size_t max_shared_vertices = 1 << 20;

/// A frame's descriptors, checked and put in the form that the kernels read.
class Plan {
public:
    /// Replaces the plan. Index values are left for the chunks to check, in parallel.
    [[nodiscard]] Result prepare(const Frame& frame, std::span<const Draw> draws);

    Target target; ///< with its stride filled in
    I32 tiles_across = 0;
    U32 tile_count = 0;
    std::size_t primitives = 0;
    /// The most vertices of any draw that has more corners, up to max_shared_vertices.
    std::size_t most_shared_vertices = 0;
    /// One for each draw that has primitives.
    Buffer<Source> sources;
    Buffer<Material> materials;
};

/// Whether every field of a texture that has texels is in range.
[[nodiscard]] Status check(const Texture& texture);

/// The last mip level that a valid texture may have.
[[nodiscard]] int last_level(const Texture& texture);

/// How many vertices a primitive has.
constexpr std::size_t corners_of(Primitive primitive) {
    return 3 - static_cast<std::size_t>(primitive);
}

} // namespace halfspace::raster::detail
