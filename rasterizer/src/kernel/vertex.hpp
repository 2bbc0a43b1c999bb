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

/// Note::tiles for a triangle that covers part of `box`.
template <class L>
HALFSPACE_INLINE Int<L> note_tiles(const Corners<L>& c, const Boxes<L>& box) {
    // A pixel's column and row in the halves, to its tile's in the two low bytes.
    const auto tile_of = [](Int<L> pixel) {
        const Int<L> tile = shift_halves_right(pixel, tile_shift);
        return (tile | (tile >> 8)) & 0xffff;
    };
    const auto any_equal = [](const Int<L>(&x)[3]) {
        return (x[0] == x[1]) | (x[1] == x[2]) | (x[0] == x[2]);
    };
    return tile_of(box.left | (box.top << 16)) |
           (tile_of((box.right | (box.bottom << 16)) - 0x10001) << 16) |
           (any_equal(c.x) & any_equal(c.y) & static_cast<I32>(note_half_box));
}

} // namespace
} // namespace halfspace::raster::detail
