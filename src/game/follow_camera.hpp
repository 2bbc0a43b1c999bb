// A camera that follows the player: it looks ahead, ignores small moves and eases after large ones.
// Keep a FollowCamera in the world, so that it rewinds with it. Call follow() once a tick, and
// return its `focus` from the game's camera_origin(); view.toml says how the camera looks at that.
#pragma once

#include "world/body.hpp"

#include <algorithm>

namespace halfspace {

/// How a camera follows.
struct Following {
    /// It aims at where the body will be in this many seconds.
    float lead = 0.3F;
    /// How far that point may stray, in units, before the camera moves.
    float slack = 0;
    /// The seconds in which it makes up about two thirds of the rest. With 0 it is never behind.
    float lag = 0.2F;
    /// How far the focus may be from the origin along each axis. At 0 or less it stays there.
    Vec3 range{1e6F, 1e6F, 1e6F};
};

struct FollowCamera {
    /// Set it to cut to another place.
    Vec3 focus{};

    /// Lets a tick pass. With no body, as between lives, it stays where it is.
    void follow(const Body* body, const Following& how = {}) {
        if (body == nullptr) {
            return;
        }
        const Vec3 range = clamp(how.range, {}, Following{}.range);
        const Vec3 aim = clamp(body->position + body->velocity * how.lead, -range, range);
        const float behind = std::max(length(aim - focus) - how.slack, 0.F);
        focus += normalized(aim - focus) * (behind * tick_seconds / (tick_seconds + how.lag));
    }
};

} // namespace halfspace
