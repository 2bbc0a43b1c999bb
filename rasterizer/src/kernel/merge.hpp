// The end of shading for all but the commonest draws: takes the colours that
// shade.hpp has left in a Group through the alpha test and stipple, and blends them into the tile.
#pragma once

#include "kernel/fragment.hpp"
#include "kernel/setup.hpp"

namespace halfspace::raster::detail {
namespace {

/// Blends `color` into a fragment's pixels, from `pixel` of its block on.
template <class L, Blend blend, bool has_alpha = false>
HALFSPACE_INLINE void put_color(Layer& layer, U32 fragment, std::size_t pixel, Int<L> color) {
    I32* at = block_entry<fragment_block_shift, tile_blocks>(layer.color, fragment) + pixel;
    const Int<L> under = L::load(at);
    const Int<L> mask = pixel_mask<L>(fragment, pixel);
    if constexpr (has_alpha) {
        I32* aside = layer.translucent + (at - layer.color);
        const Int<L> whole = select(under == translucent_mark, L::load(aside), under);
        L::store(aside, select(mask, blended<L, blend, true>(color, whole), whole));
        L::store(at, select(mask, Int<L>(translucent_mark), under));
    } else {
        color = color | (blend == Blend::opaque ? alpha_byte : 0);
        L::store(at, select(mask, blended<L, blend>(color, under), under));
    }
}

/// The alpha test and the stipple.
template <class L>
class Cutout {
public:
    explicit Cutout(const Material& material)
        : cutoff_(material.alpha_cutoff), stipple_(material.stipple ? -1 : 0) {}

    /// A mask of where `alpha` fails, from `pixel` of a fragment's block on.
    [[nodiscard]] HALFSPACE_INLINE Int<L> drops(U32 fragment, std::size_t pixel,
                                                Int<L> alpha) const {
        const Int<L> threshold = L::load(
            block_entry<fragment_block_shift + 4, 2>(block_tables.threshold[0], fragment) + pixel);
        return alpha < max_small(threshold & stipple_, cutoff_);
    }

private:
    Int<L> cutoff_, stipple_;
};

/// Takes the pixels that the cutout drops out of the fragments' masks.
template <class L>
void apply_cutout(const Group& group, const Material& material, U32* fragments, U32 count) {
    const Cutout<L> cutout(material);
    for (std::size_t i = 0; i < count; ++i) {
        Int<L> dropped[parts<L>];
        for_parts<L>([&](std::size_t part) HALFSPACE_INLINED {
            dropped[part] = cutout.drops(
                fragments[i], part * L::width,
                alpha_of<L>(L::load(group.color + i * block_pixels + part * L::width)));
        });
        fragments[i] &= ~L::block_signs(dropped);
    }
}

/// The depth of a fragment's shape, less depth_tie, from `pixel` of its block on.
template <class L>
HALFSPACE_INLINE Int<L> fragment_depth(const Batch& batch, U32 fragment, std::size_t pixel) {
    const U32 shape = slot_of(fragment);
    if constexpr (!L::multiplies_cheaply) {
        const U32 left = block_of(fragment) % blocks_across * block_width;
        const U32 top = block_of(fragment) / blocks_across * block_height;
        const Plane<L> plane = plane_from<L>(batch, depth_plane, shape, left, top);
        return pixel == 0 ? plane.start : plane.start + plane.step_y;
    }
    const I32* x =
        block_entry<fragment_block_shift, blocks_across>(block_tables.column[0], fragment);
    const I32* y =
        block_entry<fragment_block_shift + 4, blocks_down>(block_tables.row[0], fragment);
    return Int<L>(batch.step_x[depth_plane][shape]) * L::load(x + pixel % block_width) +
           Int<L>(batch.step_y[depth_plane][shape]) * L::load(y + pixel) +
           batch.start[depth_plane][shape];
}

template <class L, Blend blend, bool has_alpha>
void blend_group(Layer& layer, const Group& group, const U32* fragments, U32 count) {
    for (std::size_t i = 0; i < count; ++i) {
        const U32 fragment = fragments[i];
        for_parts<L>([&](std::size_t part) HALFSPACE_INLINED {
            const std::size_t pixel = part * L::width;
            put_color<L, blend, has_alpha>(layer, fragment, pixel,
                                           L::load(group.color + i * block_pixels + pixel));
        });
    }
}

template <class L, bool has_alpha>
constexpr auto blend_stage(Blend blend) {
    switch (blend) {
    case Blend::alpha:
        return blend_group<L, Blend::alpha, has_alpha>;
    case Blend::additive:
        return blend_group<L, Blend::additive, has_alpha>;
    case Blend::multiply:
        return blend_group<L, Blend::multiply, has_alpha>;
    case Blend::premultiplied:
        return blend_group<L, Blend::premultiplied, has_alpha>;
    case Blend::subtract:
        return blend_group<L, Blend::subtract, has_alpha>;
    case Blend::opaque:
        break;
    }
    return blend_group<L, Blend::opaque, false>;
}

/// The part of a merged fragment that has `sample`, by Tile::coverage.
inline U32 covered_part(const Tile& tile, U32 fragment, int sample) {
    const U32 pixels = tile.coverage[fragment >> fragment_block_shift] >> (8 * sample);
    return fragment & (pixels | ~fragment_mask);
}

/// Blends a group's colours, one for each pixel, into the samples that each fragment has.
template <class L, class Merge>
[[gnu::noinline]] void merge_samples(Tile& tile, const Material& material, Merge merge_into,
                                     const U32* fragments, U32 count) {
    for (int sample = 0; sample < max_samples; ++sample) {
        Layer& layer = tile.layers[sample];
        U32 covered[group_size];
        for (U32 i = 0; i < count; ++i) {
            const U32 fragment = fragments[i];
            if (material.occludes) {
                const I32* block = layer.color + block_of(fragment) * block_pixels;
                const auto tag = static_cast<I32>(slot_of(fragment) << tag_shift);
                covered[i] = (fragment & ~fragment_mask) | pixels_equal_to<L>(block, tag);
            } else {
                covered[i] = covered_part(tile, fragment, sample);
            }
        }
        merge_into(layer, tile.group, covered, count);
    }
}

/// A cutout leaves the fragments with the pixels that were drawn.
template <class L>
[[gnu::noinline]] void merge(Tile& tile, const Material& material, U32* fragments, U32 count) {
    if (material.cutout) {
        apply_cutout<L>(tile.group, material, fragments, count);
    }
    if (!material.color_write) {
        return;
    }
    const auto blend = material.blends_alpha ? blend_stage<L, true>(material.blend)
                                             : blend_stage<L, false>(material.blend);
    if (material.multisampled) {
        merge_samples<L>(tile, material, blend, fragments, count);
    } else {
        blend(tile.layers[0], tile.group, fragments, count);
    }
}

} // namespace
} // namespace halfspace::raster::detail
