// Colour arithmetic, two channels to a lane.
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
HALFSPACE_INLINE Int<L> alpha_of(Int<L> color) {
    return (color >> 24) & 0xff;
}

/// `color` with the alpha of `original`.
template <class L>
HALFSPACE_INLINE Int<L> keep_alpha(Int<L> color, Int<L> original) {
    return and_not(color, Int<L>(alpha_byte)) | (original & alpha_byte);
}

/// x y / 255 within one step, and exact when either is 0 or 255.
template <class L>
HALFSPACE_INLINE Int<L> modulate(const Channels<L>& x, const Channels<L>& y) {
    return join_high<L>(multiply_halves(x.red_blue, y.red_blue + 0x10001),
                        multiply_halves(x.alpha_green, y.alpha_green + 0x10001));
}

/// A share of a colour, ready to be laid over others.
template <class L>
class Wash {
public:
    /// `share` runs from 0 to 256.
    HALFSPACE_INLINE Wash(Int<L> color, Int<L> share) : rest_(factor(Int<L>(256) - share)) {
        constexpr I32 half = 0x00800080;
        const Channels<L> c = split<L>(color);
        part_ = {scale(c.red_blue, factor(share)) + half,
                 scale(c.alpha_green, factor(share)) + half};
    }

    /// The share is the colour's own alpha.
    HALFSPACE_INLINE explicit Wash(Int<L> color)
        : Wash(color, alpha_of<L>(color) - (color >> 31)) {}

    /// The alpha of the result means nothing.
    template <Blend blend>
    [[nodiscard]] HALFSPACE_INLINE Int<L> over(Int<L> under) const {
        if constexpr (blend == Blend::additive) {
            return add_bytes_saturating(under, join_high<L>(part_.red_blue, part_.alpha_green));
        } else {
            const Channels<L> c = split<L>(under);
            return join_high<L>(scale(c.red_blue, rest_) + part_.red_blue,
                                scale(c.alpha_green, rest_) + part_.alpha_green);
        }
    }

private:
    Int<L> rest_;
    Channels<L> part_;
};

/// `color` laid over `under`, which is not a tag. Neither is the result, unless `color` is.
template <class L, Blend blend>
HALFSPACE_INLINE Int<L> blended(Int<L> color, Int<L> under) {
    if constexpr (blend == Blend::opaque) {
        return color;
    } else {
        // Adding keeps the alpha of `under`, which is full.
        return Wash<L>(color).template over<blend>(under) |
               (blend == Blend::alpha ? alpha_byte : 0);
    }
}

} // namespace
} // namespace halfspace::raster::detail
