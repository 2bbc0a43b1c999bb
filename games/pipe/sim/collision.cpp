#include "pipe/sim/collision.hpp"

#include "math/trig.hpp"

#include <algorithm>

namespace halfspace::pipe {
namespace {

// A piston that is down still shows: this many units, or this share if it will be in the way.
constexpr float piston_stub = 0.08F;
constexpr float piston_warning = 0.3F;
// A sliding hazard is in its place this many seconds before the craft.
constexpr float slide_lead = 0.6F;
// The longest step of a sweep, in units.
constexpr float sweep_step = 0.25F;

// From a point to a box, given how far outside each pair of faces it is.
float beyond(Vec3 excess) {
    return length(clamp(excess, {}, {1e6F, 1e6F, 1e6F}));
}

} // namespace

Stance stance(const Thing& thing, const Kind& kind, float ahead) {
    const float seconds = ahead / thing.pace;
    const float amount = thing.mirrored ? -kind.amount : kind.amount;
    const float phase = 360 * seconds / kind.period;
    switch (kind.motion) {
    case Motion::turn:
        return {thing.angle - amount * seconds, thing.height};
    case Motion::sway:
        return {thing.angle - amount * sin_deg(phase), thing.height};
    case Motion::slide:
        return {thing.angle - amount * smooth_step((seconds - slide_lead) / kind.period),
                thing.height};
    case Motion::rise:
    case Motion::sink: {
        // It rests at each end for most of its period, and strikes quickly in between.
        const bool rises = kind.motion == Motion::rise;
        const float stroke = cos_deg(phase) * (rises ? 1.5F : -1.5F);
        const float lowest = rises ? piston_warning * thing.height : piston_stub;
        return {thing.angle, mix(lowest, thing.height, smooth_step(0.5F + stroke))};
    }
    case Motion::still:
        break;
    }
    return {thing.angle, thing.height};
}

float distance_to(const Kind& kind, float height, Vec3 point) {
    const float radius = kind.width / 2;
    if (kind.form == Form::cube || kind.form == Form::pad) {
        return beyond(
            {std::abs(point.x) - radius, point.y - height, std::abs(point.z) - kind.depth / 2});
    }
    const float from_axis = length({point.x, 0, point.z});
    if (kind.form != Form::cone) {
        return beyond({from_axis - radius, point.y - height, 0});
    }
    // In the plane through the axis, the cone's side runs from its tip to its rim.
    const Vec3 side{radius, -height, 0};
    const Vec3 from_tip{from_axis, point.y - height, 0};
    if (cross(side, from_tip).z <= 0) {
        return 0;
    }
    return length(from_tip - side * clamp(dot(from_tip, side) / dot(side, side), 0, 1));
}

float jump_height(const Craft& craft, const CraftRules& rules) {
    const float t = to_float(craft.air) / to_float(rules.jump_ticks);
    return 4 * rules.jump_height * t * (1 - t);
}

float craft_reach(const CraftRules& rules) {
    float reach = 0;
    for (const Vec3 ball : rules.balls) {
        reach = std::max(reach, std::abs(ball.z));
    }
    return reach + rules.ball_radius;
}

Approach sweep(const Craft& from, const Craft& to, const Thing& thing, const Track& track,
               const Rules& rules) {
    const Kind& kind = rules.patterns.kinds[thing.kind];
    const Section& section = rules.zones[thing.zone].section;
    const float travel = to_units(to.distance - from.distance);
    const float turn = wrap_degrees(to.angle - from.angle);
    const float start = to_units(thing.distance - from.distance);
    const int steps = 1 + floor_to_int(travel / sweep_step);
    // The wall is shorter than the axis on the inside of a bend, and longer on the outside.
    const Vec3 curve = track.segment_at(ring_at(from.distance)).bend(1).rotation.forward;
    Approach nearest{.room = 1e6F};
    for (int step = 1; step <= steps && nearest.room > 0; ++step) {
        const float t = to_float(step) / to_float(steps);
        const float ahead = start - travel * t;
        const Stance now = stance(thing, kind, ahead);
        const Pose place = section.seat(now.angle);
        const Pose craft = section.seat(from.angle + turn * t);
        const Vec3 lift{0, mix(jump_height(from, rules.craft), jump_height(to, rules.craft), t),
                        -ahead * (1 - dot(curve, craft.position))};
        float room = 1e6F;
        for (const Vec3 ball : rules.craft.balls) {
            const Vec3 point = place.rotation.undo(craft * (ball + lift) - place.position);
            // What is below a thing's foot is round the back of the pipe.
            if (point.y > -1) {
                room =
                    std::min(room, distance_to(kind, now.height, point) - rules.craft.ball_radius);
            }
        }
        nearest = room < nearest.room ? Approach{room, t} : nearest;
        // Nothing moves fast enough to close so wide a gap within a tick.
        if (room > travel + 6) {
            break;
        }
    }
    return nearest;
}

} // namespace halfspace::pipe
