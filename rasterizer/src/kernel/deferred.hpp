// Hidden-surface removal. An opaque shape that is costly to shade paints only a tag. When the
// tile is done, or something must blend over it, the tags that are left are shaded, each once.
#pragma once

#include "kernel/setup.hpp"
#include "kernel/shade.hpp"

namespace halfspace::raster::detail {
namespace {

inline void clear_tags(Deferred& deferred) {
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
template <class L, int samples>
void tag_batch(Tile& tile, const Pending& pending) {
    Deferred& deferred = tile.deferred;
    const U32 first = deferred.slot_count;
    if (deferred.run_count == 0 || deferred.materials[deferred.run_count - 1] != pending.material) {
        deferred.run_starts[deferred.run_count] = first;
        deferred.materials[deferred.run_count++] = pending.material;
    }
    deferred.slot_count += pending.count;
    __builtin_memcpy(static_cast<void*>(deferred.shapes + first),
                     static_cast<const void*>(pending.shapes), sizeof pending.shapes);
    __builtin_memset(deferred.run_of + first, static_cast<int>(deferred.run_count - 1), batch_size);
    __builtin_memset(deferred.visible + first, 0, batch_size);
    for (int sample = 0; sample < samples; ++sample) {
        Batch& batch = tile.layers[sample].batch;
        for (U32 at = 0; at < pending.count; at += L::width) {
            L::store(batch.color + at, (lane_numbers<L>() + static_cast<I32>(first + at))
                                           << tag_shift);
            L::store(deferred.top, min_small(L::load(deferred.top), L::load(batch.top + at)));
            L::store(deferred.bottom,
                     max_small(L::load(deferred.bottom), L::load(batch.bottom + at)));
        }
    }
}

/// From a byte of pixels for each sample, the pixels that have any.
constexpr U32 any_sample(U32 samples) {
    return (samples | samples >> 8 | samples >> 16 | samples >> 24) & fragment_mask;
}

/// Blocks `first` to `end` - 1 of a tile.
struct BlockRange {
    U32 first, end;
};

/// The rows of blocks that may hold tags.
template <class L>
BlockRange tagged_blocks(const Deferred& deferred) {
    I32 top = tile_size;
    I32 bottom = 0;
    for (int lane = 0; lane < L::width; ++lane) {
        top = lesser(top, deferred.top[lane]);
        bottom = greater(bottom, deferred.bottom[lane]);
    }
    const auto blocks_above = [](I32 y) {
        return static_cast<U32>(y / block_height * blocks_across);
    };
    return {blocks_above(top), blocks_above(bottom + 1)};
}

/// A list of fragments, or of spans.
struct Found {
    U32* first;
    U32 count;
};

/// Lists the spans, and returns how many. Where there are tags but no span, it lists the place in
/// `mixed`, as a fragment with no tag or pixels.
template <class L>
U32 collect_spans(const Tile& tile, U32* spans, Found& mixed) {
    using I = Int<L>;
    const BlockRange range = tagged_blocks<L>(tile.deferred);
    const I32* pixels = tile.layers[0].color + range.first * block_pixels;
    U32* span = spans;
    U32* other = mixed.first;
    for (U32 blank = range.first << fragment_block_shift, end = range.end << fragment_block_shift;
         blank < end; blank += span_blocks << fragment_block_shift) {
        const I32* const own = pixels;
        pixels += span_blocks * block_pixels;
        const auto combined = [own](auto combine) HALFSPACE_INLINED {
            I result = L::load(own);
            HALFSPACE_UNROLL
            for (int at = L::width; at < span_blocks * block_pixels; at += L::width) {
                result = combine(result, L::load(own + at));
            }
            return result;
        };
        // The bits that are set in all of a lane's pixels, and in any.
        const I all = combined([](I a, I b) { return a & b; });
        const U32 tagged = signs(all) != first_bits(L::width) ? 1 : 0;
        if (L::walks_columns && tagged == 0) {
            continue; // on a CPU that does not guess far ahead, the branch costs less
        }
        const I any = combined([](I a, I b) { return a | b; });
        const I32 first = *own;
        const U32 same = signs((all == first) & (any == first)) == first_bits(L::width) ? 1 : 0;
        *span = static_cast<U32>(first) + blank + fragment_mask;
        span += tagged & same;
        *other = blank;
        other += tagged & ~same;
    }
    mixed.count = static_cast<U32>(other - mixed.first);
    return static_cast<U32>(span - spans);
}

/// Lists a fragment for each tag in each block of the `mixed` places, and returns how many. Each
/// round takes one tag from every block that still has one, so no branch depends on a block.
/// `spare` is scratch.
template <class L>
U32 collect_fragments(const Tile& tile, Found mixed, U32* fragments, U32* spare) {
    const I32* const color = tile.layers[0].color;
    const auto pixels_of = [color](U32 blank) {
        return color + blank / ((1 << fragment_block_shift) / block_pixels);
    };
    U32* found = fragments;
    // Blocks with the pixels that are not accounted for yet: fragments without a tag.
    U32* left = spare;
    const auto postpone = [&left](U32 blank, U32 mask) {
        *left = blank + mask;
        left += (mask + fragment_mask) >> fragment_block_shift;
    };
    for (const U32* place = mixed.first; place != mixed.first + mixed.count; ++place) {
        U32 blank = *place;
        const I32* block = pixels_of(blank);
        HALFSPACE_UNROLL
        for (int n = 0; n < span_blocks;
             ++n, blank += 1 << fragment_block_shift, block += block_pixels) {
            const U32 colored = pixels_where<L>(block, [](Int<L> pixels) { return pixels; });
            if (L::walks_columns && colored == fragment_mask) {
                continue;
            }
            const U32 same = pixels_equal_to<L>(block, *block);
            *found = static_cast<U32>(*block) + blank + same;
            found += ~colored & 1;
            postpone(blank, (same | colored) ^ fragment_mask);
        }
    }
    while (left != spare) {
        const U32* const end = left;
        left = spare;
        for (const U32* next = spare; next != end; ++next) {
            const U32 mask = *next & fragment_mask;
            const U32 blank = *next - mask;
            const I32* const block = pixels_of(blank);
            const I32* pixel = block + static_cast<U32>(lowest_bit(mask));
            const U32 same = pixels_equal_to<L>(block, *pixel);
            *found++ = static_cast<U32>(*pixel) + blank + same;
            postpone(blank, mask ^ same);
        }
    }
    return static_cast<U32>(found - fragments);
}

/// The same over all the samples of each block, so that a shape is shaded once a pixel.
template <class L>
[[gnu::noinline]] U32 collect_multisampled(const Tile& tile, U32* fragments) {
    U32* found = fragments;
    const BlockRange range = tagged_blocks<L>(tile.deferred);
    for (U32 block = range.first; block < range.end; ++block) {
        const auto pixels = [&](int sample) {
            return tile.layers[sample].color + block * block_pixels;
        };
        // A byte of pixels for each sample.
        const auto samples_where = [&](auto test) {
            U32 mask = 0;
            HALFSPACE_UNROLL
            for (int sample = 0; sample < max_samples; ++sample) {
                mask |= pixels_where<L>(pixels(sample), test) << (8 * sample);
            }
            return mask;
        };
        for (U32 left = ~samples_where([](Int<L> words) { return words; }); left != 0;) {
            const I32 tag = pixels(lowest_bit(left) / 8)[lowest_bit(left) % 8];
            const U32 same = samples_where([tag](Int<L> words) { return words == tag; });
            left ^= same;
            *found++ = static_cast<U32>(tag) + (block << fragment_block_shift) + any_sample(same);
        }
    }
    return static_cast<U32>(found - fragments);
}

/// Fragments or spans in the order of their runs.
class ByRun {
public:
    /// Also marks their shapes as visible. It may move them to `spare`.
    ByRun(Deferred& deferred, Found found, U32* spare) : sorted_(found.first) {
        const U32* const end = found.first + found.count;
        for (const U32* fragment = found.first; fragment != end; ++fragment) {
            deferred.visible[slot_of(*fragment)] = 1;
        }
        if (deferred.run_count == 1) {
            starts_[0] = 0;
            starts_[1] = found.count;
            return;
        }
        // A counting sort, which leaves each run's count in the place of the next run's start.
        __builtin_memset(starts_, 0, (deferred.run_count + 2) * sizeof *starts_);
        for (const U32* fragment = found.first; fragment != end; ++fragment) {
            ++starts_[deferred.run_of[slot_of(*fragment)] + 2];
        }
        for (U32 run = 2; run <= deferred.run_count; ++run) {
            starts_[run] += starts_[run - 1];
        }
        for (const U32* fragment = found.first; fragment != end; ++fragment) {
            spare[starts_[deferred.run_of[slot_of(*fragment)] + 1]++] = *fragment;
        }
        sorted_ = spare;
    }

    Found operator[](U32 run) const {
        return {sorted_ + starts_[run], starts_[run + 1] - starts_[run]};
    }

private:
    U32* sorted_;
    U32 starts_[max_runs + 2];
};

/// Replaces every tag in the tile with its colour.
template <class L>
void shade_tags(Tile& tile) {
    Deferred& deferred = tile.deferred;
    if (deferred.run_count == 0) {
        return;
    }
    // No walk is under way, so the lists that it fills are free.
    static_assert(max_samples * tile_pixels <= max_fragments);
    Found fragments{tile.layers[0].fragments, 0};
    U32* const spare = tile.samples == 1 ? fragments.first + tile_pixels + 1 : tile.merged;
    U32 span_lists[2][tile_blocks / span_blocks + 1];
    Found spans{span_lists[0], 0};
    if (tile.samples == 1) {
        Found mixed{span_lists[1], 0};
        spans.count = collect_spans<L>(tile, spans.first, mixed);
        fragments.count = collect_fragments<L>(tile, mixed, fragments.first, spare);
    } else {
        fragments.count = collect_multisampled<L>(tile, fragments.first);
    }
    const ByRun spans_of(deferred, spans, span_lists[1]);
    const ByRun fragments_of(deferred, fragments, spare);
    deferred.run_starts[deferred.run_count] = deferred.slot_count;
    for (U32 run = 0; run < deferred.run_count; ++run) {
        if (spans_of[run].count + fragments_of[run].count == 0) {
            continue;
        }
        U32 count = 0;
        for (U32 slot = deferred.run_starts[run], end = deferred.run_starts[run + 1]; slot < end;
             ++slot) {
            deferred.slots[count] = slot;
            count += deferred.visible[slot];
        }
        const Material& material = *deferred.materials[run];
        const Look look =
            PlaneMaker<L>::run(tile, material, deferred.shapes, deferred.slots, count);
        shade<L, span_blocks>(tile, material, look, spans_of[run].first, spans_of[run].count);
        shade<L, 1>(tile, material, look, fragments_of[run].first, fragments_of[run].count);
    }
    clear_tags(deferred);
}

} // namespace
} // namespace halfspace::raster::detail
