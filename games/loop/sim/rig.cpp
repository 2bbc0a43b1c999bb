// The camera's part in a run: it looks ahead, swings to the side, and keeps out of the course.
#include "loop/sim/logic.hpp"

#include "math/trig.hpp"

#include <algorithm>

namespace halfspace::loop {
namespace {

// How far ahead it looks along the road, in metres.
constexpr float bend_sight = 22;
constexpr float loop_sight = 12;
// And how far up, for a road overhead.
constexpr float roof_sight = 8;
// What a loop adds to the side view, so that all of it fits.
constexpr float loop_distance = 7;
// The furthest that it looks from the runner towards a loop's middle, in metres.
constexpr float loop_lead = 8.5F;
constexpr float loop_yaw = 14;
// Degrees that it looks down by on a planet, where the road falls away.
constexpr float planet_dip = 34;
// And what it draws back by, in metres, to see over the horizon.
constexpr float planet_distance = 11;
// At the goal it swings round by this many degrees to see the runner's face.
constexpr float goal_swing = 155;

float ease_degrees(float from, float to, float share) {
    return wrap_degrees(mix_degrees(from, to, share));
}

// Level in a loop, rolled with the runner in a corkscrew, and otherwise into the coming bend.
Attitude wanted_heading(const Runner& runner, const Road& road) {
    const Section& here = road.at(runner.spot.place);
    const Walker& body = runner.body;
    const auto lean = [&](float yaw) {
        return atan2_deg(dot(body.up, rotation({yaw}).left), body.up.y);
    };
    if (here.stunt != Stunt::none) {
        const float yaw = attitude_towards(road.sections[here.foot].pose.rotation.forward).yaw;
        if (here.stunt == Stunt::planet) {
            // It goes over with the runner, and looks down round the curve.
            const Vec3 ahead = rotation({yaw}).forward;
            return {yaw, wrap_degrees(-atan2_deg(dot(body.up, ahead), body.up.y) - planet_dip)};
        }
        return {yaw, 0, here.stunt == Stunt::corkscrew ? lean(yaw) : 0};
    }
    const Attitude along = attitude_towards(road.surface(runner.spot.place).rotation.forward);
    if (here.side_on) {
        return {along.yaw};
    }
    if (here.rolled) {
        // It leans less than a wall does, so that the wall is seen to be one.
        return {along.yaw, 0, lean(along.yaw) - 42 * sin_deg(lean(along.yaw))};
    }
    const Section& ahead = road.at(road.place_at(road.distance_at(runner.spot.place) + bend_sight));
    const float bend = attitude_towards(road.sections[ahead.foot].pose.rotation.forward).yaw;
    const float facing = attitude_towards(body.forward).yaw;
    // The road draws the view along it, unless the runner has clearly turned away.
    const float off = wrap_degrees(bend - facing);
    const float yaw = facing + off * 0.45F * clamp(2 - std::abs(off) / 45, 0, 1);
    return {yaw, along.pitch * cos_deg(along.yaw - yaw) * 0.7F, clamp(lean(yaw) * 0.5F, -35, 35)};
}

bool is_clear(const Bvh& ground, Vec3 point) {
    const auto above = ground.cast({point, {0, 1, 0}, 600});
    const bool inside = above && above->normal.y > 0;
    return !inside && !ground.nearest(point, eye_clearance);
}

// How far the eye must come down to see under what is above the runner, or above and beside a jump.
float height_over_roof(const Bvh& ground, const Walker& body, Vec3 eye) {
    float most = 0;
    for (const float aside : {0.F, -2.5F, 2.5F}) {
        const auto roof =
            aside == 0 || !body.grounded
                ? ground.cast({body.position + body.left() * aside, skyward, roof_sight})
                : std::nullopt;
        if (roof && roof->normal.y < 0) {
            most = clamp(eye.y - roof->point.y + 2 * eye_clearance, most, roof_sight);
        }
    }
    return most;
}

// The runner's centre is clear of the course, so the eye comes towards it until it is too.
void place_eye(Rig& rig, const Bvh& ground, Vec3 runner, Vec3 wanted) {
    const float distance = std::max(length(wanted - runner), 1.F);
    float room = std::min(rig.room + 0.04F, 1.F);
    // From the side, the near half of a loop may pass in front for a moment.
    if (rig.side < 0.05F) {
        if (const auto hit = ground.cast({runner, normalized(wanted - runner), distance * room})) {
            room = std::max(hit->distance / distance, rig.room - 0.08F);
        }
    }
    while (room > 0 && !is_clear(ground, mix(runner, wanted, room))) {
        room -= 0.25F / std::min(distance, 100.F);
    }
    rig.room = std::max(room, 0.F);
    rig.eye = mix(runner, wanted, rig.room);
}

} // namespace

void move_rig(World& world, const Rules& rules, float ease) {
    const Course& course = rules.course(world);
    const Runner& runner = world.runner;
    const Road& road = course.roads[runner.spot.road];
    const Section& here = road.at(runner.spot.place);
    const Vec3 position = runner.body.position;
    const bool finished = world.race.phase == Phase::finished;
    Rig& rig = world.rig;

    const Attitude heading = wanted_heading(runner, road);
    rig.heading = {ease_degrees(rig.heading.yaw, heading.yaw, std::min(ease * 1.3F, 1.F)),
                   ease_degrees(rig.heading.pitch, heading.pitch, ease),
                   ease_degrees(rig.heading.roll, heading.roll, std::min(ease * 2, 1.F))};
    const Section& soon = road.at(road.place_at(road.distance_at(runner.spot.place) + loop_sight));
    const bool looping = here.stunt == Stunt::loop;
    rig.side = approach(rig.side, to_float(here.side_on && !finished), ease * ease * 2.4F);
    rig.wide = mix(rig.wide, to_float(looping || soon.stunt == Stunt::loop), ease * 0.6F);
    rig.orbit = mix(rig.orbit, to_float(here.stunt == Stunt::planet), ease * 0.5F);
    const float speed = length(scaled(runner.body.velocity(), {1, to_float(looping), 1}));
    rig.rush = mix(rig.rush, clamp(speed / rules.things.boost, 0, 1), ease * 0.7F);

    const float side = smooth_step(rig.side);
    const auto framed = [&](float Framing::* part) {
        return mix(rules.chase.*part, rules.side.*part, side);
    };
    const Rotation axes = rotation(rig.heading);
    const float most = rules.run.top_speed * 1.2F;
    const float ahead = clamp(dot(runner.body.velocity(), axes.forward), -most, most);
    Vec3 lead = axes.forward * (ahead * framed(&Framing::lead));
    if (looping) {
        const Vec3 inward = here.hub - position;
        lead = inward * std::min(0.7F, loop_lead / std::max(length(inward), 1.F)) -
               axes.up * framed(&Framing::height);
    } else if (!runner.body.grounded && runner.act != Act::flung) {
        // It rises less than a jump does, so that the landing stays in sight.
        const float height = position.y - rules.shape.ride - road.spline.at(runner.spot.place).y;
        lead.y -= clamp(height * 0.45F, 0, 2.6F);
    }
    rig.lead = mix(rig.lead, lead, std::min(ease * (looping ? 1.6F : 1.3F), 1.F));

    const float swing = finished ? smooth_step(to_float(world.race.phase_ticks) / 80) : 0;
    // From the side, a ceiling is seen from below.
    const float upright = here.rolled ? mix(1, runner.shown.up.y, side) : 1;
    const Attitude view{framed(&Framing::yaw) + loop_yaw * rig.wide * side + goal_swing * swing,
                        framed(&Framing::pitch) * upright * (1 - 0.6F * std::max(rig.wide, swing))};
    // After the last goal it draws back, as the runner must fit beside the results.
    const float closing = is_last_course(world, rules) ? 0.15F : -0.3F;
    // A wider lens shrinks the runner, so the chase closes in as it widens.
    const float distance = (framed(&Framing::distance) + rig.wide * loop_distance * side +
                            rig.orbit * planet_distance) *
                               (1 + closing * swing) -
                           1.5F * rig.rush * (1 - side);
    rig.focus = position + rig.lead +
                axes.up * (framed(&Framing::height) * upright * (1 - 0.7F * swing)) -
                axes * rotation(view).left * (2.2F * swing);
    Vec3 eye = rig.focus - axes * rotation(view).forward * distance;
    // Under a higher road it comes down, where it would otherwise be pressed into the runner.
    const bool may_duck = rig.side < 0.5F && here.stunt == Stunt::none && !here.rolled;
    const float too_high = may_duck ? height_over_roof(rules.ground(world), runner.body, eye) : 0;
    rig.duck = approach(rig.duck, too_high, too_high > rig.duck ? 0.7F : 0.15F);
    eye.y -= rig.duck;
    rig.focus.y -= rig.duck / 2;
    // It watches a fall from above the sea.
    eye.y = std::max(eye.y, 5.F);
    place_eye(rig, rules.ground(world), position, eye);
    // An eye that has had to come close would lose the runner if it went on looking past it.
    rig.focus = mix(position, rig.focus, std::max(rig.room, 0.2F));
}

} // namespace halfspace::loop
