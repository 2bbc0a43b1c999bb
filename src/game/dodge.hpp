// Two sums for an autopilot that moves from side to side while things fall on it: how near a threat
// would come, and which of a row of places costs least.
//
//     const float goal = cheapest(-edge, edge, 6, [&](float x) {
//         return 1000 * peril(bomb, ship.position, x, speed, radius) + std::abs(x - prey);
//     });
#pragma once

#include "world/body.hpp"

#include <algorithm>

namespace halfspace {

/// How badly a body that falls along +z would hit a ball of `radius` that sets off from `from` for
/// x = `goal` at `speed`, within a second. It is 0 for a miss, and more the deeper and sooner it
/// hits. What drifts at under 25 units a second is no threat.
[[nodiscard]] inline float peril(const Body& threat, Vec3 from, float goal, float speed,
                                 float radius) {
    const float reach = threat.shape.radius + radius;
    const float falling = threat.velocity.z + threat.acceleration.z * 0.3F;
    const float ahead = from.z - threat.position.z;
    if (falling < 25 || ahead > falling || ahead < -reach) {
        return 0;
    }
    float total = 0;
    // At five moments, from when it first could touch until it has passed.
    for (const float part : {-1.F, -0.5F, 0.F, 0.5F, 1.F}) {
        const float time = std::max((ahead + part * reach) / falling, 0.F);
        const Vec3 there =
            threat.position + (threat.velocity + threat.acceleration * (time / 2)) * time;
        const float gap =
            length(there - Vec3{approach(from.x, goal, speed * time), from.y, from.z});
        total += gap < reach ? (reach - gap + 2) * (3 - std::min(time, 2.F)) / 5 : 0;
    }
    return total;
}

/// Of the places from `low` to `high`, `step` apart, the first for which `cost(place)` is least.
template <class Cost>
[[nodiscard]] float cheapest(float low, float high, float step, Cost cost) {
    float best = low;
    float lowest = cost(low);
    for (int index = 1; to_float(index) * step <= high - low; ++index) {
        const float place = low + to_float(index) * step;
        if (const float value = cost(place); value < lowest) {
            best = place;
            lowest = value;
        }
    }
    return best;
}

} // namespace halfspace
