// Trigonometry that gives the same bits on every CPU, which the C library does not promise.
// Angles are in degrees throughout the engine: right angles and whole turns are then exact.
#pragma once

namespace halfspace {

/// The ratio of a circle's circumference to its diameter.
inline constexpr float pi = 3.14159265358979F;

/// The same angle within [-180, 180].
[[nodiscard]] float wrap_degrees(float degrees);

/// The sine, within 2e-7, and exact at multiples of 90.
[[nodiscard]] float sin_deg(float degrees);

/// The cosine, within 2e-7, and exact at multiples of 90.
[[nodiscard]] float cos_deg(float degrees);

/// The angle from +x to the point (x, y), in [-180, 180] and within 3e-5. The origin gives 0.
[[nodiscard]] float atan2_deg(float y, float x);

/// The angle a share `t` of the way from one to another, the short way round.
[[nodiscard]] inline float mix_degrees(float from, float to, float t) {
    return from + wrap_degrees(to - from) * t;
}

/// `degrees` turned towards `target` the short way round, by at most `step`.
[[nodiscard]] float turn_towards(float degrees, float target, float step);

} // namespace halfspace
