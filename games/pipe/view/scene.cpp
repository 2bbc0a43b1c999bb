// Pipe's cameras and sky, and the order in which a frame is put together.
#include "pipe/view/frame.hpp"

#include "math/trig.hpp"
#include "pipe/sim/collision.hpp"

#include <algorithm>

namespace halfspace::pipe {
namespace {

// The haze takes the next zone's colour over this many units before it.
constexpr float haze_change = 150;

// In units: how far ahead the camera aims, and how far it backs away from a wreck.
constexpr float aim_ahead = 22;
constexpr float wreck_retreat = 5;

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
    const float hop = 0.35F * jump_height(craft, rules.craft);
    // It closes in as the view widens, so that the craft stays about the same size.
    const float behind = mix(rig.inside.behind, rig.outside.behind, out) * (1 - 0.16F * pace) +
                         wreck_retreat * wreck;
    const Vec3 eye = tube.slice(craft.distance - to_distance(behind)) *
                     (foot + up * (mix(rig.inside.height, rig.outside.height, out) + hop));
    const Vec3 target = tube.slice(craft.distance + to_distance(aim_ahead)) *
                        (foot + up * (mix(rig.inside.aim, rig.outside.aim, out) + hop));
    const Vec3 top = tube.slice(craft.distance).rotation * (rolls ? up : skyward);
    const Attitude attitude = attitude_of({.up = top, .forward = target - eye});
    Camera camera =
        camera_at(eye, attitude, mix(rig.field_of_view.x, rig.field_of_view.y, pace), aim_ahead);
    camera.reach = 250;
    return camera;
}

bool sky_shows(const Frame& frame) {
    const auto& legs = frame.world.track.legs;
    for (std::size_t leg = 0; leg < legs.size(); ++leg) {
        if (frame.outside(leg) && legs[leg].first_ring < frame.tube.last_ring() &&
            frame.tube.wall_end(leg) > frame.tube.first_ring()) {
            return true;
        }
    }
    return false;
}

// From inside, a ring shows only through all those before it. This is the first that cannot.
int first_hidden_ring(const Frame& frame) {
    const Tube& tube = frame.tube;
    Vec2 low{-1e6F, -1e6F};
    Vec2 high{1e6F, 1e6F};
    for (int ring = tube.first_ring() + rings_behind + 5; ring < tube.last_ring(); ring += 2) {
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

void draw_backdrop(const Frame& frame) {
    DrawList& list = frame.list;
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
    frame.list.look(frame.camera(std::array{rig_camera(frame.art.rigs[0], true, frame),
                                            rig_camera(frame.art.rigs[1], false, frame)}));
    const float to_next = tube.ahead(frame.world.track.legs[2].first_ring * ring_span);
    frame.fog.color = mix_colors(frame.decor(2).haze, frame.decor(1).haze, to_next / haze_change);
    frame.open = sky_shows(frame);
    frame.last_ring = frame.open ? tube.last_ring() : first_hidden_ring(frame);
    draw_backdrop(frame);
    draw_wall(frame);
    draw_things(frame);
    draw_riders(frame);
    frame.draw_effects();
    if (frame.view.hud) {
        draw_hud(frame);
    }
}

} // namespace halfspace::pipe
