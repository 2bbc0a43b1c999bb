// Hierarchical depth. Once a tile has been covered a few times over, much of each large shape is
// behind what is there already. A coarse copy of the depths then cuts its strips short, or drops
// them. That only ever spares the walk pixels that it would lose.
#pragma once

#include "kernel/fragment.hpp"
#include "kernel/setup.hpp"

namespace halfspace::raster::detail {
namespace {

/// The coarse depths are of cells one strip wide and so many pixels high.
constexpr int band_height = tile_size / block_pixels;

/// Whether a back end has any use for them. Where it cannot guess ahead, they cost what they save.
template <class L>
constexpr bool has_coarse_depth = L::width > 1 && !L::walks_columns;

template <class L>
class CoarseDepth {
    using I = Int<L>;

public:
    /// max_small may take the halves of a number apart, so only the high ones are believed.
    explicit CoarseDepth(const Layer& layer) {
        constexpr int band_pixels = band_height * tile_size;
        const int in_use = layer.box.bottom - layer.box.top;
        I before[parts<L>] = {};
        for (int column = 0; column < blocks_across; ++column) {
            I32 rows[block_pixels][L::width];
            for (int band = 0; band < block_pixels; ++band) {
                const I32* depth = layer.depth + band * band_pixels + column * block_pixels;
                I farthest = INT32_MAX;
                if ((band + 1) * band_height <= in_use) {
                    farthest = L::load(depth);
                    HALFSPACE_UNROLL
                    for (int i = 1; i < band_height / block_height * parts<L>; ++i) {
                        farthest = max_small(
                            farthest, L::load(depth + i / parts<L> * block_height * tile_size +
                                              i % parts<L> * L::width));
                    }
                }
                L::store(rows[band], farthest);
            }
            for_parts<L>([&](std::size_t part) HALFSPACE_INLINED {
                I farthest = INT32_MIN;
                HALFSPACE_UNROLL
                for (int at = 0; at < L::width; at += 4) {
                    I four[4];
                    L::load_rows([&](int lane) { return (rows + part * L::width)[lane] + at; },
                                 four);
                    farthest = max_small(max_small(max_small(four[0], four[1]), farthest),
                                         max_small(four[2], four[3]));
                }
                if (column != 0) {
                    L::store(farthest_[column - 1] + part * L::width,
                             max_small(before[part], farthest) | 0xffff);
                }
                before[part] = farthest;
            });
        }
    }

    /// Takes from the strips of a shape the bands at their ends in which it is hidden.
    HALFSPACE_INLINE void trim(Batch& batch, U32 shape) const {
        const I32 step_x = batch.step_x[depth_plane][shape];
        const I32 step_y = batch.step_y[depth_plane][shape];
        // The nearest corner of each cell, were the strip the first.
        const I32 corner = batch.start[depth_plane][shape] +
                           lesser(step_x, 0) * (strip_width<L> - 1) +
                           lesser(step_y, 0) * (band_height - 1);
        I nearest[parts<L>];
        for_parts<L>([&](std::size_t part) HALFSPACE_INLINED {
            nearest[part] =
                (lane_numbers<L>() + static_cast<I32>(part * L::width)) * (step_y * band_height) +
                corner;
        });
        auto strips = static_cast<U32>(batch.strips[shape]);
        for (U32 rest = strips; rest != 0; rest &= rest - 1) {
            const int strip = lowest_bit(rest);
            I32& start = batch.strip_start[strip][shape];
            I32& end = batch.strip_end[strip][shape];
            const I32 place = start % (block_height * tile_size);
            const I32 column = place / block_pixels;
            I shows[parts<L>];
            for_parts<L>([&](std::size_t part) HALFSPACE_INLINED {
                shows[part] = nearest[part] + step_x * (column * block_width) <
                              L::load(farthest_[column] + part * L::width);
            });
            constexpr int band_shift = 9;
            static_assert(1 << band_shift == band_height * tile_size);
            const U32 bands = L::block_signs(shows) & (fragment_mask << (start >> band_shift)) &
                              ((2U << ((end - place - 1) >> band_shift)) - 1);
            strips ^= (bands == 0 ? 1U : 0U) << strip;
            start = greater(start, (lowest_bit(bands | 0x100) << band_shift) + place);
            end = lesser(end, ((32 - __builtin_clz(bands | 1)) << band_shift) + place);
        }
        batch.strips[shape] = static_cast<I32>(strips);
    }

private:
    /// By the column of blocks where a strip starts, and then by band.
    I32 farthest_[blocks_across - 1][block_pixels];
};

/// Calls walk(first, end) for all the shapes of a batch that tests depth for "less". Before some of
/// those calls it trims their strips, if they are large and the tile may hide them.
template <class L, class Walk>
HALFSPACE_INLINE void walk_unhidden(Layer& layer, U32 count, Walk walk) {
    Batch& batch = layer.batch;
    // In pixels of bounding boxes, which are about twice their triangles.
    constexpr I32 covered_enough = 3 * tile_pixels;
    constexpr I32 worth_trimming = 2 * tile_pixels;
    for (U32 first = 0; first < count;) {
        // A run of shapes that between them are worth new coarse depths.
        I32 area = 0;
        U32 end = first;
        for (; end < count && area < 4 * tile_pixels; ++end) {
            const I32 width = batch.strips[end] != 0 ? batch.right[end] - batch.left[end] : 0;
            area += width * (batch.bottom[end] - batch.top[end]);
        }
        if (layer.area_walked >= covered_enough && area >= worth_trimming) {
            const CoarseDepth<L> coarse(layer);
            for (U32 shape = first; shape < end; ++shape) {
                // Otherwise its depth may wrap.
                if (batch.strips[shape] != 0 && batch.near_z[shape] != INT32_MIN) {
                    coarse.trim(batch, shape);
                }
            }
        }
        layer.area_walked = lesser(layer.area_walked + area, covered_enough);
        walk(first, end);
        first = end;
    }
}

} // namespace
} // namespace halfspace::raster::detail
