// Gives fragments their colour. Each feature is a short loop over a group of fragments:
// such loops keep the CPU fuller than one long one, and need no variant for each mix of features.
//
// Nothing is stepped: each pixel is worked out from its place in the tile, so no error builds up
// and the order of fragments does not matter.
#pragma once

#include "kernel/texture.hpp"

namespace halfspace::raster::detail {
namespace {

/// The barycentric of corner 1 or 2 at some pixels of fragment i.
template <class L>
HALFSPACE_INLINE Float<L> barycentric(const Group& group, std::size_t i, int corner,
                                      std::size_t pixel) {
    return load_floats<L>(group.barycentric[i][corner - 1] + pixel);
}

template <class L, bool may_be_affine>
void find_barycentrics(Tile& tile, const U32* fragments, U32 count) {
    using F = Float<L>;
    for (std::size_t i = 0; i < count; ++i) {
        const U32 fragment = fragments[i];
        const Terms<L> terms(tile.planes, fragment);
        F x[parts<L>];
        F y[parts<L>];
        HALFSPACE_UNROLL
        for (std::size_t part = 0; part < parts<L>; ++part) {
            x[part] = load_floats<L>(block_x(fragment) + part * L::width % block_width);
            y[part] =
                load_floats<L>(block_y(fragment) + part * L::width / block_width * block_width);
        }
        if (may_be_affine && tile.planes[slot_of(fragment)].words[one_w_word] != 0) {
            HALFSPACE_UNROLL
            for (std::size_t part = 0; part < parts<L>; ++part) {
                const F b1 =
                    clamp<L>(terms.sum(weight_terms + 3, x[part], y[part]), 0, barycentric_one);
                const F b2 = max(terms.sum(weight_terms + 6, x[part], y[part]), F(0.0F));
                L::store(tile.group.barycentric[i][0] + part * L::width, bits(b1));
                L::store(tile.group.barycentric[i][1] + part * L::width,
                         bits(min(b2, F(barycentric_one) - b1)));
            }
            continue;
        }
        HALFSPACE_UNROLL
        for (std::size_t part = 0; part < parts<L>; ++part) {
            // With a floor under each weight, even pixels outside the triangle get finite values
            // between its corners'.
            const auto weight = [&](int k) {
                return max(terms.sum(weight_terms + 3 * k, x[part], y[part]), F(0x1p-64F));
            };
            const F w0 = weight(0);
            const F w1 = weight(1);
            const F w2 = weight(2);
            const F scale = F(barycentric_one) / (w0 + w1 + w2);
            L::store(tile.group.barycentric[i][0] + part * L::width, bits(w1 * scale));
            L::store(tile.group.barycentric[i][1] + part * L::width, bits(w2 * scale));
        }
    }
}

/// The shape's own colour at some pixels of fragment i.
template <class L, Shading shading>
HALFSPACE_INLINE Channels<L> own_color(const Terms<L>& terms, const Group& group, std::size_t i,
                                       std::size_t pixel) {
    if constexpr (shading == Shading::flat) {
        return split<L>(terms.word(red_blue_terms));
    } else {
        const Int<L> b1 = factor(truncate(barycentric<L>(group, i, 1, pixel)));
        const Int<L> b2 = factor(truncate(barycentric<L>(group, i, 2, pixel)));
        return {shift_halves_right(terms.channel_sum(red_blue_terms, b1, b2), color_bits),
                shift_halves_right(terms.channel_sum(alpha_green_terms, b1, b2), color_bits)};
    }
}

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

/// What Group::texel holds.
enum class Texels { nothing, indices, colors };

/// Colour times texture. With `last` it goes straight to the tile, not on to another stage.
template <class L, Shading shading, Texels kind, bool last>
void find_colors(Tile& tile, const Color* texels, const U32* fragments, U32 count) {
    Group& group = tile.group;
    for (std::size_t i = 0; i < count; ++i) {
        const U32 fragment = fragments[i];
        const Terms<L> terms(tile.planes, fragment);
        HALFSPACE_UNROLL
        for (std::size_t pixel = 0; pixel < block_pixels; pixel += L::width) {
            Int<L> color = terms.word(red_blue_terms);
            if constexpr (kind != Texels::nothing) {
                const I32* at = group.texel + i * block_pixels + pixel;
                const Int<L> texel = kind == Texels::indices ? L::gather(texels, at) : L::load(at);
                color = modulate<L>(split<L>(texel), own_color<L, shading>(terms, group, i, pixel));
            } else if constexpr (shading == Shading::smooth) {
                color = join(own_color<L, shading>(terms, group, i, pixel));
            }
            if constexpr (last) {
                put_color<L, Blend::opaque>(tile.layers[0], fragment, pixel, color);
            } else {
                L::store(group.color + i * block_pixels + pixel, color);
            }
        }
    }
}

template <class L>
void multiply_by_texels(Group& group, U32 count) {
    for (std::size_t at = 0; at < count * block_pixels; at += L::width) {
        L::store(group.color + at, modulate<L>(split<L>(L::load(group.color + at)),
                                               split<L>(L::load(group.texel + at))));
    }
}

template <class L>
void apply_fog(Tile& tile, Color fog_color, const U32* fragments, U32 count) {
    for (std::size_t i = 0; i < count; ++i) {
        const Terms<L> terms(tile.varying_planes, fragments[i]);
        HALFSPACE_UNROLL
        for (std::size_t pixel = 0; pixel < block_pixels; pixel += L::width) {
            const Float<L> amount = terms.sum(fog_terms, barycentric<L>(tile.group, i, 1, pixel),
                                              barycentric<L>(tile.group, i, 2, pixel));
            const BlendSource<L> fog(static_cast<I32>(fog_color),
                                     truncate(clamp<L>(amount, 0, 256)));
            I32* at = tile.group.color + i * block_pixels + pixel;
            const Int<L> color = L::load(at);
            L::store(at, with_alpha_of<L>(fog.over(color), color));
        }
    }
}

/// Takes the pixels that fail the alpha test or the stipple out of the fragments' masks.
template <class L>
void apply_cutout(const Group& group, const Material& material, U32* fragments, U32 count) {
    const Int<L> cutoff = material.alpha_cutoff;
    const Int<L> stipple = material.stipple ? -1 : 0;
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

/// With `last` it goes straight to the tile, not on to another stage.
template <class L, bool last>
void apply_dither(Tile& tile, int bits, const U32* fragments, U32 count) {
    const I32 top_level = (1 << bits) - 1;
    const Int<L> to_levels = factor(Int<L>(top_level));
    const Int<L> to_bytes = factor(Int<L>((255 * 256 + top_level / 2) / top_level));
    for (std::size_t i = 0; i < count; ++i) {
        const U32 fragment = fragments[i];
        const I32* const thresholds = block_tables.threshold_pair[row_of(fragment) % 2];
        HALFSPACE_UNROLL
        for (std::size_t pixel = 0; pixel < block_pixels; pixel += L::width) {
            const Int<L> threshold = L::load(thresholds + pixel);
            const auto dither = [&](Int<L> pair) {
                const Int<L> scaled = scale(pair, to_levels);
                // Adding a 256th turns the division by 256 into one by 255.
                const Int<L> sum = scaled + shift_halves_right(scaled, 8) + threshold;
                return scale(shift_halves_right(sum, 8), to_bytes) + half_step;
            };
            I32* at = tile.group.color + i * block_pixels + pixel;
            const Int<L> color = L::load(at);
            const Channels<L> c = split<L>(color);
            const Int<L> dithered = join_high<L>(dither(c.red_blue), dither(c.alpha_green));
            if constexpr (last) {
                put_color<L, Blend::opaque>(tile.layers[0], fragment, pixel, dithered);
            } else {
                L::store(at, with_alpha_of<L>(dithered, color));
            }
        }
    }
}

template <class L, Blend blend, bool has_alpha>
void merge(Layer& layer, const Group& group, const U32* fragments, U32 count) {
    for (std::size_t i = 0; i < count; ++i) {
        const U32 fragment = fragments[i];
        HALFSPACE_UNROLL
        for (std::size_t pixel = 0; pixel < block_pixels; pixel += L::width) {
            put_color<L, blend, has_alpha>(layer, fragment, pixel,
                                           L::load(group.color + i * block_pixels + pixel));
        }
    }
}

template <class L, bool has_alpha>
constexpr auto merge_stage(Blend blend) {
    switch (blend) {
    case Blend::alpha:
        return merge<L, Blend::alpha, has_alpha>;
    case Blend::additive:
        return merge<L, Blend::additive, has_alpha>;
    case Blend::multiply:
        return merge<L, Blend::multiply, has_alpha>;
    case Blend::premultiplied:
        return merge<L, Blend::premultiplied, has_alpha>;
    case Blend::subtract:
        return merge<L, Blend::subtract, has_alpha>;
    case Blend::opaque:
        break;
    }
    return merge<L, Blend::opaque, false>;
}

template <class L, Shading shading, bool last>
constexpr auto color_stage(const Sampler& texture) {
    if (texture.texels == nullptr) {
        return find_colors<L, shading, Texels::nothing, last>;
    }
    return texture.direct ? find_colors<L, shading, Texels::indices, last>
                          : find_colors<L, shading, Texels::colors, last>;
}

template <class L, bool last>
constexpr auto color_stage(const Material& material) {
    return material.shading == Shading::smooth
               ? color_stage<L, Shading::smooth, last>(material.texture)
               : color_stage<L, Shading::flat, last>(material.texture);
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

/// Shades fragments into the tile, in order. A cutout leaves them with the pixels that were drawn.
template <class L>
void shade(Tile& tile, const Material& material, Affine affine, U32* fragments, U32 total) {
    const Sampler& texture = material.texture;
    const bool has_lightmap = material.lightmap.texels != nullptr;
    const bool needs_barycentrics =
        material.interpolated &&
        (affine != Affine::all || material.fogged || material.shading == Shading::smooth);
    const bool ends_with_color = material.occludes && !material.fogged && !has_lightmap &&
                                 material.dither_bits == 0 && !material.multisampled;
    const auto find_color =
        ends_with_color ? color_stage<L, true>(material) : color_stage<L, false>(material);
    const auto merge_into = material.blends_alpha ? merge_stage<L, true>(material.blend)
                                                  : merge_stage<L, false>(material.blend);
    tile.blocks_shaded += total;
    for (U32 done = 0; done < total; done += group_size) {
        U32* group = fragments + done;
        const U32 count = lesser<U32>(total - done, group_size);
        if (needs_barycentrics && affine == Affine::none) {
            find_barycentrics<L, false>(tile, group, count);
        } else if (needs_barycentrics) {
            find_barycentrics<L, true>(tile, group, count);
        }
        if (texture.texels != nullptr && texture.direct) {
            index_stage<L>(texture, affine)(tile, texture, group, count);
        } else if (texture.texels != nullptr) {
            sample<L>(tile, texture, tile.varying_planes, group, count);
        }
        find_color(tile, texture.texels, group, count);
        if (ends_with_color) {
            continue;
        }
        if (has_lightmap) {
            sample<L>(tile, material.lightmap, tile.lightmap_planes, group, count);
            multiply_by_texels<L>(tile.group, count);
        }
        if (material.cutout) {
            apply_cutout<L>(tile.group, material, group, count);
        }
        if (!material.color_write) {
            continue;
        }
        if (material.fogged) {
            apply_fog<L>(tile, material.fog_color, group, count);
        }
        if (material.dither_bits != 0 && material.blend == Blend::opaque &&
            !material.multisampled) {
            apply_dither<L, true>(tile, material.dither_bits, group, count);
            continue;
        }
        if (material.dither_bits != 0) {
            apply_dither<L, false>(tile, material.dither_bits, group, count);
        }
        if (material.multisampled) {
            merge_samples<L>(tile, material, merge_into, group, count);
        } else {
            merge_into(tile.layers[0], tile.group, group, count);
        }
    }
}

} // namespace
} // namespace halfspace::raster::detail
