// Comparing vectors in tests.
#pragma once

#include "math/vec.hpp"
#include "support/catch.hpp"

namespace halfspace {

/// Whether two points are within `tolerance`. If not, the failed check shows the first.
inline bool near(Vec3 found, Vec3 expected, float tolerance = 1e-4F) {
    if (length(found - expected) <= tolerance) {
        return true;
    }
    UNSCOPED_INFO("found " << found.x << ", " << found.y << ", " << found.z);
    return false;
}

} // namespace halfspace
