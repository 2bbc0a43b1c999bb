// Colour arithmetic for the kernel: formats, products and blends. A colour is split over two
// registers, two channels to a lane, so that each product has 16 bits of room.
#pragma once

#include "kernel/common.hpp"

namespace halfspace::raster::detail {
namespace {

constexpr I32 low_bytes = 0x00ff00ff;
constexpr I32 alpha_byte = static_cast<I32>(0xff000000);

/// A colour with 16 bits of room for each channel.
template <class L>
struct Channels {
    Int<L> red_blue, alpha_green;
};

template <class L>
HALFSPACE_INLINE Channels<L> split(Int<L> color) {
    return {color & low_bytes, shift_halves_right(color, 8)};
}

/// A colour from the high byte of each channel.
template <class L>
HALFSPACE_INLINE Int<L> join_high(Int<L> red_blue, Int<L> alpha_green) {
    return shift_halves_right(red_blue, 8) | (alpha_green & ~low_bytes);
}

template <class L>
HALFSPACE_INLINE Int<L> join(const Channels<L>& c) {
    return c.red_blue | (c.alpha_green << 8);
}

template <class L>
HALFSPACE_INLINE Int<L> alpha_of(Int<L> color) {
    return (color >> 24) & 0xff;
}

constexpr bool big_endian = __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__;

template <class L>
HALFSPACE_INLINE Int<L> swap_red_and_blue(Int<L> color) {
    const Int<L> red_blue = color & low_bytes;
    return (color ^ red_blue) | (red_blue << 16) | (red_blue >> 16);
}

/// A Color from 32 bits of `format`.
template <class L>
HALFSPACE_INLINE Int<L> to_color(Int<L> stored, Format format) {
    if (format == Format::rgba8888) {
        return big_endian ? ((stored >> 8) & 0xffffff) | (stored << 24)
                          : swap_red_and_blue<L>(stored);
    }
    return format == Format::argb8888 ? stored : stored | alpha_byte;
}

template <class L>
HALFSPACE_INLINE Int<L> to_rgba(Int<L> color) {
    return big_endian ? (color << 8) | alpha_of<L>(color) : swap_red_and_blue<L>(color);
}

/// Each channel plus one, as `times` takes it.
template <class L>
HALFSPACE_INLINE Channels<L> multiplier(const Channels<L>& c) {
    return {c.red_blue + 0x10001, c.alpha_green + 0x10001};
}

/// With `by` the multiplier of y: c y / 255 within one step, and exact when either is 0 or 255.
template <class L>
HALFSPACE_INLINE Channels<L> times(const Channels<L>& c, const Channels<L>& by) {
    return {shift_halves_right(multiply_halves(c.red_blue, by.red_blue), 8),
            shift_halves_right(multiply_halves(c.alpha_green, by.alpha_green), 8)};
}

/// The same for two whole colours. It takes one shift fewer than to join what `times` gives.
template <class L>
HALFSPACE_INLINE Int<L> modulate(Int<L> x, Int<L> y) {
    const Channels<L> c = split<L>(x);
    const Channels<L> by = multiplier(split<L>(y));
    return join_high<L>(multiply_halves(c.red_blue, by.red_blue),
                        multiply_halves(c.alpha_green, by.alpha_green));
}

/// Half a step in both halves of a lane, so that taking the high bytes rounds to the nearest.
constexpr I32 half_step = 0x00800080;

/// From `a` to `b`, by a mix_weight.
template <class L>
HALFSPACE_INLINE Channels<L> lerp(const Channels<L>& a, const Channels<L>& b, Int<L> weight) {
    return {mix(a.red_blue, b.red_blue, weight), mix(a.alpha_green, b.alpha_green, weight)};
}

/// A colour times a weight, ready to be laid over others.
template <class L>
class BlendSource {
public:
    /// `weight` runs from 0 to 256.
    HALFSPACE_INLINE BlendSource(Int<L> color, Int<L> weight)
        : rest_(factor(Int<L>(256) - weight)) {
        const Channels<L> c = split<L>(color);
        part_ = {scale(c.red_blue, factor(weight)) + half_step,
                 scale(c.alpha_green, factor(weight)) + half_step};
    }

    [[nodiscard]] HALFSPACE_INLINE Int<L> alone() const {
        return join_high<L>(part_.red_blue, part_.alpha_green);
    }

    /// With `under` times the rest of the weight.
    [[nodiscard]] HALFSPACE_INLINE Int<L> over(Int<L> under) const {
        const Channels<L> c = split<L>(under);
        return join_high<L>(scale(c.red_blue, rest_) + part_.red_blue,
                            scale(c.alpha_green, rest_) + part_.alpha_green);
    }

private:
    Int<L> rest_;
    Channels<L> part_;
};

/// Blend::alpha over an opaque colour.
template <class L>
HALFSPACE_INLINE Int<L> alpha_blended(const Channels<L>& c, Int<L> under) {
    const Int<L> alpha = c.alpha_green >> 16;
    return join(lerp(split<L>(under), c, mix_weight(alpha + (alpha >> 7)))) | alpha_byte;
}

/// `color` blended into `under`, which is not a tag. Neither is the result, unless `color` is.
/// Without `has_alpha`, the alpha of `under` is full, and so is that of the result.
template <class L, Blend blend, bool has_alpha = false>
HALFSPACE_INLINE Int<L> blended(Int<L> color, Int<L> under) {
    using I = Int<L>;
    const I weight = alpha_of<L>(color) - (color >> 31);
    const I no_alpha = and_not(color, I(alpha_byte));
    if constexpr (blend == Blend::opaque) {
        return color;
    } else if constexpr (blend == Blend::alpha) {
        return has_alpha
                   ? join(lerp(split<L>(under), split<L>(color | alpha_byte), mix_weight(weight)))
                   : alpha_blended(split<L>(color), under);
    } else if constexpr (blend == Blend::additive) {
        return add_bytes_saturating(under,
                                    BlendSource<L>(has_alpha ? no_alpha : color, weight).alone());
    } else if constexpr (blend == Blend::multiply) {
        return modulate<L>(under, color | alpha_byte);
    } else if constexpr (blend == Blend::premultiplied) {
        return add_bytes_saturating(color, BlendSource<L>(0, weight).over(under));
    } else {
        return add_bytes_saturating(under ^ -1, BlendSource<L>(no_alpha, weight).alone()) ^ -1;
    }
}

} // namespace
} // namespace halfspace::raster::detail
