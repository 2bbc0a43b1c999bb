// The back end: draws one tile from start to finish, in memory that stays in the cache. Its shapes
// are taken from the bins in batches, and each batch is drawn by the cheapest way that its material
// allows. With four samples, set-up and the walk run once for each Layer, and shading once for all.
#pragma once

#include "kernel/blit.hpp"
#include "kernel/deferred.hpp"
#include "kernel/occlusion.hpp"
#include "kernel/pixels.hpp"
#include "kernel/walk.hpp"

namespace halfspace::raster::detail {
namespace {

inline void reset_depth_bounds(Layer& layer, I32 nearest) {
    for (I32& lane : layer.nearest) {
        lane = nearest;
    }
    layer.farthest = INT32_MAX;
}

/// Uses the shapes that cover the whole tile to drop others unwalked: later ones that are behind
/// one, and all earlier ones if it is in front of everything. `nearest` is from before the batch.
/// Only such a shape is left in the result's `covers`.
inline BatchMasks apply_covers(Layer& layer, const Material& material, BatchMasks masks,
                               I32 nearest) {
    Batch& batch = layer.batch;
    const bool tests = material.depth_test != DepthTest::always;
    BatchMasks left{0, 0};
    for (U32 rest = masks.live; rest != 0; rest &= rest - 1) {
        const int shape = lowest_bit(rest);
        if (tests && batch.near_z[shape] >= layer.farthest) {
            continue;
        }
        if ((masks.covers >> shape & 1) != 0) {
            if (tests) {
                layer.farthest = lesser(layer.farthest, batch.far_z[shape]);
            }
            if (material.occludes && (!tests || batch.far_z[shape] < nearest)) {
                left = {0, 1U << shape};
            }
        }
        nearest = tests ? lesser(nearest, batch.near_z[shape]) : nearest;
        left.live |= 1U << shape;
    }
    for (U32 dropped = masks.live & ~left.live; dropped != 0; dropped &= dropped - 1) {
        batch.strips[lowest_bit(dropped)] = 0;
    }
    return left;
}

/// Sets up a batch. Returns the shapes that are worth walking, and in `covers` the first of them if
/// it wins every pixel of the tile.
template <class L, int samples>
BatchMasks set_up_batch(Layer& layer, const Pending& pending) {
    const Material& material = *pending.material;
    const bool tests_less =
        material.depth_test == DepthTest::less || material.depth_test == DepthTest::less_equal;
    layer.upcoming = pending.upcoming;
    if (!tests_less && uses_depth(material)) {
        // Stored depths may now go either way, and a shape behind them all may win.
        reset_depth_bounds(layer, INT32_MIN);
    }
    I32 nearest_before[L::width];
    L::store(nearest_before, L::load(layer.nearest));
    const BatchMasks masks = Setup < L, samples != 1 > ::run(layer, pending);
    if (masks.covers == 0 || material.cutout ||
        (tests_less ? !material.depth_write : material.depth_test != DepthTest::always)) {
        return {masks.live, 0};
    }
    I32 nearest = INT32_MAX;
    for (const I32 lane : nearest_before) {
        nearest = lesser(nearest, lane);
    }
    return apply_covers(layer, material, masks, nearest);
}

/// Paints a shape that wins every pixel of the tile, in place of its walk and of the clear.
template <class L>
void paint_cover(Layer& layer, const Material& material, int shape) {
    Batch& batch = layer.batch;
    batch.strips[shape] = 0;
    fill<L>(layer.color, layer.box, batch.color[shape]);
    if (!material.depth_write) {
        return;
    }
    layer.depth_ready = true;
    const Int<L> across = Int<L>(batch.step_x[depth_plane][shape]) << 2;
    const Int<L> down = Int<L>(batch.step_y[depth_plane][shape]) << 1;
    static_assert(block_width == 1 << 2 && block_height == 1 << 1);
    const I32* const end = layer.depth + pixels_in_use(layer.box);
    for (std::size_t pixel = 0; pixel < block_pixels; pixel += L::width) {
        Int<L> row = fragment_depth<L>(batch, static_cast<U32>(shape) << tag_shift, pixel) +
                     depth_tie(material);
        for (I32* depth = layer.depth; depth != end; row = row + down) {
            Int<L> z = row;
            HALFSPACE_UNROLL
            for (int block = 0; block < blocks_across; ++block, depth += block_pixels) {
                L::store(depth + pixel, z);
                z = z + across;
            }
        }
    }
}

/// Writes the depth of the listed fragments.
template <class L>
void write_depth(Layer& layer, const Material& material) {
    const Int<L> tie = depth_tie(material);
    for (U32 i = 0, count = layer.fragment_count; i < count; ++i) {
        const U32 fragment = layer.fragments[i];
        I32* depth = block_entry<fragment_block_shift, tile_blocks>(layer.depth, fragment);
        for (std::size_t pixel = 0; pixel < block_pixels; pixel += L::width) {
            const Int<L> z = fragment_depth<L>(layer.batch, fragment, pixel) + tie;
            L::store(depth + pixel,
                     select(pixel_mask<L>(fragment, pixel), z, L::load(depth + pixel)));
        }
    }
}

template <class L, int samples, class Sink>
HALFSPACE_INLINE void walk_layers(Tile& tile, const Pending& pending, U32 first, U32 end) {
    for (int sample = 0; sample < samples; ++sample) {
        walk<L, Sink>(tile.layers[sample], pending, first, end);
    }
}

/// Joins the layers' fragments of shapes `first` to `end` - 1 into Tile::merged and
/// Tile::coverage, in the order of the shapes. Returns how many there are.
inline U32 merge_fragments(Tile& tile, U32 first, U32 end) {
    // A bit for each shape and block.
    constexpr U32 words_each = tile_blocks / 32;
    U32 found[batch_size * words_each];
    __builtin_memset(found + first * words_each, 0, (end - first) * words_each * sizeof *found);
    for (int sample = 0; sample < max_samples; ++sample) {
        const Layer& layer = tile.layers[sample];
        for (U32 i = 0; i < layer.fragment_count; ++i) {
            const U32 key = layer.fragments[i] >> fragment_block_shift;
            const U32 earlier = (found[key / 32] >> key % 32 & 1) != 0 ? tile.coverage[key] : 0;
            tile.coverage[key] = earlier | (layer.fragments[i] & fragment_mask) << (8 * sample);
            found[key / 32] |= 1U << key % 32;
        }
    }
    U32 count = 0;
    for (U32 word = first * words_each; word < end * words_each; ++word) {
        for (U32 rest = found[word]; rest != 0; rest &= rest - 1) {
            const U32 key = 32 * word + static_cast<U32>(lowest_bit(rest));
            tile.merged[count++] = key << fragment_block_shift | any_sample(tile.coverage[key]);
        }
    }
    return count;
}

/// Shades what the layers have listed for shapes `first` to `end` - 1. A cutout that writes depth
/// leaves in each layer's list the samples that were drawn.
template <class L>
[[gnu::noinline]] void shade_samples(Tile& tile, const Material& material, Look look, U32 first,
                                     U32 end) {
    const U32 count = merge_fragments(tile, first, end);
    shade<L, 1>(tile, material, look, tile.merged, count);
    for (int sample = 0; sample < max_samples && material.cutout && material.depth_write;
         ++sample) {
        Layer& layer = tile.layers[sample];
        for (U32 i = 0; i < count; ++i) {
            layer.fragments[i] = covered_part(tile, tile.merged[i], sample);
        }
        layer.fragment_count = count;
    }
}

/// For shapes that let what is under them show: shading cannot wait.
template <class L, int samples>
void shade_in_order(Tile& tile, const Pending& pending, U32 live) {
    const Material& material = *pending.material;
    U32 slots[batch_size + max_lanes];
    U32 count = 0;
    for (U32 rest = live; rest != 0; rest &= rest - 1) {
        slots[count++] = static_cast<U32>(lowest_bit(rest));
    }
    const Look look = PlaneMaker<L>::run(tile, material, pending.shapes, slots, count);
    if (pending.boxes && material.blits) {
        blit<L>(tile, material, slots, count);
        return;
    }
    const auto draw = [&](U32 first, U32 end) {
        walk_layers<L, samples, Lister<L>>(tile, pending, first, end);
        if constexpr (samples != 1) {
            shade_samples<L>(tile, material, look, first, end);
        } else {
            shade<L, 1>(tile, material, look, tile.layers[0].fragments,
                        tile.layers[0].fragment_count);
        }
    };
    if (!material.cutout || !material.depth_write) {
        draw(0, pending.count);
    } else if ((material.steps & step_cut_out) != 0) {
        // Fewer at a time hide more of the next ones before those are shaded.
        constexpr U32 together = 8;
        for (U32 first = 0; first < pending.count; first += together) {
            draw(first, lesser(first + together, pending.count));
        }
    } else {
        // Only shading shows which pixels write depth, and the next shape depends on it.
        for (U32 i = 0; i < count; ++i) {
            draw(slots[i], slots[i] + 1);
            for (int sample = 0; sample < samples; ++sample) {
                write_depth<L>(tile.layers[sample], material);
            }
        }
    }
}

/// Clears or reads what a material is about to draw over, if that has not been done.
template <class L, int samples>
HALFSPACE_INLINE void make_ready(Tile& tile, const Material& material) {
    if (!tile.color_ready) {
        load_color<L>(tile);
    }
    for (int sample = 0; sample < samples && uses_depth(material); ++sample) {
        clear_depth<L>(tile.layers[sample]);
    }
}

/// For shapes that hide what is under them. `cover` is as set_up_batch returns it.
template <class L, int samples>
HALFSPACE_INLINE void paint_batch(Tile& tile, const Pending& pending, U32 cover) {
    const Material& material = *pending.material;
    if (cover != 0) {
        clear_tags(tile.deferred);
    }
    if (material.flat_fill) {
        for (int sample = 0; sample < samples; ++sample) {
            I32* color = tile.layers[sample].batch.color;
            for (U32 at = 0; at < pending.count; at += L::width) {
                L::store(color + at, L::load(color + at) | alpha_byte);
            }
        }
    } else {
        if (!has_room(tile.deferred)) {
            shade_tags<L>(tile);
        }
        tag_batch<L, samples>(tile, pending);
    }
    if (cover != 0) {
        paint_cover<L>(tile.layers[0], material, lowest_bit(cover));
        tile.color_ready = true;
    }
    make_ready<L, samples>(tile, material);
    const auto paint = [&](U32 first, U32 end) {
        walk_layers<L, samples, Painter<L, Blend::opaque>>(tile, pending, first, end);
    };
    if constexpr (has_coarse_depth<L> && samples == 1) {
        if (material.depth_use == DepthUse::test_write && tile.layers[0].batch.has_large) {
            walk_unhidden<L>(tile.layers[0], pending.count, paint);
            return;
        }
    }
    paint(0, pending.count);
}

template <class L, int samples>
[[gnu::noinline]] void draw_batch(Tile& tile, const Pending& pending) {
    const Material& material = *pending.material;
    prefetch_target(tile);
    BatchMasks masks{0, 0};
    for (int sample = 0; sample < samples; ++sample) {
        const BatchMasks found = set_up_batch<L, samples>(tile.layers[sample], pending);
        masks = {masks.live | found.live, samples == 1 ? found.covers : 0};
    }
    if (masks.live == 0) {
        return;
    }
    const bool blits = pending.boxes && material.blits;
    if (material.occludes && !blits) {
        paint_batch<L, samples>(tile, pending, masks.covers);
        return;
    }
    make_ready<L, samples>(tile, material);
    if (material.color_write) {
        shade_tags<L>(tile);
    } else if (!material.cutout) {
        // The walk writes the depth, and what it lists goes unused.
        walk_layers<L, samples, Lister<L>>(tile, pending, 0, pending.count);
        return;
    }
    if (!material.flat_fill) {
        shade_in_order<L, samples>(tile, pending, masks.live);
    } else if (blits) {
        blend_boxes<L>(tile.layers[0], masks.live);
    } else if (material.blend == Blend::alpha) {
        walk_layers<L, samples, Painter<L, Blend::alpha>>(tile, pending, 0, pending.count);
    } else {
        walk_layers<L, samples, Painter<L, Blend::additive>>(tile, pending, 0, pending.count);
    }
}

/// Cuts a tile's shapes into batches. Each is drawn after the next has been gathered, so that
/// those shapes can be fetched in the meantime.
template <class L>
class Batcher {
public:
    explicit Batcher(Tile& tile)
        : tile_(tile), draw_(tile.samples == 1 ? draw_batch<L, 1> : draw_batch<L, max_samples>) {}

    /// Takes the references from `ref` up to `end`.
    HALFSPACE_INLINE void add(const Bins& bins, const U32* ref, const U32* end) {
        const Shape* const shapes = bins.shapes;
        while (ref != end) {
            const U32 kind = *ref & ~ref_slot_mask;
            const Material* material = bins.materials + (kind >> ref_material_shift);
            const bool boxes = (kind & ref_is_box) != 0;
            if (filling_->count == batch_size || filling_->material != material ||
                filling_->boxes != boxes) {
                advance();
                filling_->material = material;
                filling_->boxes = boxes;
            }
            const Shape** to = filling_->shapes + filling_->count;
            const auto room = static_cast<std::ptrdiff_t>(batch_size - filling_->count);
            const U32* const stop = ref + lesser<std::ptrdiff_t>(end - ref, room);
            for (; ref != stop && (*ref ^ kind) <= ref_slot_mask; ++ref) {
                *to++ = shapes + (*ref ^ kind);
            }
            filling_->count = static_cast<U32>(to - filling_->shapes);
        }
    }

    void finish() {
        advance();
        advance();
    }

private:
    void advance() {
        for (U32 spare = filling_->count; spare % L::width != 0; ++spare) {
            filling_->shapes[spare] = filling_->shapes[0];
        }
        if (ready_->count != 0) {
            ready_->upcoming = filling_->shapes;
            draw_(tile_, *ready_);
        }
        Pending* const drawn = ready_;
        ready_ = filling_;
        filling_ = drawn;
        filling_->count = 0;
    }

    Tile& tile_;
    void (*draw_)(Tile&, const Pending&);
    Pending batches_[2] = {};
    Pending* ready_ = batches_;
    Pending* filling_ = batches_ + 1;
};

inline bool is_empty(const Scene& scene, int index) {
    for (const Bins* bins = scene.bins; bins != scene.bins + scene.bin_count; ++bins) {
        if (bins->ends[index] != static_cast<U32>(index) * page_size) {
            return false;
        }
    }
    return true;
}

template <class L>
void draw_tile(const Scene& scene, int index, Tile& tile) {
    const bool keeps_color = !scene.clear && is_empty(scene, index);
    if (keeps_color && (scene.depth == nullptr || !scene.clear_depth)) {
        return;
    }
    const int left = index % scene.tiles_across * tile_size;
    const int top = index / scene.tiles_across * tile_size;
    const Box box{left, top, lesser(left + tile_size, scene.target.width),
                  lesser(top + tile_size, scene.target.height)};
    tile.samples = scene.samples;
    for (int sample = 0; sample < tile.samples; ++sample) {
        Layer& layer = tile.layers[sample];
        layer.box = box;
        layer.area_walked = 0;
        layer.offset = sample_offsets[sample];
        reset_depth_bounds(layer, scene.clear_depth ? scene.clear_depth_value : INT32_MIN);
        load_depth<L>(scene, layer, sample);
    }
    clear_tags(tile.deferred);
    const bool has_pixels = scene.target.pixels != nullptr && !keeps_color;
    tile.scene = &scene;
    tile.color_ready = !has_pixels;
    tile.rows_to_prefetch = has_pixels ? box.bottom - box.top : 0;
    if (has_pixels) {
        tile.next_row = reinterpret_cast<std::uintptr_t>(target_row(scene.target, box, 0));
    }

    Batcher<L> batcher(tile);
    const U32 first_page = static_cast<U32>(index) * page_size;
    for (const Bins* bins = scene.bins; bins != scene.bins + scene.bin_count; ++bins) {
        if (bins + 1 != scene.bins + scene.bin_count) {
            prefetch<page_size * sizeof(U32)>(bins[1].pages + first_page, 0);
            __builtin_prefetch(bins[1].ends + index);
        }
        const U32 end = bins->ends[index];
        for (U32 page = first_page;; page = bins->pages[page + page_size - 1]) {
            const bool last = end - page < page_size;
            batcher.add(*bins, bins->pages + page,
                        bins->pages + (last ? end : page + page_size - 1));
            if (last) {
                break;
            }
        }
    }
    batcher.finish();
    shade_tags<L>(tile);
    if (!tile.color_ready) {
        load_color<L>(tile);
    }
    if (has_pixels) {
        store_color<L>(scene, tile);
    }
    for (int sample = 0; sample < tile.samples && scene.depth != nullptr; ++sample) {
        store_depth<L>(scene, tile.layers[sample], sample);
    }
}

} // namespace
} // namespace halfspace::raster::detail
