// Smooth curves that control points steer. A BSpline gives the point and the tangent at a place
// along it, the place nearest to a point, and pieces of equal length. Loop's roads are built on it.
#pragma once

#include "math/vec.hpp"

#include <vector>

namespace halfspace {

/// A uniform cubic B-spline. It starts on its first control point, ends on its last, and passes
/// near the others with no jump in direction or curvature. A place on it is a number from 0 to
/// end(), which is `i` beside control point `i`; one outside that range counts as the nearer end.
class BSpline {
public:
    /// With no points it stays at the origin.
    explicit BSpline(std::vector<Vec3> points = {});

    /// The last place: one less than the number of control points.
    [[nodiscard]] float end() const { return to_float(points_.size() - 1); }

    /// The point at a place.
    [[nodiscard]] Vec3 at(float place) const;

    /// How fast the point moves as the place grows.
    [[nodiscard]] Vec3 tangent(float place) const;

    /// The place nearest to `point`, looking no more than 4 either side of `guess`. Where a curve
    /// passes close to itself, the guess keeps a follower on its own stretch.
    [[nodiscard]] float nearest(Vec3 point, float guess) const;

    /// The length of the whole curve.
    [[nodiscard]] float length() const;

    /// The ends of `count` stretches of equal length, leaving out the start.
    [[nodiscard]] std::vector<Vec3> divided(int count) const;

private:
    [[nodiscard]] Vec3 control(int index) const;

    std::vector<Vec3> points_;
};

} // namespace halfspace
