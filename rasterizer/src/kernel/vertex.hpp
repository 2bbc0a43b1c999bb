// A vertex's way to the screen. The clipper uses these with one lane, so a vertex lands on the
// same subpixel whether or not its triangle was clipped.
#pragma once

#include "kernel/common.hpp"

namespace halfspace::raster::detail {
namespace {

/// One row of a matrix times (x, y, z, 1).
template <class L, class Row>
HALFSPACE_INLINE Float<L> apply_row(const Row& row, Float<L> x, Float<L> y, Float<L> z) {
    return (x * row[0] + y * row[1]) + (z * row[2] + row[3]);
}

/// A clip-space x or y to the nearest subpixel.
template <class L>
HALFSPACE_INLINE Int<L> snap(Float<L> clip, Float<L> inverse_w, Float<L> scale, Float<L> offset) {
    return bits(clip * inverse_w * scale + offset) - snap_magic_bits;
}

/// Takes `slots` slots, from none to two, on the shelf for a shape whose top is in pixel row `top`.
HALFSPACE_INLINE U32 take_slots(ShapeList& list, U32 top, U32 slots) {
    U32& next = list.next[(top >> tile_shift) % open_shelves];
    const U32 taken = next;
    next += slots;
    if (next % shelf_slots >= shelf_slots - 2) [[unlikely]] {
        next = list.slots;
        list.slots += shelf_slots;
    }
    return taken;
}

/// The span of tiles, and its flag, for a triangle that covers part of `box`.
template <class L>
HALFSPACE_INLINE Int<L> tile_span(const Corners<L>& c, const Boxes<L>& box, Int<L> tiles_across) {
    const Int<L> left = box.left >> tile_shift;
    const Int<L> top = box.top >> tile_shift;
    const auto any_equal = [](const Int<L>(&x)[3]) {
        return (x[0] == x[1]) | (x[1] == x[2]) | (x[0] == x[2]);
    };
    return (multiply_halves(top, tiles_across) + left) |
           ((((box.right - 1) >> tile_shift) - left) << span_columns_shift) |
           ((((box.bottom - 1) >> tile_shift) - top) << span_rows_shift) |
           ((any_equal(c.x) & any_equal(c.y)) << 31);
}

} // namespace
} // namespace halfspace::raster::detail
