// Collision between spheres and axis-aligned boxes, at rest and in motion. A Sweep is a shape's
// path through one tick, and first_touch() tells when two of them meet, so nothing fast can tunnel.
#pragma once

#include "math/vec.hpp"

#include <optional>

namespace halfspace {

/// The points within `radius` of an axis-aligned box that reaches `half` each way from the centre.
/// That one form is a sphere, a box or a point, and two of them add up to a third.
struct Shape {
    Vec3 half{};
    float radius = 0;
};

/// A ball.
[[nodiscard]] constexpr Shape sphere(float radius) {
    return {.radius = radius};
}

/// An axis-aligned box with sides of these lengths.
[[nodiscard]] constexpr Shape box(Vec3 size) {
    return {.half = size / 2};
}

/// Whether two shapes at these positions touch.
[[nodiscard]] bool overlap(const Shape& a, Vec3 a_position, const Shape& b, Vec3 b_position);

/// A shape moving in a straight line.
struct Sweep {
    Shape shape{};
    Vec3 from{};
    Vec3 to{};
};

/// The share of the way, from 0 to 1, at which two shapes that move at once first touch, or
/// nothing if they never do. Exact at edges and corners, and at any speed.
[[nodiscard]] std::optional<float> first_touch(const Sweep& a, const Sweep& b);

} // namespace halfspace
