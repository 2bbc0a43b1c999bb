// Texture sampling, as shading stages over a group of fragments. A direct sampler has one stage,
// which leaves indices for the colour stage to fetch. Any other goes through `sample`: coordinates,
// mip level, texel addresses, then fetch and filter.
//
// A fragment has one mip level, so a level's size and address are the same in every lane.
#pragma once

#include "kernel/fragment.hpp"
#include "kernel/planes.hpp"

namespace halfspace::raster::detail {
namespace {

/// What a fragment's texture coordinates are sums over: b1 and b2, or x and y.
struct Basis {
    const float* first;
    const float* second;
};

template <bool may_be_affine>
HALFSPACE_INLINE Basis basis_of(const Group& group, const Planes* planes, U32 fragment,
                                std::size_t i) {
    if (may_be_affine && planes[slot_of(fragment)].words[affine_word] != 0) {
        return {block_x(fragment), block_y(fragment)};
    }
    return {group.barycentric[i][0], group.barycentric[i][1]};
}

template <class L, Wrap wrap, bool may_be_affine>
void find_indices(Tile& tile, const Sampler& sampler, const U32* fragments, U32 count) {
    const int last_column = sampler.width - 1;
    const int last_row = sampler.height - 1;
    const int shift = sampler.width_shift;
    const auto texel = [](Float<L> t, int last) {
        if constexpr (wrap == Wrap::repeat) {
            return truncate(t) & last;
        } else {
            return truncate(clamp<L>(t, 0, static_cast<float>(last)));
        }
    };
    for (std::size_t i = 0; i < count; ++i) {
        const Terms<L> terms(tile.varying_planes, fragments[i]);
        const Basis basis =
            basis_of<may_be_affine>(tile.group, tile.varying_planes, fragments[i], i);
        HALFSPACE_UNROLL
        for (std::size_t pixel = 0; pixel < block_pixels; pixel += L::width) {
            const Float<L> a = load_floats<L>(basis.first + pixel);
            const Float<L> b = load_floats<L>(basis.second + pixel);
            L::store(tile.group.texel + i * block_pixels + pixel,
                     (texel(terms.sum(v_terms, a, b), last_row) << shift) |
                         texel(terms.sum(u_terms, a, b), last_column));
        }
    }
}

/// The stage that puts a direct sampler's indices in Group::texel.
template <class L>
constexpr auto index_stage(const Sampler& sampler, Affine affine) {
    if (sampler.wrap[0] == Wrap::repeat) {
        return affine == Affine::none ? find_indices<L, Wrap::repeat, false>
                                      : find_indices<L, Wrap::repeat, true>;
    }
    return affine == Affine::none ? find_indices<L, Wrap::clamp, false>
                                  : find_indices<L, Wrap::clamp, true>;
}

/// Brings a coordinate into [0, 1]. One that repeats has been made positive by whole_repeats.
template <class L>
HALFSPACE_INLINE Float<L> wrapped(Float<L> t, Wrap wrap) {
    using F = Float<L>;
    t = max(t, F(0.0F));
    if (wrap == Wrap::clamp) {
        return min(t, F(1.0F));
    }
    if (wrap == Wrap::repeat) {
        return t - L::to_float(truncate(t));
    }
    // The distance to the nearest even number.
    return abs(t - L::to_float((truncate(t) + 1) & -2));
}

template <class L>
void find_coordinates(Group& group, const Sampler& sampler, const Planes* planes,
                      const U32* fragments, U32 count) {
    const Wrap wrap_u = sampler.wrap[0];
    const Wrap wrap_v = sampler.wrap[1];
    for (std::size_t i = 0; i < count; ++i) {
        const Terms<L> terms(planes, fragments[i]);
        const Basis basis = basis_of<true>(group, planes, fragments[i], i);
        HALFSPACE_UNROLL
        for (std::size_t pixel = 0; pixel < block_pixels; pixel += L::width) {
            const Float<L> a = load_floats<L>(basis.first + pixel);
            const Float<L> b = load_floats<L>(basis.second + pixel);
            const std::size_t at = i * block_pixels + pixel;
            L::store(group.coordinate[0] + at, bits(wrapped<L>(terms.sum(u_terms, a, b), wrap_u)));
            L::store(group.coordinate[1] + at, bits(wrapped<L>(terms.sum(v_terms, a, b), wrap_v)));
        }
    }
}

/// 256 log2 of the float with these bits, within 3. Infinity and NaN come out above all others.
template <class L>
HALFSPACE_INLINE Int<L> fixed_log2(Int<L> float_bits) {
    // The mantissa is nearly the logarithm's fraction, and a parabola makes up the difference.
    const Int<L> mantissa = (float_bits >> 15) & 255;
    const Int<L> parabola = multiply_halves(mantissa, Int<L>(256) - mantissa) >> 6;
    return (float_bits >> 15) - 127 * 256 + ((multiply_halves(parabola, 89) + 512) >> 10);
}

/// Fills Group::lod, with a fragment in each lane, from the derivatives at each block's centre.
template <class L>
void find_levels(Tile& tile, const Sampler& sampler, const Planes* planes, const U32* fragments,
                 U32 count) {
    using I = Int<L>;
    using F = Float<L>;
    U32 padded[group_size + max_lanes];
    __builtin_memcpy(padded, fragments, count * sizeof *padded);
    L::store(padded + count, static_cast<I32>(fragments[0]));
    for (const U32* lanes = padded; lanes < padded + count; lanes += L::width) {
        const auto load_words = [&](const Planes* from, int rows, F* to) {
            HALFSPACE_UNROLL
            for (int row = 0; row < rows; ++row) {
                I four[4];
                L::load_rows([&](int lane) { return from[slot_of(lanes[lane])].words + 4 * row; },
                             four);
                HALFSPACE_UNROLL
                for (int k = 0; k < 4; ++k) {
                    to[4 * row + k] = L::from_bits(four[k]);
                }
            }
        };
        F weights[12];
        F terms[8];
        load_words(tile.planes, 3, weights);
        load_words(planes, 2, terms);
        const I block = L::load(lanes) >> fragment_block_shift;
        const F x = L::to_float(block & (blocks_across - 1)) * float{block_width} + 1.5F;
        const F y = L::to_float((block >> 4) & (blocks_down - 1)) * float{block_height} + 0.5F;
        const auto weight = [&](int k) {
            return (x * weights[3 * k + 1] + weights[3 * k]) + y * weights[3 * k + 2];
        };
        const F inverse_sum = F(1.0F) / max(weight(0) + weight(1) + weight(2), F(0x1p-40F));
        const I affine = bits(terms[affine_word]);

        I longest = 0;
        HALFSPACE_UNROLL
        for (int along = 1; along <= 2; ++along) { // x, then y
            const F sum_slope = weights[along] + weights[3 + along] + weights[6 + along];
            const auto basis_slope = [&](int k) {
                const F slope = (weights[3 * k + along] - weight(k) * inverse_sum * sum_slope) *
                                (inverse_sum * barycentric_one);
                return select_float<L>(affine, k == along ? 1.0F : 0.0F, slope);
            };
            const F a = basis_slope(1);
            const F b = basis_slope(2);
            const F du = (a * terms[u_terms + 1] + b * terms[u_terms + 2]) *
                         static_cast<float>(sampler.width);
            const F dv = (a * terms[v_terms + 1] + b * terms[v_terms + 2]) *
                         static_cast<float>(sampler.height);
            // Compared as integers, since CPUs disagree about the greater of a NaN and a number.
            longest = max(longest, bits(du * du + dv * dv) & INT32_MAX);
        }
        const I lod = (fixed_log2<L>(longest) >> 1) + sampler.mip_bias;
        L::store(tile.group.lod + (lanes - padded),
                 min(max(lod, I(0)), I(sampler.last_level << 8)));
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

/// The level of each fragment of a group: its lod, plus `rounding`, rounded down.
struct LevelChoice {
    const Level* levels;
    const I32* lod;
    I32 rounding;

    HALFSPACE_INLINE const Level& operator[](std::size_t i) const {
        return levels[(lod[i] + rounding) >> 8];
    }
};

template <class L>
HALFSPACE_INLINE Int<L> row_index(const Level& level, Int<L> y) {
    return dot_small(y, Int<L>(level.pitch), Int<L>(0), Int<L>(0)) + level.origin;
}

template <class L>
void fetch_nearest(Group& group, LevelChoice choice, U32 count) {
    for (std::size_t i = 0; i < count; ++i) {
        const Level level = choice[i];
        HALFSPACE_UNROLL
        for (std::size_t pixel = 0; pixel < block_pixels; pixel += L::width) {
            const std::size_t at = i * block_pixels + pixel;
            const auto texel = [&](int axis) {
                const Float<L> t = load_floats<L>(group.coordinate[axis] + at);
                return min_small(truncate(t * level.axes[axis].size) >> 8,
                                 Int<L>(level.axes[axis].last));
            };
            L::store(group.tap[0] + at, row_index<L>(level, texel(1)) + texel(0));
        }
    }
    for (std::size_t i = 0; i < count; ++i) {
        const Color* texels = choice[i].texels;
        HALFSPACE_UNROLL
        for (std::size_t pixel = 0; pixel < block_pixels; pixel += L::width) {
            const std::size_t at = i * block_pixels + pixel;
            L::store(group.texel + at, L::gather(texels, group.tap[0] + at));
        }
    }
}

/// Fills Group::tap with the four texels around each pixel, row by row, and Group::fraction.
template <class L>
void find_taps(Group& group, LevelChoice choice, U32 count) {
    using I = Int<L>;
    for (std::size_t i = 0; i < count; ++i) {
        const Level level = choice[i];
        for (std::size_t at = i * block_pixels; at < (i + 1) * block_pixels; at += L::width) {
            I low[2];
            I high[2];
            HALFSPACE_UNROLL
            for (int n = 0; n < 2; ++n) {
                const Level::Axis& axis = level.axes[n];
                // From the first texel's centre, to the nearest 256th.
                const I t =
                    truncate(load_floats<L>(group.coordinate[n] + at) * axis.size + 0.5F) - 128;
                L::store(group.fraction[n] + at, t & 255);
                low[n] = select_negative(t, I(axis.before), t >> 8);
                high[n] = select((t >> 8) == axis.last, I(axis.after), (t >> 8) + 1);
            }
            const I upper = row_index<L>(level, low[1]);
            const I lower = row_index<L>(level, high[1]);
            L::store(group.tap[0] + at, upper + low[0]);
            L::store(group.tap[1] + at, upper + high[0]);
            L::store(group.tap[2] + at, lower + low[0]);
            L::store(group.tap[3] + at, lower + high[0]);
        }
    }
}

template <class L>
void fetch_bilinear(Group& group, LevelChoice choice, U32 count, I32* to) {
    find_taps<L>(group, choice, count);
    for (std::size_t i = 0; i < count; ++i) {
        const Color* texels = choice[i].texels;
        for (std::size_t at = i * block_pixels; at < (i + 1) * block_pixels; at += L::width) {
            const auto tap = [&](int n) { return split<L>(L::gather(texels, group.tap[n] + at)); };
            const Int<L> across = L::load(group.fraction[0] + at);
            L::store(to + at, join(lerp(lerp(tap(0), tap(1), across), lerp(tap(2), tap(3), across),
                                        L::load(group.fraction[1] + at))));
        }
    }
}

template <class L>
void fetch_trilinear(Group& group, const Level* levels, U32 count) {
    fetch_bilinear<L>(group, {levels, group.lod, 0}, count, group.texel);
    I32 any_lod = 0;
    for (std::size_t i = 0; i < count; ++i) {
        any_lod |= group.lod[i];
    }
    if ((any_lod & 255) == 0) {
        return;
    }
    fetch_bilinear<L>(group, {levels, group.lod, 255}, count, group.coarser);
    for (std::size_t at = 0; at < count * block_pixels; at += L::width) {
        L::store(group.texel + at, join(lerp(split<L>(L::load(group.texel + at)),
                                             split<L>(L::load(group.coarser + at)),
                                             group.lod[at / block_pixels] & 255)));
    }
}

/// Puts the colour of any texture in Group::texel. `planes` are in whole textures.
template <class L>
[[gnu::noinline]] void sample(Tile& tile, const Sampler& sampler, const Planes* planes,
                              const U32* fragments, U32 count) {
    Group& group = tile.group;
    Level levels[max_levels];
    describe_levels(sampler, levels);
    find_coordinates<L>(group, sampler, planes, fragments, count);
    if (sampler.last_level != 0) {
        find_levels<L>(tile, sampler, planes, fragments, count);
    } else {
        __builtin_memset(group.lod, 0, sizeof group.lod);
    }
    // Half way between two levels, OpenGL takes the finer.
    const LevelChoice nearest_level{levels, group.lod, 127};
    if (sampler.filter == Filter::nearest) {
        fetch_nearest<L>(group, nearest_level, count);
    } else if (sampler.filter == Filter::bilinear) {
        fetch_bilinear<L>(group, nearest_level, count, group.texel);
    } else {
        fetch_trilinear<L>(group, levels, count);
    }
    const Format format = sampler.format;
    for (std::size_t at = 0; format != Format::argb8888 && at < count * block_pixels;
         at += L::width) {
        L::store(group.texel + at, to_color<L>(L::load(group.texel + at), format));
    }
}

} // namespace
} // namespace halfspace::raster::detail
