// Gives fragments their colour. Each feature is a short loop over a group of fragments:
// such loops keep the CPU fuller than one long one, and need no variant for each mix of features.
#pragma once

#include "kernel/interpolate.hpp"

namespace halfspace::raster::detail {
namespace {

/// Takes the pixels that fail the alpha test or the stipple out of the fragments' masks.
template <class L>
void apply_cutout(const Group& group, const State& state, U32* fragments, U32 count) {
    const Int<L> cutoff = state.alpha_cutoff;
    const Int<L> stipple = state.stipple ? -1 : 0;
    for (std::size_t i = 0; i < count; ++i) {
        Int<L> dropped[parts<L>];
        HALFSPACE_UNROLL
        for (std::size_t part = 0; part < parts<L>; ++part) {
            const std::size_t pixel = part * L::width;
            const Int<L> threshold =
                L::load(block_tables.threshold[row_of(fragments[i]) % 2] + pixel);
            dropped[part] = alpha_of<L>(L::load(group.color + i * block_pixels + pixel)) -
                            max_small(threshold & stipple, cutoff);
        }
        fragments[i] &= ~L::block_signs(dropped);
    }
}

template <class L>
void apply_dither(Group& group, int bits, const U32* fragments, U32 count) {
    const I32 top_level = (1 << bits) - 1;
    const Int<L> to_levels = factor(Int<L>(top_level));
    const Int<L> to_bytes = factor(Int<L>((255 * 256 + top_level / 2) / top_level));
    for (std::size_t i = 0; i < count; ++i) {
        HALFSPACE_UNROLL
        for (std::size_t pixel = 0; pixel < block_pixels; pixel += L::width) {
            const Int<L> threshold =
                L::load(block_tables.threshold[row_of(fragments[i]) % 2] + pixel);
            const auto dither = [&](Int<L> pair) {
                const Int<L> scaled = scale(pair, to_levels);
                // Adding a 256th turns the division by 256 into one by 255.
                const Int<L> sum =
                    scaled + shift_halves_right(scaled, 8) + (threshold | (threshold << 16));
                return scale(shift_halves_right(sum, 8), to_bytes) + 0x00800080;
            };
            I32* at = group.color + i * block_pixels + pixel;
            const Int<L> color = L::load(at);
            const Channels<L> c = split<L>(color);
            L::store(at,
                     keep_alpha<L>(join_high<L>(dither(c.red_blue), dither(c.alpha_green)), color));
        }
    }
}

template <class L, Blend blend>
void merge(Tile& tile, const U32* fragments, U32 count) {
    for (std::size_t i = 0; i < count; ++i) {
        const U32 fragment = fragments[i];
        HALFSPACE_UNROLL
        for (std::size_t pixel = 0; pixel < block_pixels; pixel += L::width) {
            put_color<L, blend>(tile, fragment, pixel,
                                L::load(tile.group.color + i * block_pixels + pixel));
        }
    }
}

template <class L, bool last>
constexpr auto color_stage(const State& state) {
    if (state.texture.texels != nullptr) {
        return state.shading == Shading::smooth ? find_colors<L, Shading::smooth, true, last>
                                                : find_colors<L, Shading::flat, true, last>;
    }
    return state.shading == Shading::smooth ? find_colors<L, Shading::smooth, false, last>
                                            : find_colors<L, Shading::flat, false, last>;
}

/// Shades fragments into the tile, in order. A cutout leaves them with the pixels that were drawn.
template <class L>
void shade(Tile& tile, const Material& material, U32* fragments, U32 total) {
    const State& state = material.state;
    const bool ends_with_color = material.occludes && !material.fogged && state.dither_bits == 0;
    const auto find_color =
        ends_with_color ? color_stage<L, true>(state) : color_stage<L, false>(state);
    const auto find_texel = state.texture.wrap == Wrap::repeat ? find_texels<L, Wrap::repeat>
                                                               : find_texels<L, Wrap::clamp>;
    tile.blocks_shaded += total;
    for (U32 done = 0; done < total; done += group_size) {
        U32* group = fragments + done;
        const U32 count = lesser<U32>(total - done, group_size);
        if (material.interpolated) {
            find_shares<L>(tile, group, count);
        }
        if (state.texture.texels != nullptr) {
            find_texel(tile, material, group, count);
        }
        find_color(tile, state.texture.texels, group, count);
        if (ends_with_color) {
            continue;
        }
        if (material.cutout) {
            apply_cutout<L>(tile.group, state, group, count);
        }
        if (material.fogged) {
            apply_fog<L>(tile, state.fog_color, group, count);
        }
        if (state.dither_bits != 0) {
            apply_dither<L>(tile.group, state.dither_bits, group, count);
        }
        if (state.blend == Blend::opaque) {
            merge<L, Blend::opaque>(tile, group, count);
        } else if (state.blend == Blend::alpha) {
            merge<L, Blend::alpha>(tile, group, count);
        } else {
            merge<L, Blend::additive>(tile, group, count);
        }
    }
}

} // namespace
} // namespace halfspace::raster::detail
