#include "fortress/cameras.hpp"

#include "math/trig.hpp"

#include <algorithm>

namespace halfspace::fortress {
namespace {

constexpr float reach = 600;
// From a follower's eye to its focus: about where the ship is from behind.
constexpr float focus_distance = 45;

// The isometric camera draws back for the boss, and takes this many ticks about it.
constexpr float boss_zoom = 1.14F;
constexpr float zoom_ticks = 100;

float boss_share(const World& world) {
    if (world.tally.ticks > 0) {
        return clamp(1 - to_float(world.tally.ticks) / zoom_ticks, 0, 1);
    }
    return world.boss ? clamp(to_float(world.ticks - world.stage_began) / zoom_ticks, 0, 1) : 0;
}

} // namespace

Cameras::Follower Cameras::read_follower(const Toml& table) {
    return {.eye = table["eye"].vec3(-200, 200),
            .follow = table["follow"].vec2(0, 1),
            .pitch = -table["pitch"].number(-45, 45),
            .lean = table["lean"].number(0, 1),
            .field_of_view = table["field_of_view"].number(20, 110)};
}

Cameras::Cameras(const Toml& file)
    : attitude_{file["iso"]["yaw"].number(0, 90), -file["iso"]["pitch"].number(10, 90)},
      size_(file["iso"]["size"].vec2(20, 400)), anchor_(file["iso"]["anchor"].vec2(0, 1)),
      chase_(read_follower(file["chase"])), cockpit_(read_follower(file["cockpit"])) {}

Camera Cameras::follow(const Follower& follower, const Body& ship, const Rules& rules,
                       float aspect) {
    const Vec3 rail{0, rules.flight.rail_height, ship.position.z};
    const Vec3 offset = scaled(ship.position - rail, {follower.follow.x, follower.follow.y, 0});
    const Attitude attitude{ship.attitude.yaw * follower.lean,
                            ship.attitude.pitch * follower.lean + follower.pitch,
                            ship.attitude.roll * follower.lean};
    // A picture narrower than 4:3 shows more height, not less width.
    const float half = follower.field_of_view / 2;
    const float widening = clamp(4 / (3 * aspect), 1, 3);
    Camera camera =
        camera_at(rail + offset + follower.eye, attitude,
                  2 * atan2_deg(sin_deg(half) * widening, cos_deg(half)), focus_distance);
    camera.reach = reach;
    return camera;
}

std::array<Camera, camera_names.size()> Cameras::all(const World& world, const Rules& rules,
                                                     float aspect) const {
    const Body& ship = world.ship_body();
    const Rotation axes = rotation(attitude_);
    const float height = std::max(size_.y, size_.x / aspect) * mix(1, boss_zoom, boss_share(world));
    const Camera iso{.focus = Vec3{0, 0, ship.position.z} +
                              axes.left * ((anchor_.x - 0.5F) * height * aspect) +
                              axes.up * ((anchor_.y - 0.5F) * height),
                     .attitude = attitude_,
                     .height = height,
                     .reach = reach};
    const Camera chase = follow(chase_, ship, rules, aspect);
    return {iso, chase,
            mix(chase, follow(cockpit_, ship, rules, aspect), seated(world.ship(), rules))};
}

float seated(const Ship& ship, const Rules& rules) {
    constexpr float leaving_ticks = 10;
    constexpr float returning_ticks = 30;
    if (ship.wrecked > 0) {
        return clamp(1 - to_float(ship.wrecked) / leaving_ticks, 0, 1);
    }
    return ship.shield > 0
               ? clamp(to_float(rules.crash.shield - ship.shield) / returning_ticks, 0, 1)
               : 1;
}

} // namespace halfspace::fortress
