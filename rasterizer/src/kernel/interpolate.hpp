// The shading stages that read a shape's planes. Nothing is stepped: each pixel is worked out
// from its place in the tile, so no error builds up and the order of fragments does not matter.
#pragma once

#include "kernel/fragment.hpp"
#include "kernel/planes.hpp"

namespace halfspace::raster::detail {
namespace {

/// A shape's Planes with each word in every lane. The words that go unused cost nothing.
template <class L>
class Terms {
    using I = Int<L>;
    using F = Float<L>;

public:
    HALFSPACE_INLINE Terms(const Planes* planes, U32 fragment) {
        const I32* words = planes[slot_of(fragment)].words;
        HALFSPACE_UNROLL
        for (int row = 0; row < 4; ++row) {
            L::splat_row(words + 4 * row, words_ + 4 * row);
        }
    }

    [[nodiscard]] HALFSPACE_INLINE I word(int first) const { return words_[first]; }

    [[nodiscard]] HALFSPACE_INLINE F sum(int first, F a, F b) const {
        return (a * L::from_bits(words_[first + 1]) + L::from_bits(words_[first])) +
               b * L::from_bits(words_[first + 2]);
    }

    /// Both halves at once; `a` and `b` are factors.
    [[nodiscard]] HALFSPACE_INLINE I channel_sum(int first, I a, I b) const {
        return (weigh(words_[first + 1], a) + words_[first]) + weigh(words_[first + 2], b);
    }

private:
    I words_[16];
};

/// The share of corner 1 or 2 at some pixels of fragment i.
template <class L>
HALFSPACE_INLINE Float<L> share(const Group& group, std::size_t i, int corner, std::size_t pixel) {
    return L::from_bits(L::load(group.share[i][corner - 1] + pixel));
}

template <class L>
void find_shares(Tile& tile, const U32* fragments, U32 count) {
    using F = Float<L>;
    for (std::size_t i = 0; i < count; ++i) {
        const U32 fragment = fragments[i];
        const Terms<L> terms(tile.planes, fragment);
        F x[parts<L>];
        F y[parts<L>];
        HALFSPACE_UNROLL
        for (std::size_t part = 0; part < parts<L>; ++part) {
            x[part] = L::from_bits(L::load(
                block_entry<fragment_block_shift, blocks_across>(block_tables.x[0], fragment) +
                part * L::width % block_width));
            y[part] = L::from_bits(L::load(
                block_entry<fragment_block_shift + 4, blocks_down>(block_tables.y[0], fragment) +
                part * L::width / block_width * block_width));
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
            const F scale = F(whole_share) / (w0 + w1 + w2);
            L::store(tile.group.share[i][0] + part * L::width, bits(w1 * scale));
            L::store(tile.group.share[i][1] + part * L::width, bits(w2 * scale));
        }
    }
}

template <class L, Wrap wrap>
void find_texels(Tile& tile, const Material& material, const U32* fragments, U32 count) {
    const int last_column = material.state.texture.width - 1;
    const int last_row = material.state.texture.height - 1;
    const int shift = material.texture_shift;
    const auto texel = [](Float<L> t, int last) {
        if constexpr (wrap == Wrap::repeat) {
            return truncate(t) & last;
        } else {
            return truncate(clamp<L>(t, 0, static_cast<float>(last)));
        }
    };
    for (std::size_t i = 0; i < count; ++i) {
        const Terms<L> terms(tile.extra_planes, fragments[i]);
        HALFSPACE_UNROLL
        for (std::size_t pixel = 0; pixel < block_pixels; pixel += L::width) {
            const Float<L> b1 = share<L>(tile.group, i, 1, pixel);
            const Float<L> b2 = share<L>(tile.group, i, 2, pixel);
            L::store(tile.group.texel + i * block_pixels + pixel,
                     (texel(terms.sum(v_terms, b1, b2), last_row) << shift) |
                         texel(terms.sum(u_terms, b1, b2), last_column));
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
        const Int<L> b1 = factor(truncate(share<L>(group, i, 1, pixel)));
        const Int<L> b2 = factor(truncate(share<L>(group, i, 2, pixel)));
        return {shift_halves_right(terms.channel_sum(red_blue_terms, b1, b2), color_bits),
                shift_halves_right(terms.channel_sum(alpha_green_terms, b1, b2), color_bits)};
    }
}

/// Colour times texture. With `last` it goes straight to the tile, not on to another stage.
template <class L, Shading shading, bool textured, bool last>
void find_colors(Tile& tile, const Color* texels, const U32* fragments, U32 count) {
    Group& group = tile.group;
    for (std::size_t i = 0; i < count; ++i) {
        const U32 fragment = fragments[i];
        const Terms<L> terms(tile.planes, fragment);
        HALFSPACE_UNROLL
        for (std::size_t pixel = 0; pixel < block_pixels; pixel += L::width) {
            Int<L> color = terms.word(red_blue_terms);
            if constexpr (textured) {
                const Int<L> texel = L::gather(texels, group.texel + i * block_pixels + pixel);
                color = modulate<L>(split<L>(texel), own_color<L, shading>(terms, group, i, pixel));
            } else if constexpr (shading == Shading::smooth) {
                const Channels<L> own = own_color<L, shading>(terms, group, i, pixel);
                color = own.red_blue | (own.alpha_green << 8);
            }
            if constexpr (last) {
                put_color<L, Blend::opaque>(tile, fragment, pixel, color);
            } else {
                L::store(group.color + i * block_pixels + pixel, color);
            }
        }
    }
}

template <class L>
void apply_fog(Tile& tile, Color fog_color, const U32* fragments, U32 count) {
    for (std::size_t i = 0; i < count; ++i) {
        const Terms<L> terms(tile.extra_planes, fragments[i]);
        HALFSPACE_UNROLL
        for (std::size_t pixel = 0; pixel < block_pixels; pixel += L::width) {
            const Float<L> amount = terms.sum(fog_terms, share<L>(tile.group, i, 1, pixel),
                                              share<L>(tile.group, i, 2, pixel));
            const Wash<L> fog(static_cast<I32>(fog_color), truncate(clamp<L>(amount, 0, 256)));
            I32* at = tile.group.color + i * block_pixels + pixel;
            const Int<L> color = L::load(at);
            L::store(at, keep_alpha<L>(fog.template over<Blend::alpha>(color), color));
        }
    }
}

} // namespace
} // namespace halfspace::raster::detail
