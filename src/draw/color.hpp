// Colours as the number 0xAARRGGBB, and the arithmetic that drawing does with them. Games take
// theirs from the palette (content/image/palette.hpp).
#pragma once

#include "math/vec.hpp"

#include <halfspace/raster.hpp>
#include <initializer_list>

namespace halfspace {

using raster::Color;

/// The one colour that is in no ramp.
inline constexpr Color white = 0xffffffff;

/// `color` with an opacity from 0 to 1.
[[nodiscard]] constexpr Color with_alpha(Color color, float opacity) {
    return (color & 0xffffff) | static_cast<Color>(round_to_int(clamp(opacity, 0, 1) * 255)) << 24;
}

/// `color` as it is seen through `filter`: their product, channel by channel. It is opaque.
[[nodiscard]] constexpr Color filtered(Color color, Color filter) {
    Color result = 0xff000000;
    for (const unsigned shift : {0U, 8U, 16U}) {
        result |= (color >> shift & 255U) * (filter >> shift & 255U) / 255 << shift;
    }
    return result;
}

/// `from` at t = 0, `to` at t = 1, channel by channel.
[[nodiscard]] constexpr Color mix_colors(Color from, Color to, float t) {
    const auto share = static_cast<Color>(round_to_int(clamp(t, 0, 1) * 256));
    const auto two_channels = [&](int shift) {
        constexpr Color mask = 0x00ff00ff;
        const Color sum = ((from >> shift) & mask) * (256 - share) + ((to >> shift) & mask) * share;
        return ((sum >> 8) & mask) << shift;
    };
    return two_channels(0) | two_channels(8);
}

} // namespace halfspace
