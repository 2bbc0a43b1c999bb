// The render pass of the object list. The Warden is a body with a head and shutters, two jointed
// arms and four walking legs.
#include "fortress/view/frame.hpp"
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

// The length of the model of a limb, and how far the body goes for each step of a foot.
constexpr float limb_length = 20;
constexpr float stride = 36;
// The shutters take this many ticks to move.
constexpr int shutter_ticks = 8;

// From 0 to 1. They start to open before the core can be hurt, and shut only after.
float shutter_opening(Boss boss, const BossRules& rules) {
    const int now = boss.clock;
    float opening = 0;
    for (int offset = -shutter_ticks; offset <= shutter_ticks; ++offset) {
        boss.clock = now + offset;
        if (core_open(boss, rules)) {
            opening = std::max(opening, 1 - to_float(std::abs(offset)) / shutter_ticks);
        }
    }
    return opening;
}

class Painter {
public:
    explicit Painter(const Frame& frame) : frame_(frame) {}

    void draw(const Ship& ship, const Body& body) {
        if (ship.wrecked > 0) {
            return;
        }
        const float scale = mix(1, chased_scale, frame_.perspective);
        const float presence = clamp((0.9F - frame_.inside) * 4, 0, 1);
        const Pose pose{body.position + frame_.snap, rotation(body.attitude)};
        const Pose sized = enlarged(pose, scale);
        if (presence > 0) {
            art_.ship.draw(list_, pose, {.scale = scale, .finish = {.opacity = presence}});
        }
        if (presence < 1) {
            return;
        }
        art_.ship.outline(list_, sized, frame_.dot_size * list_.relative_depth(pose.position));
        draw_height(art_.ship, sized, art_.shot);
        const float flicker =
            frame_.view.reduce_flashing ? 0 : sin_deg(to_float(world_.ticks % 360) * 77);
        for (const float side : {-2.1F, 2.1F}) {
            const Vec3 nozzle = sized * Vec3{side, 0.2F, -7.6F};
            if (ship.fuel > 0) {
                draw_streak(list_, Layer::glow, nozzle,
                            nozzle - sized.rotation.forward * (5 + flicker), 1.6F * scale,
                            art_.exhaust);
            }
        }
        if (ship.shield > 40 || (ship.shield > 0 && frame_.blink(10))) {
            draw_ring(list_, Layer::glow, pose.position, 12 * scale, 13 * scale, art_.shot);
            draw_glow(list_, pose.position, 13 * scale, with_alpha(art_.exhaust, 0.4F));
        }
    }

    void draw_ghost(const Marker& ghost) {
        // Close to the eye it would only be in the way.
        const float opacity = std::min({0.45F, list_.relative_depth(ghost.position) - 0.3F,
                                        frame_.finish(ghost.position).opacity});
        if (ghost.visible && opacity > 0) {
            art_.ship.draw(list_, ghost.pose(),
                           {.scale = mix(1, chased_scale, frame_.perspective),
                            .finish = {.fade = 0.5F, .tint = art_.ghost, .opacity = opacity}});
        }
    }

    void draw(const Shot& /*shot*/, const Body& body) {
        const Vec3 along = normalized(body.velocity);
        const Vec3 head = body.position + along * 5;
        const float length =
            std::min(12.F, 2 + 2 * to_float(std::min(body.age, body.lifetime - body.age)));
        const float width = 2 * clamp(list_.relative_depth(body.position), 0, 1);
        const Vec3 nearer = normalized(list_.sight(head)) * -0.2F;
        draw_streak(list_, Layer::solid, head, head - along * length, width, art_.shot);
        draw_streak(list_, Layer::solid, head - along + nearer,
                    head - along * (length * 0.6F) + nearer, width / 2, white);
        if (frame_.perspective > 0) {
            // From behind, a streak is seen end on.
            draw_disc(list_, Layer::solid, head, 0.45F * width * frame_.perspective, art_.shot);
        }
        draw_spot(body.position, 0.7F, 3);
    }

    void draw(const Bolt& /*bolt*/, const Body& body) {
        if (list_.relative_depth(body.position) < 0.1F ||
            (frame_.perspective > 0.5F && body.position.z < frame_.rail - 10)) {
            return;
        }
        // Without perspective it can be drawn well in front of where it is, so that nothing hides
        // it.
        const Vec3 nearer = normalized(list_.sight(body.position)) * -0.2F;
        const Vec3 centre = body.position + nearer * (frame_.perspective > 0 ? 0.F : 150.F);
        const auto age = static_cast<std::uint32_t>(body.age);
        const float radius = rules_.bolt.radius + (blink(frame_.view, age, 8) ? 0.8F : 0.5F);
        draw_streak(list_, Layer::solid, centre - nearer,
                    centre - normalized(body.velocity) * 9 - nearer, 2.6F, art_.danger);
        draw_disc(list_, Layer::solid, centre, radius, art_.danger);
        draw_disc(list_, Layer::solid, centre + nearer, radius * 0.7F, art_.danger_light);
        draw_disc(list_, Layer::solid, centre + nearer * 2, radius * 0.35F, white);
        draw_glow(list_, centre, 5.5F, art_.danger);
        draw_spot(body.position, 1.8F, 1.8F);
    }

    void draw(const Target& target, const Body& body) {
        Finish finish = frame_.finish(body.position, 0.5F * frame_.perspective);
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
        const Mesh& mesh = *art_.targets[target.type].mesh;
        const bool stands = type.role <= Role::silo;
        const Pose pose = stands ? Pose{body.position - Vec3{0, type.size.y / 2, 0},
                                        rotation({.roll = clamp(body.velocity.x, -25, 25)})}
                                 : body.pose();
        std::array joints{rotation({.yaw = target.phase + 2 * to_float(body.age % 180)}),
                          Rotation{}};
        if (type.role == Role::turret) {
            joints = {rotation({.yaw = body.attitude.yaw}),
                      rotation({.pitch = body.attitude.pitch})};
        } else if (type.role == Role::silo) {
            const float open =
                target.gun.shots > 0 ? 1 : clamp(to_float(target.gun.charge) / 12, 0, 1);
            joints = {rotation({.roll = 110 * open}), rotation({.roll = -110 * open})};
        }
        mesh.draw(list_, pose, {.finish = finish, .joints = joints});
        if (finish.opacity < 1 || type.role == Role::core) {
            return;
        }
        if (type.grounded()) {
            mesh.stamp_shadow(list_, below(pose.position));
        } else {
            draw_height(mesh, pose, type.fuel > 0 ? art_.fuel : art_.danger);
        }
        draw_threat(target, body);
    }

    // The warning before a shot, or a missile's trail.
    void draw_threat(const Target& target, const Body& body) {
        const Role role = rules_.targets[target.type].role;
        const Pose pose = body.pose();
        if (role == Role::turret) {
            draw_charge(pose * Vec3{0, 1.3F, 7.5F}, target.gun, rules_.turret.gun.warning);
        } else if (role == Role::fighter) {
            draw_charge(pose * Vec3{0, 0, 6.5F}, target.gun, rules_.fighter.gun.warning);
        } else if (role == Role::silo && target.gun.charge > 0) {
            draw_ring(list_, Layer::glow, below(body.position) + Vec3{0, 0.2F, 0}, 6.5F, 8.5F,
                      art_.danger);
            if (frame_.blink(12)) {
                draw_glow(list_, body.position, 12, art_.danger_light);
            }
        } else if (role == Role::missile) {
            const Vec3 back = -pose.rotation.forward;
            const Vec3 tail = body.position + back * 4;
            draw_streak(list_, Layer::solid, tail, tail + back * 7, 2.2F, art_.danger_light);
            draw_glow(list_, tail, 7, art_.danger);
            for (int puff = 1; puff <= std::min(body.age / 8, 4); ++puff) {
                const float share = (to_float(puff) + to_float(body.age % 8) / 8) / 5;
                draw_disc(list_, Layer::veil, tail + back * (3 + 17 * share), 1 + 1.5F * share,
                          with_alpha(art_.smoke, 0.9F - 0.8F * share));
            }
        }
    }

    void draw(const Wreck& wreck, const Body& body) {
        Finish finish = frame_.finish(body.position, frame_.perspective);
        // It is harmless, and fades before the eye runs into it.
        finish.opacity =
            std::min(finish.opacity, 2.5F * list_.relative_depth(body.position) - 0.6F);
        if (!in_sight(body) || finish.opacity <= 0) {
            return;
        }
        if (const Mesh* mesh = art_.targets[wreck.type].wreck) {
            mesh->stamp(list_, body.position, finish);
        }
        // Overlapping bursts, each starting again when it ends, make a steady fire.
        constexpr std::uint32_t period = 40;
        for (std::uint32_t start = 0; start < period; start += period / 2) {
            const std::uint32_t age = static_cast<std::uint32_t>(body.age) + start;
            art_.effects.draw(list_, Burst{.effect = art_.embers,
                                           .position = body.position + Vec3{0, 1.5F, 0},
                                           .seed = body.self.slot * 997U + age / period + start,
                                           .age = static_cast<std::uint16_t>(age % period + 1)});
        }
    }

    [[nodiscard]] bool in_sight(const Body& body) const {
        const Vec3 reach = body.shape.half + Vec3{8, 8, 8};
        return list_.sees(below(body.position) - reach, body.position + reach);
    }

    [[nodiscard]] bool over_floor(Vec3 point) const {
        return std::abs(point.x) < (lanes + 2) * cell_size / 2 &&
               rules_.row(world_, row_at(point.z)).stage != Stage::space;
    }

    // The shadow of something too small to have a shape.
    void draw_spot(Vec3 above, float half_width, float half_length) {
        const Vec3 centre = below(above);
        const Vec3 across{half_width, 0, 0};
        const Vec3 along{0, 0, half_length};
        if (over_floor(centre)) {
            list_.quad(Layer::shadow,
                       {centre + along, centre + across, centre - along, centre - across},
                       art_.shadow);
        }
    }

    // A flyer's shadow, or in space a ring on the beacons' plane, and dots from there up to it:
    // seen from the side, height and distance look alike.
    void draw_height(const Mesh& mesh, const Pose& pose, Color color) {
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
                       {foot - right, foot + right, foot + right + dash, foot - right + dash},
                       color);
        }
    }

    void draw_charge(Vec3 muzzle, const Gun& gun, int warning) {
        if (gun.charge > 0) {
            const float charge = clamp(to_float(gun.charge) / to_float(warning), 0, 1);
            draw_disc(list_, Layer::solid, muzzle, 0.8F + 1.4F * charge, art_.danger_light);
            draw_glow(list_, muzzle, 5 + 6 * charge, art_.danger);
        }
    }

    // Two bones from one point to another, with the joint between them towards `bend`.
    void draw_limb(Vec3 from, Vec3 to, Vec3 bend, const Look& look) {
        const float bone = limb_length * look.scale;
        const Vec3 along = normalized(to - from);
        const float half = length(to - from) / 2;
        const Vec3 joint =
            mix(from, to, 0.5F) + normalized(flattened(bend, along)) *
                                      std::sqrt(std::max(bone * bone - half * half, 0.F));
        art_.limb.draw(list_, {from, rotation(attitude_towards(joint - from))}, look);
        art_.limb.draw(list_, {joint, rotation(attitude_towards(to - joint))}, look);
    }

    void draw_legs(const Body& body, const Look& look) {
        for (const float side : {-1.F, 1.F}) {
            for (const float end : {-1.F, 1.F}) {
                // Opposite corners step together. A foot stands still for the first half of its
                // turn.
                const float turns = body.position.z / stride + (side * end > 0 ? 0.5F : 0);
                const float turn = turns - std::floor(turns);
                const float swing = std::max(2 * turn - 1, 0.F);
                const Vec3 foot{side * 31, 3 + 7 * sin_deg(180 * swing),
                                body.position.z + 8 + end * 11 + stride * (0.25F - turn + swing)};
                draw_limb(body.position + Vec3{side * 11, -5, 4 + end * 4}, foot,
                          {side, 1, end * 0.4F}, look);
                art_.foot.draw(list_, {foot}, look);
            }
        }
    }

    void draw(const Boss& boss, const Body& body) {
        const BossRules& rules = rules_.boss;
        const BossPhase& phase = rules.phases[boss.phase];
        Look look{.finish = frame_.finish(body.position, 0.5F * frame_.perspective)};
        if (look.finish.opacity <= 0) {
            return;
        }
        const bool roaring =
            boss.dying > 0 || (boss.phase > 0 && boss.clock < rules.announcement / 2);
        if (roaring && frame_.blink(20)) {
            look.finish.tint = art_.danger;
            look.finish.fade = 0.4F;
        }
        draw_legs(body, look);

        const Vec3 ship = world_.ship_body().position;
        for (const float side : {-1.F, 1.F}) {
            const bool firing = phase.attack == BossPhase::Attack::curtain ||
                                (boss.gun.shots % 2 == 0) == (side > 0);
            const Vec3 muzzle = body.position + scaled(rules.hand, {side, 1, 1});
            const Rotation aim = rotation(attitude_towards(ship - muzzle));
            const float drawn_back =
                firing ? to_float(boss.gun.charge) / to_float(phase.gun.warning) : 0;
            const Vec3 wrist = muzzle - aim.forward * (9 + 2 * drawn_back);
            draw_limb(body.position + Vec3{side * 14, 6, 0}, wrist, {side, 0.5F, 0.5F},
                      {.scale = 0.6F, .finish = look.finish});
            art_.hand.draw(list_, {wrist, aim}, look);
            if (firing) {
                draw_charge(muzzle, boss.gun, phase.gun.warning);
            }
        }

        const float opening = shutter_opening(boss, rules);
        const std::array joints{rotation({.yaw = attitude_towards(body.position - ship).yaw * 2}),
                                rotation({.yaw = -125 * opening}),
                                rotation({.yaw = 125 * opening})};
        const Pose pose{body.position};
        look.joints = joints;
        art_.warden.draw(list_, pose, look);
        if (look.finish.opacity >= 1) {
            art_.warden.drop_shadow(list_, pose, shadow_height);
        }
        if (const Body* core = world_.objects.body(boss.core); core != nullptr && opening > 0) {
            draw_glow(list_, core->position, 10 * opening, with_alpha(art_.danger_light, 0.6F));
        }
    }

private:
    const Frame& frame_;
    DrawList& list_ = frame_.list;
    const World& world_ = frame_.world;
    const Rules& rules_ = frame_.rules;
    const Art& art_ = frame_.art;
};

} // namespace

void draw_objects(const Frame& frame) {
    Painter painter(frame);
    frame.world.objects.render(painter);
    if (frame.view.ghost) {
        painter.draw_ghost(*frame.view.ghost);
    }
}

} // namespace halfspace::fortress
