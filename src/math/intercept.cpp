#include "math/intercept.hpp"

#include <cmath>

namespace halfspace {

std::optional<Intercept> intercept(Vec3 offset, Vec3 velocity, float speed) {
    // |offset + velocity t| = speed t, squared, is a t^2 + 2 b t + c = 0.
    const float a = dot(velocity, velocity) - speed * speed;
    const float b = dot(offset, velocity);
    const float c = dot(offset, offset);
    if (c == 0) {
        return Intercept{};
    }
    const float discriminant = b * b - a * c;
    if (!(speed > 0 && discriminant >= 0)) {
        return std::nullopt;
    }
    // This form of the root is the earliest positive one whatever the sign of a, and needs no
    // special case for equal speeds, where a is 0 and the usual form divides by it.
    const float divisor = std::sqrt(discriminant) - b;
    if (!(divisor > c * 1e-9F)) {
        return std::nullopt;
    }
    const float time = c / divisor;
    return Intercept{time, normalized(offset + velocity * time)};
}

} // namespace halfspace
