// The render pass of the object list, but for bosses.
#include "fortress/view/frame.hpp"
#include "math/trig.hpp"

#include <algorithm>

namespace halfspace::fortress {
namespace {

// From behind, the ship is drawn nearer the size of what can be hit, and hides less.
constexpr float chased_scale = 0.7F;

Pose enlarged(const Pose& pose, float scale) {
    const auto& [left, up, forward] = pose.rotation;
    return {pose.position, {left * scale, up * scale, forward * scale}};
}

struct Painter : Frame {
    void draw(const Ship& ship, const Body& body) {
        if (ship.wrecked > 0) {
            return;
        }
        const float scale = mix(1, chased_scale, perspective);
        const float presence = clamp((0.9F - inside) * 4, 0, 1);
        Attitude attitude = body.attitude;
        attitude.pitch += atan2_deg(relief.height(rail + 10) - relief.height(rail - 10), 20);
        const float rolled = roll_share();
        attitude.roll += (body.attitude.roll < 0 ? -360.F : 360.F) * smooth_step(rolled);
        const Pose pose{body.position + snap, rotation(attitude)};
        if (rolled > 0) {
            draw_roll(pose.position, rolled);
        }
        const Pose sized = enlarged(pose, scale);
        if (presence > 0) {
            art.ship.draw(list, pose, {.scale = scale, .finish = {.opacity = presence}});
        }
        if (presence < 1) {
            return;
        }
        art.ship.outline(list, sized, dot_size * list.relative_depth(pose.position));
        draw_height(art.ship, sized, art.shot);
        const float flicker = view.reduce_flashing ? 0 : sin_deg(to_float(world.ticks % 360) * 77);
        for (const float side : {-2.1F, 2.1F}) {
            const Vec3 nozzle = sized * Vec3{side, 0.2F, -7.6F};
            if (ship.fuel > 0) {
                draw_streak(list, Layer::glow, nozzle,
                            nozzle - sized.rotation.forward * (5 + flicker), 1.6F * scale,
                            art.exhaust);
            }
        }
        if (ship.shield > 40 || (ship.shield > 0 && blink(10))) {
            draw_ring(list, Layer::glow, pose.position, 12 * scale, 13 * scale, art.shot);
            draw_glow(list, pose.position, 13 * scale, with_alpha(art.exhaust, 0.4F));
        }
    }

    // How far through a roll the ship is, or 0.
    [[nodiscard]] float roll_share() const {
        return rules.action && world.arms.roll > 0
                   ? clamp(1 - to_float(world.arms.roll - 1) / to_float(rules.action->roll), 0, 1)
                   : 0;
    }

    // Two arcs that wind round the ship, as far out as a roll reaches.
    void draw_roll(Vec3 centre, float share) {
        const float radius = rules.action ? rules.action->reach : 0;
        centre.z += 25 * inside;
        for (int piece = 0; piece < 12; ++piece) {
            const auto point = [&](int step) {
                const float angle =
                    540 * share + to_float(piece / 6 * 180 + (piece % 6 + step) * 24);
                return centre + Vec3{radius * cos_deg(angle), radius * sin_deg(angle),
                                     to_float(2 * (piece % 6 + step) - 6)};
            };
            draw_streak(list, Layer::solid, point(1), point(-1), 0.5F + 0.3F * to_float(piece % 6),
                        piece % 6 > 3 ? white : art.shot);
        }
    }

    void draw(const Item& item, const Body& body) {
        const float turn = 3 * to_float(body.age % 120);
        const Mesh& token = item.kind == Item::fuel ? art.canister : art.medal;
        const Mesh& mesh = item.kind >= Item::first_weapon ? art.capsule : token;
        const Pose pose{body.position, rotation({.yaw = turn})};
        if (list.relative_depth(body.position) > 0.2F) {
            mesh.draw(list, pose);
            draw_glow(list, body.position, 9, with_alpha(art.fuel, 0.7F));
            draw_height(mesh, pose, art.fuel);
        }
    }

    void draw_ghost(const Marker& ghost) {
        // Close to the eye it would only be in the way.
        const float opacity = std::min(
            {0.45F, list.relative_depth(ghost.position) - 0.3F, finish(ghost.position).opacity});
        if (ghost.visible && opacity > 0) {
            art.ship.draw(list, ghost.pose(),
                          {.scale = mix(1, chased_scale, perspective),
                           .finish = {.fade = 0.5F, .tint = art.ghost, .opacity = opacity}});
        }
    }

    // A lance is long, a missile has a trail, and a thrown bolt is round.
    void draw(const Shot& shot, const Body& body) {
        Vec3 along = normalized(body.velocity);
        along.y += along.z * relief.slope(body.position.z);
        const Vec3 head = body.position + along * 5;
        const bool heavy = shot.damage > 1;
        const float length = std::min(
            heavy ? 26.F : 12.F, 2 + 3 * to_float(std::min(body.age, body.lifetime - body.age)));
        const float width = (heavy ? 3.F : 2.F) * clamp(list.relative_depth(body.position), 0, 1);
        const Color color = shot.turn > 0 ? hues.sky[3] : art.shot;
        if (shot.turn > 0) {
            draw_disc(list, Layer::solid, head, 0.7F * width, white);
        }
        const Vec3 nearer = normalized(list.sight(head)) * -0.2F;
        draw_streak(list, Layer::solid, head, head - along * length, width, color);
        draw_streak(list, Layer::solid, head - along + nearer,
                    head - along * (length * 0.6F) + nearer, width / 2, white);
        if (perspective > 0) {
            // From behind, a streak is seen end on.
            draw_disc(list, Layer::solid, head, 0.45F * width * perspective, color);
        }
        if (!list.low_detail() || world.arms.step == 0) {
            draw_spot(body.position, 0.7F, 3);
        }
    }

    // One that a roll cannot throw back has a dark heart and spikes.
    void draw(const Bolt& bolt, const Body& body) {
        if (list.relative_depth(body.position) < 0.1F || !in_sight(body) ||
            (perspective > 0.5F && body.position.z < rail - 10)) {
            return;
        }
        // Without perspective it can be drawn well in front of where it is, so that nothing hides
        // it.
        const Vec3 nearer = normalized(list.sight(body.position)) * -0.2F;
        const Vec3 centre = body.position + nearer * (perspective > 0 ? 0.F : 150.F);
        const auto age = static_cast<std::uint32_t>(body.age);
        const float radius = body.shape.radius + (halfspace::blink(view, age, 8) ? 0.8F : 0.5F);
        const bool heavy = rules.bolts[bolt.kind].heavy;
        const Vec3 way = body.velocity - Vec3{0, 0, body.owner ? world.ship_body().velocity.z : 0};
        draw_streak(list, Layer::solid, centre - nearer,
                    centre - normalized(way) * clamp(length(way) / 6, 8, 24) - nearer, 2.6F,
                    art.danger);
        if (heavy) {
            for (const Vec3 arm : {list.facing().left, list.facing().up}) {
                const Vec3 tip = arm * (1.7F * radius);
                const Vec3 side = cross(list.facing().forward, arm) * (0.8F * radius);
                list.quad(Layer::solid, {centre + tip, centre - side, centre - tip, centre + side},
                          art.danger_light);
            }
            draw_disc(list, Layer::solid, centre + nearer, radius * 0.65F, hues.fire[0]);
        } else {
            draw_disc(list, Layer::solid, centre, radius, art.danger);
            draw_disc(list, Layer::solid, centre + nearer, radius * 0.7F, art.danger_light);
        }
        // A glow would light up the dark heart.
        if (!list.low_detail() && !heavy) {
            draw_glow(list, centre, 5.5F, art.danger);
        }
        // A white heart says that it is level with the ship.
        const float height = body.position.y - relief.height(body.position.z);
        if (std::abs(height - world.ship_body().position.y) < radius + 2) {
            draw_disc(list, Layer::solid, centre + nearer * 2, radius * 0.45F, white);
        }
        draw_stalk(body.position);
    }

    // A bolt's height: its shadow or, in space, a mark on the beacons' plane and a line up from it.
    void draw_stalk(Vec3 top) {
        draw_spot(top, 1.8F, 1.8F);
        if (!over_floor(top) || dark > 0.5F) {
            const Vec3 foot = below(top);
            const Vec3 right = list.facing().left * -mix(0.16F, 0.08F, perspective);
            const Vec3 across{1.6F, 0, 0};
            const Vec3 along{0, 0, 1.6F};
            list.quad(Layer::solid, {foot + along, foot + across, foot - along, foot - across},
                      art.danger);
            list.quad(Layer::solid, {foot - right, foot + right, top + right, top - right},
                      hues.fire[1]);
        }
    }

    // The logic lets a boss and the map's targets overlap. This is how far a target's top has to
    // come down to pass under every part; it eases in with the distance from each.
    [[nodiscard]] float duck(const Target& target, const Body& body) const {
        float drop = 0;
        if (!world.boss || target.lane < 0) {
            return drop;
        }
        world.objects.each([&](const Part& part, const Body& its) {
            const Bounds& bounds = art.bosses[world.fight.kind][part.index].mesh->bounds();
            const Vec3 offset = body.position - lifted(its.position) - bounds.center();
            const Vec3 reach = bounds.size() / 2 + body.shape.half;
            const float gap = std::max(
                {3 * (std::abs(offset.x) - reach.x), 1.5F * (std::abs(offset.z) - reach.z), 0.F});
            drop = std::max(drop, offset.y + reach.y - gap);
        });
        return drop;
    }

    void draw(const Target& target, Body body) {
        Finish finish = Frame::finish(body.position, 0.5F * perspective);
        // From behind, what has been passed would grow to fill the picture.
        const float passed = rail - body.position.z - body.shape.half.z;
        finish.opacity *= 1 - perspective * clamp((passed - 3) / 8, 0, 1);
        if (!in_sight(body) || finish.opacity <= 0) {
            return;
        }
        if (target.enemy.flash > 0 || target.fuse > 0) {
            finish.tint = white;
            finish.fade = view.reduce_flashing ? 0.25F : mix(0.85F, 0.5F, perspective);
        }
        if (body.position.z < rail + 5 && list.hides(body.shape, body.position)) {
            finish.opacity = std::min(finish.opacity, 0.35F);
        }
        const TargetType& type = rules.type(target);
        const TargetArt& figure = art.targets[target.enemy.kind];
        const Mesh& mesh = *figure.mesh;
        // Under a boss, what floats dips, and what stands folds down into the floor.
        const float drop = duck(target, body);
        body.position.y -= type.grounded() ? 0 : drop;
        Pose pose = type.launched()
                        ? body.pose()
                        : Pose{body.position - Vec3{0, type.size.y / 2, 0}, stance(type, body)};
        if (type.grounded() && drop > 0) {
            pose.rotation.up = pose.rotation.up * std::max(1 - drop / type.size.y, 0.1F);
        }
        const Trigger& gun = target.enemy.trigger;
        const bool asleep = dormant(world, type, target);
        if (asleep && finish.fade < 0.4F) {
            finish.tint = hues.steel[0];
            finish.fade = 0.4F;
        }
        const float open = gun.volleys > 0 ? 1 : clamp(to_float(gun.charge) / 12, 0, 1);
        const Attitude aim = asleep ? Attitude{180, -25} : aim_of(type, body);
        const Attitude lean{.roll = type.beam > 0 ? atan2_deg(-beam_of(type, target, body).x,
                                                              beam_of(type, target, body).y)
                                                  : 110 * open};
        const auto joints = figure.joints(body.age + floor_to_int(target.phase), aim, lean);
        mesh.draw(list, pose, {.finish = finish, .joints = joints});
        if (finish.opacity < 1 || type.role == Role::core || type.hide == Hide::flame) {
            return;
        }
        if (type.grounded() && pose.position.y < below(pose.position).y + 1) {
            if (over_floor(pose.position) && relief.level()) {
                mesh.stamp_shadow(list, below(pose.position));
            }
        } else {
            draw_height(mesh, pose, type.fuel > 0 ? art.fuel : art.danger);
        }
        draw_threat(target, body, aim);
        draw_links(type, target, body);
    }

    // What stands on a map leans as it moves, and lies along a slope.
    [[nodiscard]] Rotation stance(const TargetType& type, const Body& body) const {
        Rotation axes =
            type.grounded() ? Rotation{} : rotation({.roll = clamp(body.velocity.x, -25, 25)});
        axes.forward.y += relief.slope(body.position.z);
        return axes;
    }

    [[nodiscard]] Attitude aim_of(const TargetType& type, const Body& body) const {
        if (!type.weapon || type.launched()) {
            return type.launched() ? Attitude{} : body.attitude;
        }
        const Vec3 muzzle = body.position - Vec3{0, relief.height(body.position.z), 0};
        return attitude_towards(
            halfspace::aim_of(*type.weapon, muzzle, surroundings(world, rules, false)));
    }

    // A searchlight's beam, and the cable from a radar or a generator to each thing that it serves.
    void draw_links(const TargetType& type, const Target& target, const Body& body) {
        if (type.beam > 0) {
            const Vec3 beam = beam_of(type, target, body);
            const Vec3 end = body.position + beam * 62;
            const Vec3 side = normalized(cross(beam, list.sight(end))) * 10;
            const Color light = world.defence.alarm > 0 ? hues.fire[3] : hues.sand[4];
            const auto corner = [&](Vec3 at, float alpha) {
                return vertex(at, with_alpha(light, alpha));
            };
            list.quad(Layer::glow, {corner(body.position - side / 5, 0.9F),
                                    corner(body.position + side / 5, 0.9F),
                                    corner(end + side, 0.2F), corner(end - side, 0.2F)});
        }
        for (int row = target.row + 1; row <= target.row + type.powers; ++row) {
            if (rules.row(world, row).wall) {
                draw_cable(body.position, {body.position.x, 0, row_position(row).z});
            }
        }
        if (type.guides > 0) {
            world.objects.each([&](const Target& other, const Body& its) {
                if (rules.type(other).guided && in_range(other.row - target.row, 1, type.guides)) {
                    draw_cable(body.position, its.position);
                }
            });
        }
    }

    // Dashes that run along the floor.
    void draw_cable(Vec3 from, Vec3 to) {
        const Vec3 way{to.x - from.x, 0, to.z - from.z};
        const int dashes = std::clamp(round_to_int(length(way) / 7), 1, 24);
        const Vec3 side = normalized({way.z, 0, -way.x}) * 0.6F;
        const float run = view.reduce_flashing ? 0 : to_float(world.ticks % 20) / 20;
        for (int dash = 0; dash < dashes; ++dash) {
            const Vec3 start = below(from + way * ((to_float(dash) + run) / to_float(dashes)));
            const Vec3 end = below(start + way * (0.55F / to_float(dashes)));
            list.quad(Layer::solid, {start - side, end - side, end + side, start + side},
                      hues.fire[3]);
        }
    }

    // The warning before a shot, or a missile's trail.
    void draw_threat(const Target& target, const Body& body, Attitude aim) {
        const TargetType& type = rules.type(target);
        const Role role = type.role;
        const Trigger& gun = target.enemy.trigger;
        const Pose pose = body.pose();
        const bool launcher = role == Role::silo || (type.weapon && type.grounded() &&
                                                     type.weapon->aim == Weapon::Aim::fixed);
        if (launcher && gun.charge > 0) {
            draw_ring(list, Layer::glow, below(body.position) + Vec3{0, 0.2F, 0}, 6.5F, 8.5F,
                      art.danger);
            if (blink(12)) {
                draw_glow(list, body.position, 12, art.danger_light);
            }
        } else if (gun.charge > 0) {
            const Vec3 barrel = type.launched() ? pose.rotation.forward : rotation(aim).forward;
            draw_charge(*this, body.position + barrel * 7,
                        to_float(gun.charge) / to_float(warning_of(type)));
        } else if (role == Role::missile) {
            const Vec3 back = -pose.rotation.forward;
            const Vec3 tail = body.position + back * 4;
            draw_streak(list, Layer::solid, tail, tail + back * 7, 2.2F, art.danger_light);
            draw_glow(list, tail, 7, art.danger);
            for (int puff = 1; puff <= std::min(body.age / 8, 4); ++puff) {
                const float share = (to_float(puff) + to_float(body.age % 8) / 8) / 5;
                draw_disc(list, Layer::veil, tail + back * (3 + 17 * share), 1 + 1.5F * share,
                          with_alpha(art.smoke, 0.9F - 0.8F * share));
            }
        }
    }

    [[nodiscard]] int warning_of(const TargetType& type) const {
        if (type.role == Role::turret && rules.turret) {
            return rules.turret->gun.warning;
        }
        if (type.role == Role::fighter && rules.fighter) {
            return rules.fighter->gun.warning;
        }
        return type.weapon ? type.weapon->warning : 1;
    }

    void draw(const Wreck& wreck, const Body& body) {
        Finish finish = Frame::finish(body.position, perspective);
        // It is harmless, and fades before the eye runs into it.
        finish.opacity = std::min(finish.opacity, 2.5F * list.relative_depth(body.position) - 0.6F);
        if (!in_sight(body) || finish.opacity <= 0 || !over_floor(body.position)) {
            return;
        }
        if (const Mesh* mesh = art.targets[wreck.type].wreck) {
            mesh->stamp(list, body.position, finish);
        }
        // Overlapping bursts, each starting again when it ends, make a steady fire.
        constexpr std::uint32_t period = 40;
        for (std::uint32_t start = 0; start < period;
             start += list.low_detail() ? period : period / 2) {
            const std::uint32_t age = static_cast<std::uint32_t>(body.age) + start;
            art.effects.draw(list, Burst{.effect = art.embers,
                                         .position = body.position + Vec3{0, 1.5F, 0},
                                         .seed = body.self.slot * 997U + age / period + start,
                                         .age = static_cast<std::uint16_t>(age % period + 1)});
        }
    }

    [[nodiscard]] bool in_sight(const Body& body) const {
        const Vec3 reach = body.shape.half + Vec3{8, 8, 8};
        return list.sees(below(body.position) - reach, body.position + reach);
    }

    [[nodiscard]] bool over_floor(Vec3 point) const {
        return std::abs(point.x) < (lanes + 2) * cell_size / 2 &&
               rules.place(world, point.z).has_floor;
    }

    // The shadow of something too small to have a shape.
    void draw_spot(Vec3 above, float half_width, float half_length) {
        const Vec3 centre = below(above);
        const Vec3 across{half_width, 0, 0};
        const Vec3 along{0, 0, half_length};
        if (over_floor(centre)) {
            list.quad(Layer::shadow,
                      {centre + along, centre + across, centre - along, centre - across},
                      art.shadow);
        }
    }

    // A flyer's shadow, or in space a ring on the beacons' plane, and dots from there up to it:
    // seen from the side, height and distance look alike.
    void draw_height(const Mesh& mesh, const Pose& pose, Color color) {
        const Vec3 top = pose.position;
        const float ground = relief.height(top.z);
        if (over_floor(top) && (dark < 0.5F || &mesh == &art.ship)) {
            mesh.drop_shadow(list, pose, below(top).y);
        } else {
            draw_ring(list, Layer::veil, below(top), 2.4F, 3.2F, with_alpha(color, 0.75F));
        }
        const Vec3 right = list.facing().left * -mix(0.2F, 0.1F, perspective);
        const Vec3 dash{0, 1, 0};
        for (int height = 1; to_float(height) < std::min(top.y - ground - 3, 200.F);
             height += list.low_detail() ? 4 : 3) {
            const Vec3 foot{top.x, ground + to_float(height), top.z};
            list.quad(Layer::solid,
                      {foot - right, foot + right, foot + right + dash, foot - right + dash},
                      color);
        }
    }

    void draw(const Part& part, const Body& body) { draw_part(*this, part, body); }
    void draw(const Warden& warden, const Body& body) { draw_warden(*this, warden, body); }
};

} // namespace

void draw_objects(const Frame& frame) {
    Painter painter{frame};
    frame.world.objects.each([&](const auto& kind, const Body& body) {
        if constexpr (requires { painter.draw(kind, body); }) {
            Body lifted = body;
            lifted.position = frame.lifted(body.position);
            painter.draw(kind, lifted);
        }
    });
    if (std::optional<Marker> ghost = frame.view.ghost) {
        ghost->position = frame.lifted(ghost->position);
        painter.draw_ghost(*ghost);
    }
}

void draw_charge(const Frame& frame, Vec3 muzzle, float charge) {
    if (charge > 0) {
        charge = std::min(charge, 1.F);
        draw_disc(frame.list, Layer::solid, muzzle, 0.8F + 1.4F * charge, frame.art.danger_light);
        draw_glow(frame.list, muzzle, 5 + 6 * charge, frame.art.danger);
    }
}

} // namespace halfspace::fortress
