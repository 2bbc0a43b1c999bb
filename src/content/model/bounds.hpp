// Axis-aligned bounding boxes, which grow to hold points. Models and meshes have one each, so that
// what is out of sight can be left out of a frame.
#pragma once

#include "math/vec.hpp"

#include <algorithm>

namespace halfspace {

/// A box with its edges along the axes.
struct Bounds {
    Vec3 low{};
    Vec3 high{};

    [[nodiscard]] Vec3 size() const { return high - low; }
    [[nodiscard]] Vec3 center() const { return (low + high) / 2; }

    /// Grows to hold `point`.
    void include(Vec3 point) {
        low = {std::min(low.x, point.x), std::min(low.y, point.y), std::min(low.z, point.z)};
        high = {std::max(high.x, point.x), std::max(high.y, point.y), std::max(high.z, point.z)};
    }
};

} // namespace halfspace
