// Texture sampling, as loops over a group of fragments. A direct sampler has one, which leaves
// indices for shade.hpp to fetch. Any other finds coordinates, then texel addresses, and then
// fetches and filters.
//
// A block has one mip level, so a level's size and address are the same in every lane.
#pragma once

#include "kernel/fragment.hpp"

namespace halfspace::raster::detail {
namespace {

/// A group of fragments, and the planes of the texture that they are to sample.
struct Sampling {
    const Planes* planes;
    const U32* fragments;
    U32 count;
    /// Whether Group::fog is to be filled on the way.
    bool fogged = false;
    /// False: it is 1 for every shape, and neither fog nor colour needs it.
    bool needs_w = true;
};

/// Calls place(block, part, u, v) for each register. Also fills Group::w.
template <class L, int blocks, class Place>
HALFSPACE_INLINE void for_coordinates(Group& group, const Sampling& sampling, Place place) {
    const bool fogged = sampling.fogged;
    const auto each_block = [&](const Block<L>& block) HALFSPACE_INLINED {
        Float<L> w[parts<L>];
        block.find_w(w);
        for_parts<L>([&](std::size_t part) HALFSPACE_INLINED {
            L::store(group.w + block.at(part), bits(w[part]));
            place(block, part, block.template plane<u_plane>(part) * w[part],
                  block.template plane<v_plane>(part) * w[part]);
        });
        if (fogged) {
            for_parts<L>([&](std::size_t part) HALFSPACE_INLINED {
                L::store(group.fog + block.at(part), block.fog(part, w[part]));
            });
        }
    };
    const auto each_affine_block = [&](const Block<L>& block) HALFSPACE_INLINED {
        for_parts<L>([&](std::size_t part) HALFSPACE_INLINED {
            place(block, part, block.template plane<u_plane>(part),
                  block.template plane<v_plane>(part));
        });
    };
    const auto [planes, fragments, count, has_fog, needs_w] = sampling;
    if (blocks == 1 && !needs_w) {
        Block<L>::template for_each<1>(planes, fragments, count, each_affine_block);
    } else {
        Block<L>::template for_each<blocks>(planes, fragments, count, each_block);
    }
}

/// The column or row of a direct sampler's level 0 at `t`, which is from its planes.
template <class L>
HALFSPACE_INLINE Int<L> direct_texel(Float<L> t, Wrap wrap, I32 last) {
    if (wrap == Wrap::repeat) {
        return bits(t + snap_magic) & last;
    }
    return bits(clamp<L>(t, 0, static_cast<float>(last)) + snap_magic) & (max_size - 1);
}

/// Brings a coordinate into [0, 1]. One that repeats has been made positive by whole_repeats.
template <class L>
HALFSPACE_INLINE Float<L> wrapped(Float<L> t, Wrap wrap) {
    if (wrap == Wrap::clamp) {
        return clamp<L>(t, 0, 1);
    }
    t = clamp<L>(t, 0, 0x1p30F);
    if (wrap == Wrap::repeat) {
        return t - L::to_float(truncate(t));
    }
    // The distance to the nearest even number.
    return abs(t - L::to_float((truncate(t) + 1) & -2));
}

/// The column or row at a wrapped coordinate. `size` is in 256ths of a texel.
template <class L>
HALFSPACE_INLINE Int<L> nearest_texel(Float<L> t, float size, I32 last) {
    return min_small(truncate(t * size) >> 8, Int<L>(last));
}

/// 256 log2 of the float with these bits, within 3. Infinity and NaN come out above all others.
template <class L>
HALFSPACE_INLINE Int<L> fixed_log2(Int<L> float_bits) {
    // The mantissa is nearly the logarithm's fraction, and a parabola makes up the difference.
    const Int<L> mantissa = (float_bits >> 15) & 255;
    const Int<L> parabola = multiply_halves(mantissa, Int<L>(256) - mantissa) >> 6;
    return (float_bits >> 15) - 127 * 256 + ((multiply_halves(parabola, 89) + 512) >> 10);
}

/// Fills Group::lod, with a block in each lane, from the derivatives at the block's centre.
template <class L, int blocks>
void find_levels(Group& group, const Sampler& sampler, const Sampling& sampling) {
    using I = Int<L>;
    using F = Float<L>;
    U32 each[group_size + max_lanes];
    for (U32 i = 0; i < sampling.count; ++i) {
        HALFSPACE_UNROLL
        for (U32 n = 0; n < blocks; ++n) {
            each[i * blocks + n] = sampling.fragments[i] + (n << fragment_block_shift);
        }
    }
    const U32 count = sampling.count * blocks;
    L::store(each + count, static_cast<I32>(sampling.fragments[0]));
    const F width = sampler.direct ? 1 : static_cast<float>(sampler.width);
    const F height = sampler.direct ? 1 : static_cast<float>(sampler.height);
    const I last = sampler.last_level << 8;
    // Half way between two levels, OpenGL takes the finer.
    const I rounding = sampler.filter == Filter::trilinear ? 0 : 127;
    const int shift = sampler.filter == Filter::trilinear ? 0 : 8;
    for (const U32* lanes = each; lanes < each + count; lanes += L::width) {
        const auto planes = [&](int lane) -> const Planes& {
            return planes_of(sampling.planes, lanes[lane - lane % blocks]);
        };
        I start[4];
        I per_y[4];
        I per_x[4];
        L::load_rows([&](int lane) { return planes(lane).start; }, start);
        L::load_rows([&](int lane) { return planes(lane).per_y; }, per_y);
        L::load_rows([&](int lane) { return planes(lane).per_x; }, per_x);
        const I block = L::load(lanes) >> fragment_block_shift;
        const F x = L::to_float(block & (blocks_across - 1)) * float{block_width} + 1.5F;
        const F y = L::to_float((block >> 4) & (blocks_down - 1)) * float{block_height} + 0.5F;
        const auto at = [&](int k) {
            return (y * L::from_bits(per_y[k]) + L::from_bits(start[k])) +
                   x * L::from_bits(per_x[k]);
        };
        const F w = F(1.0F) / max(at(inverse_w_plane), F(0x1p-40F));
        const F u = at(u_plane) * w;
        const F v = at(v_plane) * w;
        // Compared as integers, since CPUs disagree about the greater of a NaN and a number.
        const auto length_squared = [&](const I(&slope)[4]) {
            const F of_w = L::from_bits(slope[inverse_w_plane]);
            const F du = (L::from_bits(slope[u_plane]) - u * of_w) * (w * width);
            const F dv = (L::from_bits(slope[v_plane]) - v * of_w) * (w * height);
            return bits(du * du + dv * dv) & INT32_MAX;
        };
        const I longest = max(length_squared(per_x), length_squared(per_y));
        const I lod = (fixed_log2<L>(longest) >> 1) + sampler.mip_bias;
        L::store(group.lod + (lanes - each), (min(max(lod, I(0)), last) + rounding) >> shift);
    }
}

/// One mip level, in the form that addressing reads.
struct Level {
    /// The row that is first in memory.
    const Color* texels;
    /// A row's index is y pitch + origin.
    I32 pitch, origin;
    struct Axis {
        float size;        ///< in 256ths of a texel
        I32 last;          ///< the last texel
        I32 before, after; ///< the texels that stand for those just outside
    } axes[2];
};

inline void describe_levels(const Sampler& sampler, Level* levels) {
    I32 sides[2] = {sampler.width, sampler.height};
    const Color* next = sampler.mipmaps;
    for (I32 number = 0; number <= sampler.last_level; ++number) {
        Level& level = levels[number];
        if (number == 0) {
            level.pitch = sampler.pitch;
            level.origin = greater(-sampler.pitch * (sampler.height - 1), 0);
            level.texels = sampler.texels - level.origin;
        } else {
            level.pitch = sides[0];
            level.origin = 0;
            level.texels = next;
            next += sides[0] * sides[1];
        }
        for (int axis = 0; axis < 2; ++axis) {
            const I32 last = sides[axis] - 1;
            const bool repeats = sampler.wrap[axis] == Wrap::repeat;
            level.axes[axis] = {static_cast<float>(sides[axis] << 8), last, repeats ? last : 0,
                                repeats ? 0 : last};
            sides[axis] = greater(sides[axis] / 2, 1);
        }
    }
}

/// The level of each block of a group.
struct LevelChoice {
    const Level* levels;
    const I32* numbers;

    HALFSPACE_INLINE const Level& operator[](std::size_t i) const { return levels[numbers[i]]; }
};

template <class L>
HALFSPACE_INLINE Int<L> row_index(const Level& level, Int<L> y) {
    return multiply_small(y, Int<L>(level.pitch)) + level.origin;
}

/// Puts a direct sampler's indices in Group::texel and, if it is mipmapped, what they count from in
/// Group::level.
template <class L, int blocks, Wrap wrap, bool mipmapped>
void find_indices(Group& group, const Sampler& sampler, const Sampling& sampling) {
    Level levels[max_levels];
    if constexpr (mipmapped) {
        describe_levels(sampler, levels);
    }
    const I32 last_column = sampler.width - 1;
    const I32 last_row = sampler.height - 1;
    const Int<L> pitch = sampler.pitch;
    const auto place = [&](const Block<L>& block, std::size_t part, Float<L> u,
                           Float<L> v) HALFSPACE_INLINED {
        const Int<L> column = direct_texel<L>(u, wrap, last_column);
        const Int<L> row = direct_texel<L>(v, wrap, last_row);
        I32* const index = group.texel + block.at(part);
        if constexpr (mipmapped) {
            const std::size_t i = block.first() / block_pixels;
            const Level& level = levels[group.lod[i]];
            group.level[i] = level.texels;
            L::store(index, multiply_small(shift_right(row, group.lod + i), Int<L>(level.pitch)) +
                                shift_right(column, group.lod + i));
            // A texture with mipmaps is likely to be larger than the cache.
            __builtin_prefetch(level.texels + static_cast<U32>(index[L::width - 1]));
        } else {
            L::store(index, multiply_small(row, pitch) + column);
        }
    };
    for_coordinates<L, blocks>(group, sampling, place);
}

template <class L, int blocks>
constexpr auto index_stage(const Sampler& sampler) {
    if (sampler.wrap[0] == Wrap::repeat) {
        return sampler.last_level != 0 ? find_indices<L, blocks, Wrap::repeat, true>
                                       : find_indices<L, blocks, Wrap::repeat, false>;
    }
    return sampler.last_level != 0 ? find_indices<L, blocks, Wrap::clamp, true>
                                   : find_indices<L, blocks, Wrap::clamp, false>;
}

template <class L>
void fetch_nearest(Group& group, LevelChoice choice, U32 count, I32* to) {
    for (std::size_t i = 0; i < count; ++i) {
        const Level level = choice[i];
        for_parts<L>([&](std::size_t part) HALFSPACE_INLINED {
            const std::size_t at = i * block_pixels + part * L::width;
            const auto texel = [&](int axis) {
                return nearest_texel<L>(load_floats<L>(group.coordinate[axis] + at),
                                        level.axes[axis].size, level.axes[axis].last);
            };
            L::store(group.tap[0] + at, row_index<L>(level, texel(1)) + texel(0));
        });
    }
    for (std::size_t i = 0; i < count; ++i) {
        const Color* texels = choice[i].texels;
        for_parts<L>([&](std::size_t part) HALFSPACE_INLINED {
            const std::size_t at = i * block_pixels + part * L::width;
            L::store(to + at, L::gather(texels, group.tap[0] + at));
        });
    }
}

/// Fills Group::fraction, and Group::tap with the four texels around each pixel, row by row. Where
/// none of a block's is across an edge of the texture, the first tap is enough.
template <class L>
void find_taps(Group& group, LevelChoice choice, U32 count) {
    using I = Int<L>;
    for (std::size_t i = 0; i < count; ++i) {
        const Level& level = choice[i];
        I texel[parts<L>][2];
        I inside[parts<L>];
        for_parts<L>([&](std::size_t part) HALFSPACE_INLINED {
            const std::size_t at = i * block_pixels + part * L::width;
            inside[part] = -1;
            HALFSPACE_UNROLL
            for (int n = 0; n < 2; ++n) {
                const Level::Axis& axis = level.axes[n];
                // From the first texel's centre, to the nearest 256th.
                const I t =
                    bits(load_floats<L>(group.coordinate[n] + at) * axis.size + snap_magic) -
                    (snap_magic_bits + 128);
                L::store(group.fraction[n] + at, t & 255);
                texel[part][n] = t >> 8;
                inside[part] = and_not(inside[part] & (texel[part][n] - axis.last), t);
            }
            L::store(group.tap[0] + at, row_index<L>(level, texel[part][1]) + texel[part][0]);
        });
        group.at_edge[i] = L::block_signs(inside) != fragment_mask;
        if (!group.at_edge[i]) [[likely]] {
            continue;
        }
        for_parts<L>([&](std::size_t part) HALFSPACE_INLINED {
            const std::size_t at = i * block_pixels + part * L::width;
            I low[2];
            I high[2];
            HALFSPACE_UNROLL
            for (int n = 0; n < 2; ++n) {
                const Level::Axis& axis = level.axes[n];
                const I t = texel[part][n];
                low[n] = select_negative(t, I(axis.before), t);
                high[n] = select(t == axis.last, I(axis.after), t + 1);
            }
            const I upper = row_index<L>(level, low[1]);
            const I lower = row_index<L>(level, high[1]);
            L::store(group.tap[0] + at, upper + low[0]);
            L::store(group.tap[1] + at, upper + high[0]);
            L::store(group.tap[2] + at, lower + low[0]);
            L::store(group.tap[3] + at, lower + high[0]);
        });
    }
}

template <class L>
void fetch_bilinear(Group& group, LevelChoice choice, U32 count, I32* to) {
    find_taps<L>(group, choice, count);
    for (std::size_t i = 0; i < count; ++i) {
        const Level& level = choice[i];
        for (std::size_t at = i * block_pixels; at < (i + 1) * block_pixels; at += L::width) {
            Int<L> tap[4];
            if (group.at_edge[i]) [[unlikely]] {
                HALFSPACE_UNROLL
                for (int n = 0; n < 4; ++n) {
                    tap[n] = L::gather(level.texels, group.tap[n] + at);
                }
            } else {
                L::gather_pairs(level.texels, group.tap[0] + at, tap[0], tap[1]);
                L::gather_pairs(level.texels + level.pitch, group.tap[0] + at, tap[2], tap[3]);
            }
            const Int<L> across = mix_weight(L::load(group.fraction[0] + at));
            L::store(to + at, join(lerp(lerp(split<L>(tap[0]), split<L>(tap[1]), across),
                                        lerp(split<L>(tap[2]), split<L>(tap[3]), across),
                                        mix_weight(L::load(group.fraction[1] + at)))));
        }
    }
}

template <class L>
void fetch_trilinear(Group& group, const Level* levels, U32 count, I32* to) {
    I32 finer[group_size];
    I32 coarser[group_size];
    I32 any_lod = 0;
    for (std::size_t i = 0; i < count; ++i) {
        finer[i] = group.lod[i] >> 8;
        coarser[i] = (group.lod[i] + 255) >> 8;
        any_lod |= group.lod[i];
    }
    fetch_bilinear<L>(group, {levels, finer}, count, to);
    if ((any_lod & 255) == 0) {
        return;
    }
    fetch_bilinear<L>(group, {levels, coarser}, count, group.coarser);
    for (std::size_t at = 0; at < count * block_pixels; at += L::width) {
        L::store(to + at,
                 join(lerp(split<L>(L::load(to + at)), split<L>(L::load(group.coarser + at)),
                           mix_weight(Int<L>(group.lod[at / block_pixels] & 255)))));
    }
}

/// From the coordinates of `count` blocks to their colours.
template <class L>
void fetch(Group& group, const Sampler& sampler, U32 count, I32* to) {
    Level levels[max_levels];
    describe_levels(sampler, levels);
    if (sampler.last_level == 0) {
        __builtin_memset(group.lod, 0, sizeof group.lod);
    }
    const LevelChoice nearest_level{levels, group.lod};
    if (sampler.filter == Filter::nearest) {
        fetch_nearest<L>(group, nearest_level, count, to);
    } else if (sampler.filter == Filter::bilinear) {
        fetch_bilinear<L>(group, nearest_level, count, to);
    } else {
        fetch_trilinear<L>(group, levels, count, to);
    }
    const Format format = sampler.format;
    for (std::size_t at = 0; format != Format::argb8888 && at < count * block_pixels;
         at += L::width) {
        L::store(to + at, to_color<L>(L::load(to + at), format));
    }
}

/// Puts a colour for each pixel in `to`, or else a direct sampler's indices in Group::texel.
template <class L, int blocks>
[[gnu::noinline]] void sample(Group& group, const Sampler& sampler, const Sampling& sampling,
                              I32* to) {
    if (sampler.last_level != 0) {
        find_levels<L, blocks>(group, sampler, sampling);
    }
    if (sampler.direct) {
        index_stage<L, blocks>(sampler)(group, sampler, sampling);
        return;
    }
    const Wrap wrap_u = sampler.wrap[0];
    const Wrap wrap_v = sampler.wrap[1];
    for_coordinates<L, blocks>(
        group, sampling,
        [&](const Block<L>& block, std::size_t part, Float<L> u, Float<L> v) HALFSPACE_INLINED {
            const std::size_t at = block.at(part);
            L::store(group.coordinate[0] + at, bits(wrapped<L>(u, wrap_u)));
            L::store(group.coordinate[1] + at, bits(wrapped<L>(v, wrap_v)));
        });
    fetch<L>(group, sampler, sampling.count * blocks, to);
}

} // namespace
} // namespace halfspace::raster::detail
