// Drawing between two ticks, for a display that is faster than 60 Hz. A copy of the world is taken
// part of the way back to how it was a tick ago, drawn, and thrown away, so no run can change.
// Whatever has jumped further than it could have moved stays where it is now: a teleport or a cut
// is never smeared across the way between.
#pragma once

#include "math/trig.hpp"
#include "world/objects.hpp"

namespace halfspace {

/// Each function takes `now` back towards `before`.
struct Tween {
    /// The share of a tick to go back by, from 0 to 1.
    float lag = 0;

    /// A greater turn in one tick is a cut.
    static constexpr float most_degrees = 30;

    /// A number or a place that changes by at most `most` in a tick.
    void slide(float& now, float before, float most) const {
        now = std::abs(now - before) <= most ? mix(now, before, lag) : now;
    }
    void slide(Vec3& now, Vec3 before, float most) const {
        now = length(now - before) <= most ? mix(now, before, lag) : now;
    }

    /// An angle in degrees, the short way round.
    void turn(float& now, float before) const {
        slide(now, now + wrap_degrees(before - now), most_degrees);
    }

    void turn(Attitude& now, const Attitude& before) const {
        if (is_near(rotation(now), rotation(before))) {
            turn(now.yaw, before.yaw);
            turn(now.pitch, before.pitch);
            turn(now.roll, before.roll);
        }
    }

    void turn(Rotation& now, const Rotation& before) const {
        if (is_near(now, before)) {
            now = axes_along(mix(now.forward, before.forward, lag), mix(now.up, before.up, lag));
        }
    }

    /// Every body of an object list. One has teleported if it has come further than its velocity
    /// and its own width allow.
    template <std::size_t capacity, class... Kinds>
    void bodies(Objects<capacity, Kinds...>& now, const Objects<capacity, Kinds...>& before) const {
        for (auto& slot : now.slots) {
            Body& body = slot.body;
            if (const Body* const earlier = slot.alive() ? before.body(body.self) : nullptr) {
                const float speed = std::max(length(body.velocity), length(earlier->velocity));
                const float width = 2 * (length(body.shape.half) + body.shape.radius);
                slide(body.position, earlier->position, 2 * speed * tick_seconds + width);
                turn(body.attitude, earlier->attitude);
            }
        }
    }

private:
    [[nodiscard]] static bool is_near(const Rotation& a, const Rotation& b) {
        return std::min(dot(a.forward, b.forward), dot(a.up, b.up)) >= cos_deg(most_degrees);
    }
};

} // namespace halfspace
