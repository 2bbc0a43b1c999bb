#include "fortress/painter.hpp"

#include "draw/shapes.hpp"
#include "math/trig.hpp"

#include <algorithm>

namespace halfspace::fortress {
namespace {

// From behind, the ship is drawn nearer the size of what can be hit, and hides less.
constexpr float chased_scale = 0.7F;

Vec3 below(Vec3 point) {
    return {point.x, shadow_height, point.z};
}

Pose enlarged(const Pose& pose, float scale) {
    const auto& [left, up, forward] = pose.rotation;
    return {pose.position, {left * scale, up * scale, forward * scale}};
}

} // namespace

void Painter::draw(const Ship& ship, const Body& body) {
    if (ship.wrecked > 0) {
        return;
    }
    const float scale = mix(1, chased_scale, frame_.perspective);
    const Pose pose{body.position + ship_.snap, rotation(body.attitude)};
    const Pose sized = enlarged(pose, scale);
    if (ship_.presence > 0) {
        props_.ship.draw(list_, pose, {.scale = scale, .finish = {.opacity = ship_.presence}});
    }
    if (ship_.presence < 1) {
        return;
    }
    props_.ship.outline(list_, sized, ship_.dot * list_.relative_depth(pose.position));
    draw_height(props_.ship, sized, props_.shot);
    const float flicker =
        frame_.view.reduce_flashing ? 0 : sin_deg(to_float(world_.ticks % 360) * 77);
    for (const float side : {-2.1F, 2.1F}) {
        const Vec3 nozzle = sized * Vec3{side, 0.2F, -7.6F};
        if (ship.fuel > 0) {
            draw_streak(list_, Layer::glow, nozzle, nozzle - sized.rotation.forward * (5 + flicker),
                        1.6F * scale, props_.exhaust);
        }
    }
    if (ship.shield > 40 || (ship.shield > 0 && blink(frame_.view, world_.ticks, 10))) {
        draw_ring(list_, Layer::glow, pose.position, 12 * scale, 13 * scale, props_.shot);
        draw_glow(list_, pose.position, 13 * scale, with_alpha(props_.exhaust, 0.4F));
    }
}

void Painter::draw_ghost(const Marker& ghost) {
    // Close to the eye it would only be in the way.
    const float opacity = std::min({0.45F, list_.relative_depth(ghost.position) - 0.3F,
                                    frame_.distance(ghost.position).opacity});
    if (ghost.visible && opacity > 0) {
        props_.ship.draw(list_, ghost.pose(),
                         {.scale = mix(1, chased_scale, frame_.perspective),
                          .finish = {.fade = 0.5F, .tint = props_.ghost, .opacity = opacity}});
    }
}

void Painter::draw(const Shot& /*shot*/, const Body& body) {
    const Vec3 along = normalized(body.velocity);
    const Vec3 head = body.position + along * 5;
    const float length =
        std::min(12.F, 2 + 2 * to_float(std::min(body.age, body.lifetime - body.age)));
    const float width = 2 * clamp(list_.relative_depth(body.position), 0, 1);
    const Vec3 nearer = normalized(list_.sight(head)) * -0.2F;
    draw_streak(list_, Layer::solid, head, head - along * length, width, props_.shot);
    draw_streak(list_, Layer::solid, head - along + nearer, head - along * (length * 0.6F) + nearer,
                width / 2, white);
    if (frame_.perspective > 0) {
        // From behind, a streak is seen end on.
        draw_disc(list_, Layer::solid, head, 0.45F * width * frame_.perspective, props_.shot);
    }
    draw_spot(body.position, 0.7F, 3);
}

void Painter::draw(const Bolt& /*bolt*/, const Body& body) {
    if (list_.relative_depth(body.position) < 0.1F ||
        (frame_.perspective > 0.5F && body.position.z < frame_.rail - 10)) {
        return;
    }
    // Without perspective it can be drawn well in front of where it is, so that nothing hides it.
    const Vec3 nearer = normalized(list_.sight(body.position)) * -0.2F;
    const Vec3 centre = body.position + nearer * (frame_.perspective > 0 ? 0.F : 150.F);
    const auto age = static_cast<std::uint32_t>(body.age);
    const float radius = rules_.bolt.radius + (blink(frame_.view, age, 8) ? 0.8F : 0.5F);
    draw_streak(list_, Layer::solid, centre - nearer,
                centre - normalized(body.velocity) * 9 - nearer, 2.6F, props_.danger);
    draw_disc(list_, Layer::solid, centre, radius, props_.danger);
    draw_disc(list_, Layer::solid, centre + nearer, radius * 0.7F, props_.danger_light);
    draw_disc(list_, Layer::solid, centre + nearer * 2, radius * 0.35F, white);
    draw_glow(list_, centre, 5.5F, props_.danger);
    draw_spot(body.position, 1.8F, 1.8F);
}

void Painter::draw(const Target& target, const Body& body) {
    Finish finish = frame_.distance(body.position, 0.5F * frame_.perspective);
    if (!in_sight(body) || finish.opacity <= 0) {
        return;
    }
    if (target.flash > 0) {
        finish.tint = white;
        finish.fade = frame_.view.reduce_flashing ? 0.25F : 0.85F;
    }
    if (body.position.z < frame_.rail + 5 && list_.hides(body.shape, body.position)) {
        finish.opacity = 0.35F;
    }
    const TargetType& type = rules_.targets[target.type];
    const Mesh& mesh = data_.art.targets[target.type].mesh;
    const bool stands = type.role <= Role::silo;
    const Pose pose = stands ? Pose{body.position - Vec3{0, type.size.y / 2, 0},
                                    rotation({.roll = clamp(body.velocity.x, -25, 25)})}
                             : body.pose();
    std::array joints{rotation({.yaw = target.phase + 2 * to_float(body.age % 180)}), Rotation{}};
    if (type.role == Role::turret) {
        joints = {rotation({.yaw = body.attitude.yaw}), rotation({.pitch = body.attitude.pitch})};
    } else if (type.role == Role::silo) {
        const float open = target.gun.shots > 0 ? 1 : clamp(to_float(target.gun.charge) / 12, 0, 1);
        joints = {rotation({.roll = 110 * open}), rotation({.roll = -110 * open})};
    }
    mesh.draw(list_, pose, {.finish = finish, .joints = joints});
    if (finish.opacity < 1 || type.role == Role::core) {
        return;
    }
    if (type.grounded()) {
        mesh.stamp_shadow(list_, below(pose.position));
    } else {
        draw_height(mesh, pose, type.fuel > 0 ? props_.fuel : props_.danger);
    }
    draw_threat(target, body);
}

// The warning before a shot, or a missile's trail.
void Painter::draw_threat(const Target& target, const Body& body) {
    const Role role = rules_.targets[target.type].role;
    const Pose pose = body.pose();
    if (role == Role::turret) {
        draw_charge(pose * Vec3{0, 1.3F, 7.5F}, target.gun, rules_.turret.gun.warning);
    } else if (role == Role::fighter) {
        draw_charge(pose * Vec3{0, 0, 6.5F}, target.gun, rules_.fighter.gun.warning);
    } else if (role == Role::silo && target.gun.charge > 0) {
        draw_ring(list_, Layer::glow, below(body.position) + Vec3{0, 0.2F, 0}, 6.5F, 8.5F,
                  props_.danger);
        if (blink(frame_.view, world_.ticks, 12)) {
            draw_glow(list_, body.position, 12, props_.danger_light);
        }
    } else if (role == Role::missile) {
        const Vec3 back = -pose.rotation.forward;
        const Vec3 tail = body.position + back * 4;
        draw_streak(list_, Layer::solid, tail, tail + back * 7, 2.2F, props_.danger_light);
        draw_glow(list_, tail, 7, props_.danger);
        for (int puff = 1; puff <= std::min(body.age / 8, 4); ++puff) {
            const float share = (to_float(puff) + to_float(body.age % 8) / 8) / 5;
            draw_disc(list_, Layer::veil, tail + back * (3 + 17 * share), 1 + 1.5F * share,
                      with_alpha(props_.smoke, 0.9F - 0.8F * share));
        }
    }
}

void Painter::draw(const Wreck& wreck, const Body& body) {
    Finish finish = frame_.distance(body.position, frame_.perspective);
    // It is harmless, and fades before the eye runs into it.
    finish.opacity = std::min(finish.opacity, 2.5F * list_.relative_depth(body.position) - 0.6F);
    if (!in_sight(body) || finish.opacity <= 0) {
        return;
    }
    data_.art.targets[wreck.type].wreck.stamp(list_, body.position, finish);
    // Overlapping bursts, each starting again when it ends, make a steady fire.
    constexpr std::uint32_t period = 40;
    for (std::uint32_t start = 0; start < period; start += period / 2) {
        const std::uint32_t age = static_cast<std::uint32_t>(body.age) + start;
        data_.art.effects.draw(list_, Burst{.effect = data_.art.embers,
                                            .position = body.position + Vec3{0, 1.5F, 0},
                                            .seed = body.self.slot * 997U + age / period + start,
                                            .age = static_cast<std::uint16_t>(age % period + 1)});
    }
}

bool Painter::in_sight(const Body& body) const {
    const Vec3 reach = body.shape.half + Vec3{8, 8, 8};
    return list_.sees(below(body.position) - reach, body.position + reach);
}

bool Painter::over_floor(Vec3 point) const {
    return std::abs(point.x) < (lanes + 2) * cell_size / 2 &&
           data_.row(world_, row_at(point.z)).stage != Stage::space;
}

// The shadow of something too small to have a shape.
void Painter::draw_spot(Vec3 above, float half_width, float half_length) {
    const Vec3 centre = below(above);
    const Vec3 across{half_width, 0, 0};
    const Vec3 along{0, 0, half_length};
    if (over_floor(centre)) {
        list_.quad(Layer::shadow,
                   {centre + along, centre + across, centre - along, centre - across},
                   props_.shadow);
    }
}

// A flyer's shadow, or in space a ring on the beacons' plane, and dots from there up to it: seen
// from the side, height and distance look alike.
void Painter::draw_height(const Mesh& mesh, const Pose& pose, Color color) {
    const Vec3 top = pose.position;
    if (over_floor(top)) {
        mesh.drop_shadow(list_, pose, shadow_height);
    } else {
        draw_ring(list_, Layer::veil, below(top), 2.4F, 3.2F, with_alpha(color, 0.75F));
    }
    const Vec3 right = list_.facing().left * -mix(0.2F, 0.1F, frame_.perspective);
    const Vec3 dash{0, 1, 0};
    for (int height = 1; to_float(height) < std::min(top.y - 3, 200.F); height += 3) {
        const Vec3 foot{top.x, to_float(height), top.z};
        list_.quad(Layer::solid,
                   {foot - right, foot + right, foot + right + dash, foot - right + dash}, color);
    }
}

void Painter::draw_charge(Vec3 muzzle, const Gun& gun, int warning) {
    if (gun.charge > 0) {
        const float charge = clamp(to_float(gun.charge) / to_float(warning), 0, 1);
        draw_disc(list_, Layer::solid, muzzle, 0.8F + 1.4F * charge, props_.danger_light);
        draw_glow(list_, muzzle, 5 + 6 * charge, props_.danger);
    }
}

} // namespace halfspace::fortress
