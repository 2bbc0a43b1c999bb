#include "math/trig.hpp"

#include "math/vec.hpp"

#include <cmath>

namespace halfspace {
namespace {

constexpr float radians_per_degree = pi / 180;

// Taylor series, which are ample within 45 degrees of zero.
float sine_series(float x) {
    const float xx = x * x;
    return x + x * xx * (-1.F / 6 + xx * (1.F / 120 + xx * (-1.F / 5040 + xx / 362880)));
}

float cosine_series(float x) {
    const float xx = x * x;
    return 1 + xx * (-1.F / 2 + xx * (1.F / 24 + xx * (-1.F / 720 + xx / 40320)));
}

// The sine of `degrees` plus some right angles.
float sine(float degrees, int right_angles) {
    const float wrapped = wrap_degrees(degrees);
    const int nearest = round_to_int(wrapped / 90);
    const float x = (wrapped - 90 * to_float(nearest)) * radians_per_degree;
    const unsigned quadrant = static_cast<unsigned>(nearest + right_angles) % 4;
    const float size = quadrant % 2 == 0 ? sine_series(x) : cosine_series(x);
    return quadrant < 2 ? size : 0 - size;
}

// Most angles are small, and need no reducing to come to the same bits.
bool is_small(float degrees) {
    return std::abs(degrees) < 44;
}

// The arctangent of a ratio in [0, 1].
float arctangent(float ratio) {
    // Past tan 22.5 the series is slow, so measure from 45 degrees instead.
    const bool from_diagonal = ratio > 0.41421356F;
    const float x = from_diagonal ? (ratio - 1) / (ratio + 1) : ratio;
    const float xx = x * x;
    const float tail = 1.F / 9 - xx * (1.F / 11 - xx * (1.F / 13 - xx * (1.F / 15)));
    const float sum = 1 - xx * (1.F / 3 - xx * (1.F / 5 - xx * (1.F / 7 - xx * tail)));
    return (from_diagonal ? 45.F : 0.F) + x * sum / radians_per_degree;
}

} // namespace

float wrap_degrees(float degrees) {
    if (std::abs(degrees) < 179) {
        return degrees;
    }
    return clamp(degrees - 360 * std::floor(degrees / 360 + 0.5F), -180, 180);
}

float sin_deg(float degrees) {
    return is_small(degrees) ? sine_series(degrees * radians_per_degree) : sine(degrees, 0);
}

float cos_deg(float degrees) {
    return is_small(degrees) ? cosine_series(degrees * radians_per_degree) : sine(degrees, 1);
}

float atan2_deg(float y, float x) {
    const float across = std::abs(x);
    const float up = std::abs(y);
    if (across == 0 && up == 0) {
        return 0;
    }
    const float acute = up <= across ? arctangent(up / across) : 90 - arctangent(across / up);
    const float angle = x < 0 ? 180 - acute : acute;
    return y < 0 ? -angle : angle;
}

float turn_towards(float degrees, float target, float step) {
    return wrap_degrees(degrees + clamp(wrap_degrees(target - degrees), -step, step));
}

} // namespace halfspace
