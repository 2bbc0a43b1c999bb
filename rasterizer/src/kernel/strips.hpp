// Cuts shapes into strips, two blocks wide, for the walk to go down.
#pragma once

#include "kernel/common.hpp"

namespace halfspace::raster::detail {
namespace {

/// The rows that each edge lets through, strip after strip. An edge is solved for y at the side
/// of the strip where it lets the most through, and rounding only ever lets more.
template <class L>
class Trimmer {
    using I = Int<L>;
    using F = Float<L>;

public:
    /// For the shapes from `at` of the batch, whose first strips start at column `left`.
    HALFSPACE_INLINE Trimmer(const Batch& batch, U32 at, I left) {
        HALFSPACE_UNROLL
        for (int k = 0; k < 3; ++k) {
            const F step_x = L::to_float(L::load(batch.step_x[k] + at));
            // The nudge keeps an upright edge from dividing by zero.
            const F step_y = L::to_float(L::load(batch.step_y[k] + at)) - 0x1p-12F;
            const F start = L::to_float(L::load(batch.start[k] + at));
            const F scale = F(-1.0F) / step_y;
            const F margin = abs(start) * 0x1p-16F + abs(step_x) * 0x1p-10F;
            y_[k] = (step_x * L::to_float(left) +
                     (min(step_x, F(0.0F)) * (strip_width - 1.0F) + (start - margin))) *
                    scale;
            per_strip_[k] = step_x * (scale * float{strip_width});
            is_top_[k] = step_y < 0.0F;
        }
    }

    /// Narrows the rows [top, bottom) of one strip, and moves to the next.
    HALFSPACE_INLINE void trim(I& top, I& bottom) {
        constexpr float beyond = tile_size;
        F first = 0.0F;
        F last = beyond;
        HALFSPACE_UNROLL
        for (int k = 0; k < 3; ++k) {
            first = max(first, L::from_bits(bits(y_[k]) & is_top_[k]));
            last = min(last, select_float<L>(is_top_[k], beyond, y_[k]));
            y_[k] = y_[k] + per_strip_[k];
        }
        top = max_small(top, truncate(min(first + 0.99F, F(beyond))));
        bottom = min_small(bottom, truncate(max(last + 1.01F, F(0.0F))));
    }

private:
    F y_[3], per_strip_[3];
    I is_top_[3];
};

/// Stores the strips of the shapes from `at`, whose bounding boxes within the tile are `box`, and
/// returns a bit for each strip that is not empty.
template <class L>
HALFSPACE_INLINE Int<L> cut_strips(Batch& batch, U32 at, const Boxes<L>& box, bool has_edges) {
    using I = Int<L>;
    // Strips start on a block, and further left if they would stick out of the tile.
    const I width = (box.right - (box.left & -block_width) + (strip_width - 1)) & -strip_width;
    const I left = min_small(box.left & -block_width, I(tile_size) - width);
    const auto cut = [&](auto trim) {
        I strips = 0;
        I bit = 1;
        I x = left;
        I more = -1;
        for (int strip = 0; strip == 0 || signs(more) != 0; ++strip) {
            I top = box.top;
            I bottom = box.bottom;
            trim(top, bottom);
            strips = strips | (bit & more & (top < bottom));
            L::store(batch.strip_start[strip] + at, ((top & -block_height) << tile_shift) + x + x);
            L::store(batch.strip_end[strip] + at,
                     (((bottom + 1) & -block_height) << tile_shift) + x + x);
            bit = bit + bit;
            x = x + strip_width;
            more = x < box.right;
        }
        return strips;
    };
    // A short shape has too few rows to win back the cost of trimming.
    if (!has_edges || signs(I(8) < box.bottom - box.top) == 0) {
        return cut([](I& /*top*/, I& /*bottom*/) {});
    }
    Trimmer<L> trimmer(batch, at, left);
    return cut([&](I& top, I& bottom) { trimmer.trim(top, bottom); });
}

} // namespace
} // namespace halfspace::raster::detail
