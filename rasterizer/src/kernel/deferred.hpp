// Hidden-surface removal. An opaque shape that is costly to shade paints only a tag. When the
// tile is done, or something must blend over it, the tags that are left are shaded, each once.
#pragma once

#include "kernel/setup.hpp"
#include "kernel/shade.hpp"

namespace halfspace::raster::detail {
namespace {

inline void forget_tags(Deferred& deferred) {
    deferred.slot_count = 0;
    deferred.run_count = 0;
    for (int lane = 0; lane < max_lanes; ++lane) {
        deferred.top[lane] = tile_size;
        deferred.bottom[lane] = 0;
    }
}

/// Whether any batch would fit.
inline bool has_room(const Deferred& deferred) {
    return deferred.slot_count <= max_slots - batch_size && deferred.run_count < max_runs;
}

/// Gives slots to the shapes of the batch, and puts their tags in place of their colours.
template <class L>
void tag_batch(Tile& tile, const Pending& pending) {
    Deferred& deferred = tile.deferred;
    Batch& batch = tile.batch;
    const U32 first = deferred.slot_count;
    if (deferred.run_count == 0 || deferred.materials[deferred.run_count - 1] != pending.material) {
        deferred.run_starts[deferred.run_count] = first;
        deferred.materials[deferred.run_count++] = pending.material;
    }
    deferred.slot_count += pending.count;
    __builtin_memcpy(static_cast<void*>(deferred.shapes + first),
                     static_cast<const void*>(pending.shapes), sizeof pending.shapes);
    __builtin_memset(deferred.run_of + first, static_cast<int>(deferred.run_count - 1), batch_size);
    __builtin_memset(deferred.in_view + first, 0, batch_size);
    for (U32 at = 0; at < pending.count; at += L::width) {
        L::store(batch.color + at, (lane_numbers<L>() + static_cast<I32>(first + at)) << tag_shift);
        L::store(deferred.top, min_small(L::load(deferred.top), L::load(batch.top + at)));
        L::store(deferred.bottom, max_small(L::load(deferred.bottom), L::load(batch.bottom + at)));
    }
}

/// The pixels of a block for which test(pixels) is negative.
template <class L, class Test>
HALFSPACE_INLINE U32 pixels_where(const I32* block, Test test) {
    Int<L> results[parts<L>];
    HALFSPACE_UNROLL
    for (int part = 0; part < parts<L>; ++part) {
        results[part] = test(L::load(block + part * L::width));
    }
    return L::block_signs(results);
}

/// Lists a fragment for each tag in each block, and returns how many. Each round takes one tag
/// from every block that still has one, so no branch depends on a block. `spare` is scratch.
template <class L>
U32 collect_fragments(Tile& tile, U32* fragments, U32* spare) {
    std::uint8_t* const in_view = tile.deferred.in_view;
    U32* found = fragments;
    // Blocks with the pixels that are not accounted for yet: fragments without a tag.
    U32* left = spare;
    const auto keep = [&left](U32 blank, U32 mask) {
        *left = blank + mask;
        left += (mask + fragment_mask) >> fragment_block_shift;
    };
    const auto same_as = [](const I32* block, const I32* pixel) {
        const Int<L> word = *pixel;
        return pixels_where<L>(block, [word](Int<L> pixels) { return pixels == word; });
    };

    I32 top = tile_size;
    I32 bottom = 0;
    for (int lane = 0; lane < L::width; ++lane) {
        top = lesser(top, tile.deferred.top[lane]);
        bottom = greater(bottom, tile.deferred.bottom[lane]);
    }
    const auto blocks_above = [](I32 y) {
        return static_cast<U32>(y / block_height * blocks_across);
    };
    const I32* block = tile.color + blocks_above(top) * block_pixels;
    const U32 last = blocks_above(bottom + 1) << fragment_block_shift;
    for (U32 blank = blocks_above(top) << fragment_block_shift; blank < last;
         blank += 1 << fragment_block_shift, block += block_pixels) {
        const U32 colored = pixels_where<L>(block, [](Int<L> pixels) { return pixels; });
        const U32 same = same_as(block, block);
        *found = static_cast<U32>(*block) + blank + same;
        found += ~colored & 1;
        keep(blank, (same | colored) ^ fragment_mask);
    }
    while (left != spare) {
        const U32* const end = left;
        left = spare;
        for (const U32* next = spare; next != end; ++next) {
            const U32 mask = *next & fragment_mask;
            const U32 blank = *next - mask;
            block = tile.color + blank / ((1 << fragment_block_shift) / block_pixels);
            const I32* pixel = block + static_cast<U32>(lowest_bit(mask));
            const U32 same = same_as(block, pixel);
            *found++ = static_cast<U32>(*pixel) + blank + same;
            keep(blank, mask ^ same);
        }
    }
    for (const U32* fragment = fragments; fragment != found; ++fragment) {
        in_view[slot_of(*fragment)] = 1;
    }
    return static_cast<U32>(found - fragments);
}

/// A counting sort. Afterwards the fragments of run r stop before ends[r].
inline void sort_by_run(const Deferred& deferred, const U32* from, U32 count, U32* to, U32* ends) {
    __builtin_memset(ends, 0, (deferred.run_count + 1) * sizeof *ends);
    for (U32 i = 0; i < count; ++i) {
        ++ends[deferred.run_of[slot_of(from[i])] + 1];
    }
    for (U32 run = 1; run < deferred.run_count; ++run) {
        ends[run] += ends[run - 1];
    }
    for (U32 i = 0; i < count; ++i) {
        to[ends[deferred.run_of[slot_of(from[i])]]++] = from[i];
    }
}

/// Replaces every tag in the tile with its colour.
template <class L>
void shade_tags(Tile& tile) {
    Deferred& deferred = tile.deferred;
    if (deferred.run_count == 0) {
        return;
    }
    constexpr U32 most_fragments = tile_blocks * block_pixels + 1;
    U32* fragments = tile.fragments;
    U32* const slots = tile.fragments + 2 * most_fragments;
    static_assert(2 * most_fragments + max_slots + max_lanes <= batch_size * tile_blocks);
    U32 ends[max_runs + 1];
    ends[0] = collect_fragments<L>(tile, fragments, fragments + most_fragments);
    if (deferred.run_count > 1) {
        sort_by_run(deferred, fragments, ends[0], fragments + most_fragments, ends);
        fragments += most_fragments;
    }
    deferred.run_starts[deferred.run_count] = deferred.slot_count;
    for (U32 run = 0, begin = 0; run < deferred.run_count; begin = ends[run++]) {
        if (begin == ends[run]) {
            continue;
        }
        U32 count = 0;
        for (U32 slot = deferred.run_starts[run], end = deferred.run_starts[run + 1]; slot < end;
             ++slot) {
            slots[count] = slot;
            count += deferred.in_view[slot];
        }
        const Material& material = *deferred.materials[run];
        PlaneMaker<L>::run(tile, material, deferred.shapes, slots, count);
        shade<L>(tile, material, fragments + begin, ends[run] - begin);
    }
    forget_tags(deferred);
}

} // namespace
} // namespace halfspace::raster::detail
