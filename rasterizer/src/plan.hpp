#pragma once

#include "buffer.hpp"
#include "layout.hpp"

namespace halfspace::raster::detail {

/// A frame's descriptors, checked and put in the form that the kernels read.
class Plan {
public:
    /// Replaces the plan. Index values are left for the chunks to check, in parallel.
    [[nodiscard]] Result prepare(const Frame& frame, std::span<const Draw> draws);

    Target target; ///< with its stride filled in
    Viewport viewport{};
    U32 tile_count = 0;
    std::size_t primitives = 0;
    /// One for each draw that has primitives.
    Buffer<Source> sources;
    Buffer<Material> materials;
};

/// How many vertices a primitive has.
constexpr std::size_t corners_of(Primitive primitive) {
    return 3 - static_cast<std::size_t>(primitive);
}

} // namespace halfspace::raster::detail
