// The shapes of waves. A phase counts a whole turn as 2^32; a step is what it gains each sample.
#pragma once

#include "audio/units.hpp"

namespace halfspace::audio {

/// The step of a pitch. Pitches are held between 8 Hz and 12.5 kHz.
[[nodiscard]] std::uint32_t step_of(int pitch);

/// One turn of a sine in 256 parts, and its first value again.
extern const std::array<int, 257> sine_table;

/// A sine, from -full_scale to full_scale.
[[nodiscard]] inline int sine(std::uint32_t phase) {
    const int before = sine_table[phase >> 24];
    const int after = sine_table[(phase >> 24) + 1];
    return before + ((after - before) * static_cast<int>(phase >> 12 & 0xfff) >> 12);
}

/// A triangle that starts at 0 and rises, as a sine does.
[[nodiscard]] inline int triangle(std::uint32_t phase) {
    const auto ramp = static_cast<int>((phase + (1U << 30)) >> 10);
    return ramp < 2 * full_scale ? ramp - full_scale : 3 * full_scale - ramp;
}

/// A rising saw. A sheer drop between two samples would alias, so the sample on either side of it
/// is rounded off by a parabola (a polynomial band-limited step).
[[nodiscard]] inline int saw(std::uint32_t phase, std::uint32_t step) {
    const auto rounding = [step](std::uint32_t distance) {
        const int nearness = unity - static_cast<int>((std::uint64_t{distance} << 15) / step);
        return nearness * nearness >> 10;
    };
    const int ramp = static_cast<int>(phase >> 11) - full_scale;
    if (phase < step) {
        return ramp + rounding(phase);
    }
    return ~phase < step ? ramp - rounding(~phase) : ramp;
}

/// A pulse that is high for `width` of each turn. As the difference of two saws, its mean is 0.
[[nodiscard]] inline int pulse(std::uint32_t phase, std::uint32_t step, std::uint32_t width) {
    return saw(phase - width, step) - saw(phase, step);
}

} // namespace halfspace::audio
