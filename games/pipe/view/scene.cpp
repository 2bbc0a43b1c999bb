// Pipe's cameras and sky, and the order in which a frame is put together.
#include "pipe/view/frame.hpp"

#include "math/trig.hpp"
#include "pipe/sim/collision.hpp"
#include "pipe/sim/pursuer.hpp"

#include <algorithm>

namespace halfspace::pipe {
namespace {

// The haze takes the next zone's colour over this many units before it.
constexpr float haze_change = 150;

// In units: how far ahead the camera aims, and how far it backs away from a wreck.
constexpr float aim_ahead = 22;
constexpr float wreck_retreat = 5;

// The camera turns into a bend later than the pipe does, so the far end swings across the picture.
// This moves its aim by at most so many units, which keeps the craft in a square picture.
constexpr float widest_swing = 3.2F;

// Units by which the eye is higher in a trough, so that it sees the land.
constexpr float trough_lift = 0.9F;

// The old tune fades for this many ticks before a new one starts.
constexpr std::uint32_t tune_fade = 24;

Camera rig_camera(const Rig& rig, bool rolls, const Frame& frame) {
    const Rules& rules = frame.rules;
    const Tube& tube = frame.tube;
    const Craft& craft = frame.world.craft;
    const float out = tube.outsideness(craft.distance);
    const float pace = haste(frame.world, rules);
    const float wreck = 1 - 1 / (1 + to_float(craft.wrecked) / 14);
    const float angle = craft.angle - craft.spin * (1 - 2 * out) * rig.lag;
    const Vec3 foot = tube.seat(craft.distance, angle).position;
    const Vec3 up = tube.bearing(craft.distance, angle).up;
    const float trough = std::min((180 - tube.shape(craft.distance).lip) / 60, 1.F);
    const float hop = 0.35F * jump_height(craft, rules.craft);
    // It closes in as the view widens, so that the craft stays about the same size.
    const float behind = mix(rig.inside.behind, rig.outside.behind, out) * (1 - 0.16F * pace) +
                         wreck_retreat * wreck;
    const Vec3 eye = tube.slice(craft.distance - to_distance(behind)) *
                     (foot + up * (mix(rig.inside.height, rig.outside.height, out) + hop +
                                   trough_lift * trough));
    const Vec3 target = tube.slice(craft.distance + to_distance(aim_ahead)) *
                        (foot + up * (mix(rig.inside.aim, rig.outside.aim, out) + hop));
    // A wall that turns does so in front of a steady camera.
    const Vec3 level = -outward(frame.world.bearing.roll * (1 - trough));
    const Pose here = tube.slice(craft.distance);
    const Vec3 top = here.rotation * (rolls ? up : level);
    const Vec3 aside = normalized(cross(top, target - eye));
    const Vec3 bend = tube.slice(craft.distance + to_distance(2 * aim_ahead)).position -
                      here * Vec3{0, 0, 2 * aim_ahead};
    const float swing = clamp(rig.swing * dot(bend, aside), -widest_swing, widest_swing);
    const Attitude attitude = attitude_of({.up = top, .forward = target - aside * swing - eye});
    Camera camera =
        camera_at(eye, attitude, mix(rig.field_of_view.x, rig.field_of_view.y, pace), aim_ahead);
    camera.reach = 250;
    return fitted(camera, frame.list.aspect());
}

// Nothing past a fork is seen until a side has been taken.
bool fork_ahead(const Frame& frame) {
    return frame.rules.forks && frame.world.track.legs[1].side_taken == 0;
}

// The position in Track::legs of one that is in sight and open to the sky.
std::optional<std::size_t> open_leg(const Frame& frame) {
    const auto& legs = frame.world.track.legs;
    for (std::size_t leg = 0; leg < (fork_ahead(frame) ? 2 : 3); ++leg) {
        const bool open = frame.outside(leg) || frame.rules.zone(legs[leg].level).trough() ||
                          (leg == 1 && frame.blown > 0);
        if (open && legs[leg].first_ring < frame.tube.last_ring() &&
            frame.tube.wall_end(leg) > frame.tube.first_ring()) {
            return leg;
        }
    }
    return std::nullopt;
}

// From outside, the pipe grows on from the end of a branch as soon as that has been taken.
float horizon(const Frame& frame) {
    const Leg& leg = frame.world.track.legs[1];
    if (!frame.rules.forks || !frame.outside(1)) {
        return fog_end;
    }
    const float past_fork = std::max(-frame.tube.ahead(leg.fork_ring() * ring_span), 0.F);
    return std::min(frame.tube.ahead(leg.end() * ring_span) + 20 + 6 * past_fork, fog_end);
}

float pulse(const Frame& frame) {
    if (frame.view.reduce_flashing || frame.world.craft.wrecked > 0) {
        return 0.3F;
    }
    const std::uint32_t changed = frame.world.stats.tune_changed;
    const std::uint32_t played = frame.world.ticks + 3600 - changed - (changed > 0 ? tune_fade : 0);
    // A minute holds a whole number of beats.
    const auto tempo = static_cast<std::uint32_t>(frame.decor(1).tempo);
    const float left = 1 - to_float(played % 3600 * tempo % 3600) / 3600;
    return left * left;
}

// In a dark zone, the haze closes in to the reach of the lamp.
Fog fog(const Frame& frame) {
    const World& world = frame.world;
    const Leg& leg = world.track.legs[1];
    const float to_next = frame.tube.ahead(leg.end() * ring_span);
    Fog plain = frame.fog;
    plain.color = mix_colors(frame.decor(2).haze, frame.decor(1).haze, to_next / haze_change);
    const float reach =
        frame.rules.zone(leg.level).lamp * frame.rules.speed(leg.level, world.difficulty);
    return reach > 0 ? mix(plain, {plain.color, 0.5F * reach, 0.5F * reach},
                           leg.strength(world.craft.distance + 60'000))
                     : plain;
}

// From inside, a ring shows only through all those before it. This is the first that cannot.
int first_hidden_ring(const Frame& frame) {
    const Tube& tube = frame.tube;
    Vec2 low{-1e6F, -1e6F};
    Vec2 high{1e6F, 1e6F};
    for (int ring = tube.first_ring() + rings_behind + 5; ring < tube.last_ring(); ring += 2) {
        if (frame.rules.forks && ring > frame.world.track.legs[1].fork_ring()) {
            break;
        }
        Vec2 least{1e6F, 1e6F};
        Vec2 most{-1e6F, -1e6F};
        for (const Vec3 corner : tube.corners(frame.world.track.leg_at(ring), ring)) {
            const std::optional<Vec2> dot = frame.list.project(corner);
            if (!dot) {
                return tube.last_ring();
            }
            least = {std::min(least.x, dot->x), std::min(least.y, dot->y)};
            most = {std::max(most.x, dot->x), std::max(most.y, dot->y)};
        }
        low = {std::max(low.x, least.x), std::max(low.y, least.y)};
        high = {std::min(high.x, most.x), std::min(high.y, most.y)};
        if (low.x > high.x || low.y > high.y) {
            return ring;
        }
    }
    return tube.last_ring();
}

void draw_backdrop(const Frame& frame, const Camera& camera, std::optional<std::size_t> open) {
    DrawList& list = frame.list;
    if (const std::optional<Landscape>& land = frame.decor(open.value_or(1)).land; open && land) {
        Pose slice = frame.tube.slice(frame.world.craft.distance);
        // A whole pipe has no bottom, so the land lies under the camera and the pipe turns over it.
        if (!frame.rules.zone(frame.world.track.legs[*open].level).trough()) {
            slice.rotation = axes_along(slice.rotation.forward, list.facing().up);
        }
        land->draw(list, camera, slice, frame.world.bearing);
        return;
    }
    if (!frame.open || !frame.art.sky) {
        list.rect({0, 0, list.width() + 1, list.height() + 1}, frame.fog.color, Layer::distant);
        return;
    }
    // The sky is fixed to the pipe's own axes, which the craft goes round.
    const Rotation axes = frame.tube.slice(frame.world.craft.distance).rotation;
    const Vec3 up = list.facing().undo(axes.up);
    const Vec3 gaze = axes.undo(list.facing().forward);
    const Vec2 turned = frame.world.lean + Vec2{gaze.x, gaze.y};
    frame.art.sky->draw_rolled(list, turned * 0.6F, atan2_deg(-up.x, up.y));
}

} // namespace

void draw_frame(const KitFrame<World, Rules, Art>& kit) {
    Frame frame{kit};
    const Tube& tube = frame.tube;
    const Camera camera = frame.camera(std::array{rig_camera(frame.art.rigs[0], true, frame),
                                                  rig_camera(frame.art.rigs[1], false, frame)});
    frame.list.look(camera);
    if (const Pursuer& pursuer = frame.world.pursuer;
        in_ending(frame.world, frame.rules) && pursuer.phase == Pursuer::Phase::beaten) {
        frame.blown = std::min(to_float(pursuer.age + 1) / 50, 1.F);
    }
    const std::optional<std::size_t> open = open_leg(frame);
    frame.open = open.has_value();
    frame.fog = fog(frame);
    frame.pulse = pulse(frame);
    frame.horizon = horizon(frame);
    frame.last_ring = frame.open ? tube.last_ring() : first_hidden_ring(frame);
    draw_backdrop(frame, camera, open);
    draw_wall(frame);
    draw_things(frame);
    draw_pursuer(frame);
    draw_riders(frame);
    frame.draw_effects();
    if (frame.view.hud) {
        draw_hud(frame);
    }
}

} // namespace halfspace::pipe
