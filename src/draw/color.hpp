// Colours as the number 0xAARRGGBB.
#pragma once

#include "math/vec.hpp"

#include <halfspace/raster.hpp>

namespace halfspace {

using raster::Color;

/// The one colour that is in no ramp.
inline constexpr Color white = 0xffffffff;

/// `color` with an opacity from 0 to 1.
[[nodiscard]] constexpr Color with_alpha(Color color, float opacity) {
    return (color & 0xffffff) | static_cast<Color>(round_to_int(clamp(opacity, 0, 1) * 255)) << 24;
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
