// Leading a moving target: the way to fire so that a shot meets it. Turrets, missiles, gun sights
// and autopilots all aim by this.
#pragma once

#include "math/vec.hpp"

#include <optional>

namespace halfspace {

/// How to meet a target.
struct Intercept {
    /// Seconds until the meeting.
    float time = 0;
    /// The unit direction in which to fire; zero when the target is already at the muzzle.
    Vec3 direction{};
};

/// The earliest meeting of a straight shot at `speed` with a target that keeps its velocity, or
/// nothing when the target cannot be caught. `offset` runs from the muzzle to the target. Where
/// shots inherit the shooter's velocity, give the target's velocity relative to the shooter.
[[nodiscard]] std::optional<Intercept> intercept(Vec3 offset, Vec3 velocity, float speed);

} // namespace halfspace
