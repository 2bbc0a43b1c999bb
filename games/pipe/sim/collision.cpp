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

// A craft that is this many units off the wall clears a hole.
constexpr float hole_clearance = 0.25F;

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
    if (kind.boxy()) {
        return beyond(
            {std::abs(point.x) - radius, point.y - height, std::abs(point.z) - kind.depth / 2});
    }
    if (kind.form == Form::mine) {
        return length(point - Vec3{0, height - radius, 0}) - radius;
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

bool is_low(const Kind& kind, float height, const CraftRules& rules) {
    return kind.form == Form::hole || height < 0.6F * rules.jump_height;
}

Footprint footprint(const Thing& thing, const Rules& rules, float girth) {
    const Kind& kind = rules.patterns.kinds[thing.kind];
    const Section& section = rules.zones[thing.zone].section;
    const Pose seat = section.seat(thing.angle, girth);
    float half_span = 0;
    for (const Vec3 ball : rules.craft.balls) {
        half_span = std::max(half_span, std::abs(ball.x) + rules.craft.ball_radius);
    }
    // A craft falls into a hole by its middle, and hits all else by its wings, above the wall.
    const bool hole = kind.form == Form::hole;
    const float radius = length(seat.position) - (section.outside || hole ? 0 : 0.6F);
    Footprint print{.beside = (kind.depth / 2 + craft_reach(rules.craft)) / kind.closing};
    print.half = (kind.width / 2 + (hole ? 0 : half_span)) * (180 / pi) / radius +
                 std::abs(stance(thing, kind, print.beside).angle - thing.angle);
    const float across = -2 * dot(seat.position, seat.rotation.up);
    if (!section.outside && thing.height > across - 2) {
        const Vec3 end = seat * Vec3{0, across, 0};
        print.far_end = atan2_deg(-end.x, -end.y);
    }
    return print;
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
    const float girth = shape_at(track, rules, from.distance).girth;
    Approach nearest{.room = 1e6F};
    for (int step = 1; step <= steps && nearest.room > 0; ++step) {
        const float t = to_float(step) / to_float(steps);
        const float ahead = start - travel * t;
        const Stance now = stance(thing, kind, ahead);
        const Pose place = section.seat(now.angle, girth);
        const Pose craft = section.seat(from.angle + turn * t, girth);
        const Vec3 lift{0, mix(jump_height(from, rules.craft), jump_height(to, rules.craft), t),
                        -ahead * kind.closing * (1 - dot(curve, craft.position))};
        float room = 1e6F;
        if (kind.form == Form::hole) {
            const float aside = wrap_degrees(now.angle - from.angle - turn * t) * (pi / 180);
            room = std::max({std::abs(aside) * length(place.position) - kind.width / 2,
                             std::abs(ahead) - kind.depth / 2, lift.y - hole_clearance});
        }
        for (const Vec3 ball : rules.craft.balls) {
            const Vec3 point = place.rotation.undo(craft * (ball + lift) - place.position);
            // What is below a thing's foot is round the back of the pipe.
            if (point.y > -1 && kind.form != Form::hole) {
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
