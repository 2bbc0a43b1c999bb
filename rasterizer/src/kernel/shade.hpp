// Gives fragments their colour, a group at a time. One loop finds the group's texels (texture.hpp)
// and another does the rest: two such loops keep the CPU fuller than one, which would wait for each
// texel. What few draws need is left to merge.hpp.
//
// Nothing is stepped: each pixel is worked out from its place in the tile, so no error builds up
// and the order of fragments does not matter.
#pragma once

#include "kernel/merge.hpp"
#include "kernel/planes.hpp"
#include "kernel/texture.hpp"

namespace halfspace::raster::detail {
namespace {

/// What Group::texel holds.
enum class Texels { nothing, indices, colors };

/// Colour times texture times lightmap, then fog and dither, for fragments of `blocks` blocks each.
/// The commonest Material::steps have loops of their own, as `known_steps`; 0 stands for any.
template <class L, int blocks, Texels texels, Tint tint, U32 known_steps>
class ColorStage {
    using I = Int<L>;
    using F = Float<L>;
    using Colors = Channels<L>[parts<L>];

public:
    static void run(Tile& tile, const Material& material, const U32* fragments, U32 count) {
        const ColorStage stage(tile, material);
        Block<L>::template for_each<blocks>(tile.color_planes, fragments, count,
                                            [&](const Block<L>& block)
                                                HALFSPACE_INLINED { stage.shade(block); });
    }

private:
    HALFSPACE_INLINE ColorStage(Tile& tile, const Material& material)
        : tile_(tile), steps_(material.steps), texels_(material.texture.texels),
          format_(material.texture.format), fog_(split<L>(static_cast<I32>(material.fog_color))),
          cutout_(material), tie_(depth_tie(material)) {
        if (has(step_dither)) {
            to_levels_ = factor(I(I32{material.dither_top}));
            to_bytes_ = factor(I(material.dither_scale));
        }
    }

    [[nodiscard]] HALFSPACE_INLINE bool has(U32 step) const {
        return ((known_steps != 0 ? known_steps : steps_) & step) != 0;
    }

    HALFSPACE_INLINE void shade(const Block<L>& block) const {
        const Group& group = tile_.group;
        I texel[parts<L>];
        if constexpr (texels != Texels::nothing) {
            const Color* const table =
                has(step_levels) ? group.level[block.first() / block_pixels] : texels_;
            for_parts<L>([&](std::size_t part) HALFSPACE_INLINED {
                const I32* found = group.texel + block.at(part);
                texel[part] = texels == Texels::indices ? L::gather(table, found) : L::load(found);
            });
        }
        Colors color;
        F w[parts<L>];
        if constexpr (tint == Tint::smooth) {
            if constexpr (texels == Texels::nothing) {
                block.find_w(w);
            } else {
                for_parts<L>([&](std::size_t part) HALFSPACE_INLINED {
                    w[part] = load_floats<L>(group.w + block.at(part));
                });
            }
            smooth_color(block, w, color);
        } else if constexpr (texels == Texels::nothing) {
            for_parts<L>([&](std::size_t part) HALFSPACE_INLINED {
                color[part] = {block.planes().more[0], block.planes().more[1]};
            });
        }
        if constexpr (texels != Texels::nothing) {
            if (texels == Texels::indices && has(step_convert)) [[unlikely]] {
                for_parts<L>([&](std::size_t part) HALFSPACE_INLINED {
                    texel[part] = to_color<L>(texel[part], format_);
                });
            }
            for_parts<L>([&](std::size_t part) HALFSPACE_INLINED {
                const Channels<L> c = split<L>(texel[part]);
                const I32* flat = block.planes().more;
                color[part] = tint == Tint::white  ? c
                              : tint == Tint::flat ? times<L>(c, {flat[0], flat[1]})
                                                   : times(c, multiplier(color[part]));
            });
        }
        if (has(step_lightmap | step_fog | step_dither)) {
            if (has(step_lightmap)) {
                for_parts<L>([&](std::size_t part) HALFSPACE_INLINED {
                    color[part] = times(
                        color[part], multiplier(split<L>(L::load(group.light + block.at(part)))));
                });
            }
            if (has(step_fog)) {
                fog(block, w, color);
            }
            if (has(step_dither)) {
                dither(block, color);
            }
        }
        put(block, color);
    }

    HALFSPACE_INLINE void smooth_color(const Block<L>& block, const F (&w)[parts<L>],
                                       Colors& color) const {
        // How far a channel is from corner 0's, to the nearest, in the low bits.
        const auto change = [&](F over_w, std::size_t part)
                                HALFSPACE_INLINED { return bits(over_w * w[part] + snap_magic); };
        for_parts<L>([&](std::size_t part) HALFSPACE_INLINED {
            const I red = change(block.template plane<red_plane>(part), part);
            const I green = change(block.template plane<green_plane>(part), part);
            const I blue = change(block.template plane<blue_plane>(part), part);
            const I32* first = block.planes().more;
            color[part] = {(red << 16) + (blue + first[0]), green + first[1]};
        });
        if (blocks == 1 && has(step_alpha)) {
            for_parts<L>([&](std::size_t part) HALFSPACE_INLINED {
                const I32* terms = planes_of(tile_.texture_planes, block.fragment()).more;
                const I alpha = change(block.plane(terms[0], terms[1], terms[2], part), part);
                color[part].alpha_green = color[part].alpha_green + (alpha << 16);
            });
        }
        for_parts<L>([&](std::size_t part) HALFSPACE_INLINED {
            saturate(color[part].red_blue, color[part].alpha_green);
        });
    }

    /// With a texture, the amount of fog has been found already.
    HALFSPACE_INLINE void fog(const Block<L>& block, F (&w)[parts<L>], Colors& color) const {
        if constexpr (texels != Texels::nothing) {
            for_parts<L>([&](std::size_t part) HALFSPACE_INLINED {
                color[part] = fogged(color[part], L::load(tile_.group.fog + block.at(part)));
            });
        } else {
            const Block<L> other = block.with(tile_.texture_planes);
            if constexpr (tint != Tint::smooth) {
                other.find_w(w);
            }
            for_parts<L>([&](std::size_t part) HALFSPACE_INLINED {
                color[part] = fogged(color[part], other.fog(part, w[part]));
            });
        }
    }

    /// `amount` runs from 0 to 256. Alpha stays as it is.
    [[nodiscard]] HALFSPACE_INLINE Channels<L> fogged(const Channels<L>& c, I amount) const {
        const Channels<L> mixed = lerp(c, fog_, mix_weight(amount));
        return {mixed.red_blue,
                blocks == 1 ? with_low_half(c.alpha_green, mixed.alpha_green) : mixed.alpha_green};
    }

    HALFSPACE_INLINE void dither(const Block<L>& block, Colors& color) const {
        for_parts<L>([&](std::size_t part) HALFSPACE_INLINED {
            const I threshold = L::load(block_entry<fragment_block_shift + 4, 2>(
                                            block_tables.threshold_pair[0], block.fragment()) +
                                        part * L::width);
            const auto dithered = [&](I pair) HALFSPACE_INLINED {
                const I scaled = scale(pair, to_levels_);
                // Adding a 256th turns the division by 256 into one by 255.
                const I sum = scaled + shift_halves_right(scaled, 8) + threshold;
                return shift_halves_right(scale(shift_halves_right(sum, 8), to_bytes_) + half_step,
                                          8);
            };
            Channels<L>& c = color[part];
            const I green = dithered(c.alpha_green);
            c = {dithered(c.red_blue), blocks == 1 ? with_low_half(c.alpha_green, green) : green};
        });
    }

    HALFSPACE_INLINE void put(const Block<L>& block, const Colors& color) const {
        Layer& layer = tile_.layers[0];
        const auto mask = [&](std::size_t part) HALFSPACE_INLINED {
            return pixel_mask<L>(block.fragment(), part * L::width);
        };
        const auto paint = [&](std::size_t part, I drawn, I over) HALFSPACE_INLINED {
            I32* const pixels = block.in(layer.color, part);
            L::store(pixels, select(drawn, over, L::load(pixels)));
        };
        if constexpr (blocks != 1) {
            for_parts<L>([&](std::size_t part) HALFSPACE_INLINED {
                L::store(block.in(layer.color, part), join(color[part]) | alpha_byte);
            });
        } else if (has(step_paint)) {
            for_parts<L>([&](std::size_t part) HALFSPACE_INLINED {
                paint(part, mask(part), join(color[part]) | alpha_byte);
            });
        } else if (has(step_blend)) {
            // With no alpha, blending leaves a pixel as it is.
            for_parts<L>([&](std::size_t part) HALFSPACE_INLINED {
                I32* const pixels = block.in(layer.color, part);
                L::store(pixels, alpha_blended<L>(
                                     {color[part].red_blue, color[part].alpha_green & mask(part)},
                                     L::load(pixels)));
            });
        } else if (has(step_cut_out)) {
            // Several shapes were walked before any was drawn, so depth is tested again.
            for_parts<L>([&](std::size_t part) HALFSPACE_INLINED {
                const U32 fragment = block.fragment();
                I32* const depth = block.in(layer.depth, part);
                const I z = fragment_depth<L>(layer.batch, fragment, part * L::width);
                const I stored = L::load(depth);
                const I drawn = and_not(
                    mask(part) & (z < stored),
                    cutout_.drops(fragment, part * L::width, color[part].alpha_green >> 16));
                L::store(depth, select(drawn, z + tie_, stored));
                paint(part, drawn, join(color[part]) | alpha_byte);
            });
        } else {
            for_parts<L>([&](std::size_t part) HALFSPACE_INLINED {
                L::store(tile_.group.color + block.at(part), join(color[part]));
            });
        }
    }

    Tile& tile_;
    const U32 steps_;
    const Color* const texels_;
    const Format format_;
    const Channels<L> fog_;
    const Cutout<L> cutout_;
    const I tie_;
    I to_levels_ = 0, to_bytes_ = 0;
};

template <class L, int blocks, Texels texels, Tint tint, U32... common>
constexpr auto stage_among(U32 steps) {
    auto stage = ColorStage<L, blocks, texels, tint, 0>::run;
    if constexpr (L::width != 1) {
        ((stage = steps == common ? ColorStage<L, blocks, texels, tint, common>::run : stage), ...);
    }
    return stage;
}

template <class L, int blocks, Tint tint>
constexpr auto color_stage(const Material& material) {
    const U32 steps = material.steps;
    if constexpr (tint != Tint::white) {
        if (material.texture.texels == nullptr) {
            if constexpr (tint == Tint::smooth) {
                return stage_among < L, blocks, Texels::nothing, tint, step_paint,
                       step_paint | step_dither > (steps);
            }
            return stage_among<L, blocks, Texels::nothing, tint>(steps);
        }
    }
    if (!material.texture.direct) {
        return stage_among<L, blocks, Texels::colors, tint>(steps);
    }
    if constexpr (blocks == 1 && tint != Tint::smooth) {
        if ((steps & step_alpha) != 0) {
            return stage_among < L, 1, Texels::indices, tint, step_alpha | step_blend,
                   step_alpha | step_cut_out > (steps);
        }
    }
    return stage_among < L, blocks, Texels::indices, tint, step_paint, step_paint | step_levels,
           step_paint | step_fog > (steps);
}

/// Shades fragments into the tile, in order. Each is `blocks` blocks long: one, or a whole span of
/// an opaque shape. A cutout leaves them with the pixels that were drawn.
template <class L, int blocks>
void shade(Tile& tile, const Material& material, Look look, U32* fragments, U32 total) {
    if (total == 0) {
        return;
    }
    auto choose = color_stage<L, blocks, Tint::flat>;
    if (look.tint == Tint::smooth) {
        choose = color_stage<L, blocks, Tint::smooth>;
    } else if (look.tint == Tint::white && material.texture.texels != nullptr) {
        choose = color_stage<L, blocks, Tint::white>;
    }
    const auto find_colors = choose(material);
    const bool needs_w = !look.affine || look.tint == Tint::smooth || material.fogged;
    tile.blocks_shaded += total * blocks;
    for (U32 done = 0; done < total; done += group_size / blocks) {
        U32* group = fragments + done;
        const U32 count = lesser<U32>(total - done, group_size / blocks);
        prefetch_target(tile);
        if (material.lightmap.texels != nullptr) {
            sample<L, blocks>(tile.group, material.lightmap, {tile.lightmap_planes, group, count},
                              tile.group.light);
        }
        if (material.texture.texels != nullptr) {
            sample<L, blocks>(tile.group, material.texture,
                              {tile.texture_planes, group, count, material.fogged, needs_w},
                              tile.group.texel);
        }
        find_colors(tile, material, group, count);
        if ((material.steps & (step_paint | step_blend | step_cut_out)) == 0) {
            merge<L>(tile, material, group, count);
        }
    }
}

} // namespace
} // namespace halfspace::raster::detail
