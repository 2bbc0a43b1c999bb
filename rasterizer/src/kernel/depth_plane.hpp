// Depth across a shape as an integer plane, for L::width shapes at a time.
#pragma once

#include "kernel/common.hpp"

namespace halfspace::raster::detail {
namespace {

/// What is taken from a shape's depth, so that walking can always test for "less".
constexpr I32 depth_tie(const Material& material) {
    return material.state.depth_test == DepthTest::less_equal ? 1 : 0;
}

constexpr bool uses_depth(const Material& material) {
    return material.state.depth_test != DepthTest::always || material.state.depth_write;
}

/// Depth at corner 0, and its change from pixel to pixel in units of 1 / depth_scale.
template <class L>
struct DepthSlopes {
    Float<L> z, per_x, per_y;
};

template <class L>
HALFSPACE_INLINE DepthSlopes<L> depth_slopes(const Corners<L>& c, Float<L> area) {
    const Float<L> scale = Float<L>(depth_scale * 256) / area;
    const Float<L> z1 = c.z[1] - c.z[0];
    const Float<L> z2 = c.z[2] - c.z[0];
    return {c.z[0], (z1 * L::to_float(c.y[2] - c.y[0]) - z2 * L::to_float(c.y[1] - c.y[0])) * scale,
            (z2 * L::to_float(c.x[1] - c.x[0]) - z1 * L::to_float(c.x[2] - c.x[0])) * scale};
}

/// The plane from a pixel that is (x, y) subpixels from corner 0. Depth wraps harmlessly outside
/// the triangle, so 32 bits are enough.
template <class L>
HALFSPACE_INLINE Plane<L> make_depth_plane(const DepthSlopes<L>& slopes, Int<L> x, Int<L> y) {
    using I = Int<L>;
    using F = Float<L>;
    F per_x = slopes.per_x;
    F per_y = slopes.per_y;
    // A sliver seen nearly edge-on is worked out in units 256 times as large, or drawn level if
    // even that is not enough.
    const F steepness = abs(per_x) + abs(per_y);
    const I steep = F(0x1p30F) <= steepness;
    const bool any_steep = signs(steep) != 0;
    if (any_steep) [[unlikely]] {
        const F unit =
            L::from_bits(bits(select_float<L>(steep, 0x1p-8F, 1.0F)) & (steepness < 0x1p38F));
        per_x = per_x * unit;
        per_y = per_y * unit;
    }
    Plane<L> plane{0, truncate(per_x), truncate(per_y)};
    // What whole steps over whole pixels leave out.
    const I pixels_x = x >> subpixel_bits;
    const I pixels_y = y >> subpixel_bits;
    const F rest = (per_x * L::to_float(x & 255) + per_y * L::to_float(y & 255)) * 0x1p-8F +
                   ((per_x - L::to_float(plane.step_x)) * L::to_float(pixels_x) +
                    (per_y - L::to_float(plane.step_y)) * L::to_float(pixels_y));
    plane.start = truncate(rest) + plane.step_x * pixels_x + plane.step_y * pixels_y;
    if (any_steep) [[unlikely]] {
        const auto widen = [&](I value) { return select(steep, value << 8, value); };
        plane = {widen(plane.start), widen(plane.step_x), widen(plane.step_y)};
    }
    plane.start = plane.start + truncate(slopes.z * depth_scale);
    return plane;
}

template <class L>
struct DepthRange {
    Int<L> near_z, far_z;
};

/// Bounds on a depth plane over a tile: the widest there are, unless it is sure not to wrap.
template <class L>
HALFSPACE_INLINE DepthRange<L> depth_range(const Plane<L>& plane, const DepthSlopes<L>& slopes) {
    using I = Int<L>;
    const I known = (abs(slopes.per_x) + abs(slopes.per_y) < 0x1p22F) &
                    (abs(L::to_float(plane.start)) < 0x1.8p30F);
    const I down = (min(plane.step_x, I(0)) + min(plane.step_y, I(0))) << tile_shift;
    const I up = ((plane.step_x + plane.step_y) << tile_shift) - down;
    // One more covers depth_tie.
    return {select(known, plane.start + down, I(INT32_MIN)),
            select(known, plane.start + up + 1, I(INT32_MAX))};
}

} // namespace
} // namespace halfspace::raster::detail
