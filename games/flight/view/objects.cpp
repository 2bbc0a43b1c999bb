// The render pass of the object list.
#include "draw/shapes.hpp"
#include "flight/view/frame.hpp"
#include "math/trig.hpp"

#include <algorithm>

namespace halfspace::flight {
namespace {

struct Painter : Frame {
    void draw(const Plane& plane, const Body& body) const {
        const bool player = body.self == world.pilot.plane;
        if (player && !world.flying()) {
            return;
        }
        const Pose pose{body.position, player ? rolled_axes() : plane.motion.axes};
        const Mesh& mesh = day.meshes[art.aircraft[plane.type]];
        draw_shadow(mesh, pose);
        if (player && inside) {
            return;
        }
        // The player's grows as the camera draws back, so as not to be lost among the trees.
        const float scale = player ? clamp(length(body.position - eye) / 42, 1, 1.6F)
                                   : magnified(body.position, true) * grown(body);
        const Vec3 tail = pose * Vec3{0, 0, mesh.bounds().low.z * scale};
        const float span = mesh.bounds().high.x * scale;
        if (plane.arms.armour < rules.aircraft[plane.type].unit.armour * 0.45F) {
            draw_trail(tail, body.velocity * (player ? 0.11F : 1.1F),
                       span * (player ? 0.13F : 0.4F));
        }
        if (!list.sees(body.position, 4 * span)) {
            return;
        }
        Finish look = finish(body, plane.arms.hurt > 5);
        look.opacity = !player ? solidity(mesh, pose, scale) : hides_target() ? 0.5F : 1;
        mesh.draw(list, pose, {.scale = scale, .finish = look});
        if (player) {
            draw_glow(list, tail, span * (0.12F + 0.2F * plane.motion.throttle),
                      with_alpha(hues.sky[3], look.opacity < 1 ? 0.1F : 0.9F));
            draw_vapour(plane, pose, span);
            draw_spray(body);
            return;
        }
        pick_out(mesh, pose, scale);
        draw_glow(list, tail, span * 0.14F, hues.fire[3]);
        draw_contrails(plane, body, span);
    }

    void draw(const Turret& turret, const Body& body) const {
        const TurretType& type = rules.turrets[turret.type];
        if (day.searchlights && type.footing != Footing::air) {
            draw_searchlight(body);
        }
        if (!list.sees(body.position, 3 * type.unit.radius)) {
            return;
        }
        const Pose pose = body.pose();
        const Attitude aim = attitude_towards(pose.rotation.undo(turret.aim));
        const std::array joints{rotation({aim.yaw}), rotation({0, std::max(aim.pitch, 15.F)})};
        const float scale = grown(body) * magnified(body.position, false);
        const Mesh& mesh = day.meshes[art.turrets[turret.type]];
        Finish look = finish(body, turret.arms.hurt > 5);
        look.opacity = type.footing == Footing::air ? solidity(mesh, pose, scale) : 1;
        mesh.draw(list, pose, {.scale = scale, .finish = look, .joints = joints});
        if (type.footing == Footing::air) {
            draw_shadow(mesh, pose);
        } else if (type.footing == Footing::sea) {
            draw_wake(body, type.unit.radius * scale);
        }
        if (turret.arms.armour < type.unit.armour * 0.6F) {
            draw_trail(body.position, {-25, -90, -12}, type.unit.radius * 0.5F);
        }
        if (day.searchlights) {
            draw_glow(list, body.position, type.unit.radius * 1.4F, with_alpha(hues.fire[2], 0.5F));
        }
    }

    void draw(const Raider& raider, const Body& body) const {
        const RaiderType& type = rules.raiders[raider.enemy.kind];
        const bool flying = type.footing == Footing::air;
        const Mesh& mesh = day.meshes[art.raiders[raider.enemy.kind]];
        if (flying) {
            draw_shadow(mesh, body.pose());
        }
        if (!list.sees(body.position, 4 * body.shape.radius)) {
            return;
        }
        const float scale = grown(body) * (flying ? mix(1, magnified(body.position, true), 0.6F)
                                                  : magnified(body.position, false));
        const std::array joints{rotation({to_float(body.age % 360) * 23})};
        // What lurks is a shadow with one red eye.
        Finish look =
            raider.hidden ? Finish{0.9F, hues.ink[0]} : finish(body, raider.enemy.flash > 2);
        look.opacity = solidity(mesh, body.pose(), scale);
        mesh.draw(list, body.pose(), {.scale = scale, .finish = look, .joints = joints});
        if (raider.hidden) {
            draw_glow(list, body.position + skyward * (22 * scale), 8, hues.fire[2]);
        } else if (flying || day.night) {
            pick_out(mesh, body.pose(), scale);
        }
        if (type.footing == Footing::sea) {
            draw_wake(body, body.shape.radius * scale);
        }
        if (type.molten || raider.enemy.health * 2 < type.kind.health) {
            draw_trail(body.position, body.velocity - wind() * 3 - skyward * 50,
                       body.shape.radius * 0.4F);
        }
        if (type.kind.weapon) {
            draw_charge(body, raider.enemy.trigger.warning(*type.kind.weapon));
        }
    }

    void draw(const Part& part, const Body& body) const {
        const BossState& state = world.boss.state;
        const BossType& type = rules.bosses[state.kind];
        const BossFight fight{type.kind};
        const Mesh& mesh = day.meshes[art.parts[state.kind][part.index]];
        const Vec3 size = type.kind.parts[part.index].size;
        if (part.index == 0 && type.footing == Footing::sea) {
            draw_wake(body, size.z / 3.6F);
        } else if (part.index == 0) {
            draw_shadow(mesh, body.pose());
        }
        if (!list.sees(body.position, length(size))) {
            return;
        }
        Finish look = finish(body, state.flash[part.index] > 2);
        look.opacity = smooth_step(to_float(body.age + 1) / 60);
        const bool aircraft = length(type.kind.parts[0].size) < 100 && type.footing == Footing::air;
        const float scale = aircraft ? mix(1, magnified(body.position, true), 0.7F) : 1;
        if (part.index > 0 || aircraft) {
            look.opacity *= solidity(mesh, body.pose(), scale);
        } else if (hides_player(mesh, body, size)) {
            // A great hull is flown along, and at all other times looks as solid as it is.
            look.opacity *= 0.4F;
        }
        const std::array joints{rotation({.roll = to_float(body.age % 360) * 23})};
        mesh.draw(list, body.pose(), {.scale = scale, .finish = look, .joints = joints});
        if (aircraft && look.opacity >= 1) {
            pick_out(mesh, body.pose(), scale);
            draw_plume(body, mesh.bounds().low.z * scale);
        }
        draw_charge(body, fight.warning(state, part.index));
        // Where a part has been shot off, it burns.
        for (std::size_t other = 0; other < type.kind.parts.size() && part.index == 0; ++other) {
            const Vec3 at = type.kind.parts[other].at;
            if (!has_part(fight.standing(state), other) && std::abs(at.x) < size.x) {
                const Vec3 stump = body.pose() * at;
                draw_glow(list, stump, 12, hues.fire[3]);
                if (!list.low_detail() || other % 3 == 0) {
                    draw_trail(stump, body.velocity * 1.5F - wind() * 3 - skyward * 40, 6);
                }
            }
        }
    }

    void draw(const Ward& ward, const Body& body) const {
        const WardType& type = rules.wards[ward.type];
        if (!list.sees(body.position, 4 * type.radius)) {
            return;
        }
        day.meshes[art.wards[ward.type]].draw(list, body.pose(),
                                              {.finish = finish(body, ward.hurt > 36)});
        if (type.speed > 0) {
            draw_wake(body, type.radius);
        }
        if (ward.armour < type.armour / 2) {
            draw_trail(body.position, body.velocity - wind() * 4 - skyward * 80, 10);
        }
    }

    void draw(const Crate& /*crate*/, const Body& body) const {
        const float scale = magnified(body.position, true) * grown(body) *
                            clamp(length(body.position - eye) / 90, 0.3F, 1);
        day.meshes[art.crate].draw(list, {body.position, rotation({to_float(body.age % 360) * 2})},
                                   {.scale = scale});
        draw_glow(list, body.position, 9 * scale, with_alpha(hues.green[4], 0.6F));
    }

    void draw(const Shot& /*shot*/, const Body& body) const {
        if (crowds_eye(body)) {
            return;
        }
        const bool mine = body.team == Team::player;
        const Vec3 tail = body.position -
                          body.velocity * (tick_seconds *
                                           to_float(std::clamp(body.age - (inside ? 3 : 0), 0, 4)));
        // A tracer is never thinner than a couple of dots.
        const float width = std::max(length(body.position - eye) / focal * 2.6F, 0.5F);
        if (body.shape.radius > 2) {
            // A shell is a ball as large as it hits, which shrinks as it passes the eye.
            const float radius = std::min(std::max(body.shape.radius, 1.3F * width),
                                          length(body.position - eye) / 16);
            draw_disc(list, Layer::solid, body.position, radius, art.shell[0]);
            draw_disc(list, Layer::solid, body.position - list.facing().forward, radius * 0.65F,
                      art.shell[2]);
            return;
        }
        draw_streak(list, Layer::solid, body.position, tail, width * (mine ? 1 : 1.4F),
                    mine ? hues.teal[4] : hues.fire[4]);
        draw_glow(list, body.position, width * 2.4F,
                  with_alpha(mine ? hues.teal[2] : hues.fire[2], 0.9F));
    }

    void draw(const Bomb& bomb, const Body& body) const {
        if (crowds_eye(body)) {
            return;
        }
        if (bomb.load == Load::water) {
            draw_water(body);
            return;
        }
        if (bomb.load == Load::lava) {
            const float radius = std::min(11.F, length(body.position - eye) / 8);
            draw_disc(list, Layer::solid, body.position, radius, hues.fire[1]);
            draw_disc(list, Layer::solid, body.position - list.facing().forward * 2, radius * 0.7F,
                      hues.fire[4]);
            draw_trail(body.position, body.velocity * 0.8F, 8);
            return;
        }
        const Pose pose{body.position, axes_along(body.velocity, skyward)};
        if (body.team == Team::player) {
            day.meshes[art.bomb].draw(list, pose,
                                      {.scale = std::min(1 + to_float(body.age) / 70, 3.F)});
            draw_streak(list, Layer::glow, body.position, body.position - body.velocity * 0.2F,
                        1.5F, with_alpha(white, 0.6F));
            return;
        }
        draw_streak(list, Layer::solid, body.position, body.position - body.velocity * 0.2F,
                    std::min(4.F, length(body.position - eye) / 30), hues.fire[3]);
        draw_glow(list, body.position, 9, hues.fire[3]);
    }

    void draw(const Missile& missile, const Body& body) const {
        if (crowds_eye(body)) {
            return;
        }
        const Pose pose{body.position, axes_along(body.velocity, skyward)};
        day.meshes[art.missile].draw(list, pose);
        draw_glow(list, pose * Vec3{0, 0, -3}, body.team == Team::enemy ? 7 : 3, hues.fire[3]);
        Vec3 from = body.position;
        float faded = to_float((body.age + Missile::trail_interval - 1) % Missile::trail_interval) /
                      Missile::trail_interval;
        float width = 0.4F;
        for (const Vec3 to : missile.trail) {
            const float next_width = std::min(0.7F + faded * 0.45F, length(to - eye) / 70);
            const Vec3 aside = normalized(cross(list.sight(from), from - to));
            list.quad(Layer::veil,
                      {from + aside * width, from - aside * width, to - aside * next_width,
                       to + aside * next_width},
                      with_alpha(day.cloud[4], 1 - faded / to_float(missile.trail.size())));
            from = to;
            width = next_width;
            faded += 1;
        }
    }

    void draw(const Flare& /*flare*/, const Body& body) const {
        const float spread = to_float(body.age) * 0.25F;
        const Vec3 aside = normalized(cross(skyward, body.velocity));
        for (const float side : {-1.F, 0.F, 1.F}) {
            const Vec3 at = body.position + aside * (side * spread);
            draw_streak(list, Layer::solid, at, at - body.velocity * 0.1F - aside * side, 0.9F,
                        white);
            draw_glow(list, at, 2.5F + spread / 6, hues.fire[4]);
        }
    }

    void draw(const Wreck& wreck, const Body& body) const {
        const Mesh& mesh = day.meshes[art.aircraft[wreck.type]];
        const float scale = magnified(body.position, true);
        const float span = mesh.bounds().high.x * mix(1, scale, 0.5F);
        mesh.draw(
            list, body.pose(),
            {.scale = scale, .finish = {0.6F, hues.ink[1], solidity(mesh, body.pose(), scale)}});
        draw_trail(body.position, body.velocity * std::min(to_float(body.age) / 60, 1.3F),
                   span * 0.55F);
        draw_streak(list, Layer::solid, body.position, body.position - body.velocity * 0.3F,
                    span * 0.6F, hues.fire[3]);
        draw_glow(list, body.position, span, hues.fire[3]);
    }

    void draw(const Ring& /*ring*/, const Body& body) const {
        const bool next = now.next_ring() == &body;
        Attitude attitude = body.attitude;
        attitude.roll = to_float(world.ticks % 360);
        day.meshes[art.ring].draw(
            list, {body.position, rotation(attitude)},
            {.scale = rules.ring_radius * smooth_step(to_float(body.age + 30) / 60),
             .finish = {next ? 0 : 0.45F, day.fog.color}});
    }

    void draw_ghost(const Marker& ghost) const {
        if (ghost.visible && length(ghost.position - eye) > 12) {
            day.meshes[art.aircraft[world.plane().type]].draw(
                list, ghost.pose(), {.finish = {0.6F, hues.teal[3], 0.4F}});
        }
    }

    // A shaft of light where the best run ended.
    void draw_ghost_end(const Marker& end) const {
        const Vec3 foot = level(end.position) + skyward * now.ground.surface(end.position);
        draw_beam(foot, foot + skyward * 300, 4, 4, hues.fire[4]);
    }

private:
    // What arrives grows from nothing, and so does not pop in.
    static float grown(const Body& body) { return smooth_step(to_float(body.age + 1) / 16); }

    // What passes between the eye and the player would fill the picture, so it thins out.
    [[nodiscard]] float solidity(const Mesh& mesh, const Pose& pose, float scale) const {
        const Vec3 own_eye = pose.rotation.undo(eye - pose.position);
        const Vec3 nearest = clamp(own_eye, mesh.bounds().low * scale, mesh.bounds().high * scale);
        return clamp((length(own_eye - nearest) - 8) / 20, 0.15F, 1);
    }

    // Whether a hull is between the eye and the player: the egg that fills a box of some size, or a
    // fin or a tower that stands out of that.
    [[nodiscard]] bool hides_player(const Mesh& mesh, const Body& hull, Vec3 size) const {
        const Rotation axes = rotation(hull.attitude);
        const Vec3 from = axes.undo(eye - hull.position);
        const Vec3 to = axes.undo(world.body().position - hull.position);
        const Vec3 shrink{1 / size.x, 1 / size.y, 1 / size.z};
        const Vec3 own_eye = scaled(from, shrink);
        const Vec3 sight = scaled(to - from, shrink);
        const float share = clamp(-dot(own_eye, sight) / (dot(sight, sight) + 1e-6F), 0, 1);
        return length(own_eye + sight * share) < 0.52F || mesh.blocks(from, to);
    }

    // Thin wings need a line round them to show, and at night a light behind them.
    void pick_out(const Mesh& mesh, const Pose& pose, float scale) const {
        if (solidity(mesh, pose, scale) < 1) {
            return;
        }
        const auto& [left, up, forward] = pose.rotation;
        mesh.outline(list, {pose.position, {left * scale, up * scale, forward * scale}},
                     length(pose.position - eye) / focal);
        if (day.night && length(pose.position - eye) > 80) {
            const float span = mesh.bounds().high.x * scale;
            draw_glow(list, pose.position + normalized(pose.position - eye) * (span / 2),
                      span * 1.5F, with_alpha(hues.fire[3], 0.8F));
        }
    }

    // A boss that is an aircraft trails flame from `tail` metres along it, and so stands out.
    void draw_plume(const Body& body, float tail) const {
        const Vec3 from = body.pose() * Vec3{0, 0, tail};
        draw_streak(list, Layer::glow, from, from - body.velocity * 1.4F,
                    std::min(3.F, length(from - eye) / 60), hues.fire[3]);
    }

    // A light that swells until a weapon fires.
    void draw_charge(const Body& body, float warning) const {
        if (warning > 0) {
            const Vec3 front = body.position + normalized(eye - body.position) * body.shape.radius;
            draw_glow(list, front, std::min(6 + 16 * warning, length(front - eye) / 6),
                      art.shell[2]);
        }
    }

    // A load of water spreads as it falls, in drops that are thin enough to see the fire through.
    void draw_water(const Body& body) const {
        const float spread = std::min(1 + to_float(body.age) * 0.3F, 30.F);
        Random random{body.self.generation};
        for (std::size_t drop = 0; drop < (list.low_detail() ? 20U : 44U); ++drop) {
            const Vec3 aside = random.in_sphere() * spread;
            const Vec3 at =
                body.position + aside - body.velocity * (spread * random.between(0, 0.008F));
            const Vec3 tail = skyward * (1.5F + spread * 0.5F) - aside * 0.25F;
            draw_streak(list, Layer::solid, at, at + tail, 0.25F + spread * 0.06F,
                        drop % 4 == 0 ? white : hues.sky[drop % 4 + 1]);
        }
    }

    // The plume that the player throws up while skimming.
    void draw_spray(const Body& body) const {
        if (!now.skimming()) {
            return;
        }
        const Vec3 way = normalized(level(body.velocity));
        const Vec3 left = cross(skyward, way);
        for (std::uint32_t drop = 0; drop < 16; ++drop) {
            const float t = to_float((world.ticks + drop * 3) % 24) / 24;
            const Vec3 out = left * (drop % 2 == 0 ? 1.F : -1.F) + skyward * (0.9F - t * 0.6F);
            const Vec3 at = level(body.position) + way * (22 - 30 * t) + out * (1 + 13 * t);
            draw_streak(list, Layer::solid, at, at + way * 7 - out * 3, 0.5F + 1.3F * t,
                        drop % 3 == 0 ? hues.sky[3] : white);
        }
    }

    // A light that fades along its length, and as the eye comes near.
    void draw_beam(Vec3 from, Vec3 to, float first_width, float last_width, Color color) const {
        const Vec3 way = normalized(to - from);
        const float near = length(flattened(eye - from, way));
        const Color lit = with_alpha(color, clamp(near / 250 - 0.1F, 0, 0.7F));
        const Color gone = with_alpha(color, 0);
        const Vec3 aside = normalized(cross(from - eye, way));
        list.quad(Layer::glow,
                  {vertex(from - aside * first_width, lit), vertex(from + aside * first_width, lit),
                   vertex(to + aside * last_width, gone), vertex(to - aside * last_width, gone)});
    }

    void draw_searchlight(const Body& body) const {
        const float phase = seconds() * 24 + to_float(body.self.slot) * 83;
        const Vec3 way = rotation({phase, 62 + 12 * sin_deg(2 * phase)}).forward;
        draw_beam(body.position, body.position + way * 620, 2, 42, hues.sky[4]);
    }

    // Threads from the wing tips, which bend as it turns and so show where it is going.
    void draw_contrails(const Plane& plane, const Body& body, float span) const {
        constexpr int joints = 4;
        constexpr float seconds = 0.4F;
        const Rotation& axes = plane.motion.axes;
        const Vec3 bend = axes.up * sin_deg(clamp(plane.motion.rates.pitch * seconds, -40, 40));
        const float width = 0.8F * length(body.position - eye) / focal;
        for (const float side : {-span, span}) {
            Vec3 from = body.position + axes.left * (side * 0.9F);
            for (int joint = 0; joint < joints; ++joint) {
                const Vec3 to = from - (axes.forward - bend * to_float(joint)) *
                                           (length(body.velocity) * seconds);
                const Vec3 aside = normalized(cross(from - eye, to - from)) * width;
                const auto faded = [&](int at) {
                    return with_alpha(white, 0.55F * (1 - to_float(at) / joints));
                };
                list.quad(Layer::glow,
                          {vertex(from - aside, faded(joint)), vertex(from + aside, faded(joint)),
                           vertex(to + aside, faded(joint + 1)),
                           vertex(to - aside, faded(joint + 1))});
                from = to;
            }
        }
    }

    // The enemy takes less haze than the land, to stay in sight against it.
    [[nodiscard]] Finish finish(const Body& body, bool hit) const {
        // Briefly and not all the way, or under steady fire it would be a white blot.
        if (hit && !view.reduce_flashing) {
            return {0.45F, body.team == Team::player ? hues.fire[2] : hues.fire[4]};
        }
        if (day.night && body.team == Team::enemy) {
            return {0.25F, hues.fire[3]};
        }
        return {day.fog.amount(body.position - eye) * 0.55F, day.fog.color};
    }

    // What has just left the cockpit would fill the picture.
    [[nodiscard]] bool crowds_eye(const Body& body) const {
        return inside && length(body.position - eye) < 16;
    }

    // Whether an enemy is behind the player's aircraft.
    [[nodiscard]] bool hides_target() const {
        const auto behind = [&](Vec3 point) {
            const Vec3 own = list.facing().undo(world.body().position - eye);
            const Vec3 other = list.facing().undo(point - eye);
            return other.z > own.z && std::abs(other.x / other.z - own.x / own.z) < 0.24F &&
                   std::abs(other.y / other.z - own.y / own.z) < 0.14F;
        };
        bool hidden = false;
        each_target(world, [&](const Body& enemy) { hidden = hidden || behind(enemy.position); });
        return hidden && view.hud;
    }

    void draw_shadow(const Mesh& mesh, const Pose& pose) const {
        const Vec3 spot = level(pose.position) + skyward * now.ground.surface(pose.position);
        if (length(spot - eye) < 450 * detail && list.sees(spot, 25)) {
            const bool flat = spot.y == 0 || Airstrip::distance(spot) == 0;
            mesh.drop_shadow(list, pose, spot.y + (flat ? 1.F : 3.F));
        }
    }

    // Puffs of smoke that stream from a point to `length` behind it.
    void draw_trail(Vec3 source, Vec3 length, float size) const {
        const std::uint32_t puffs = list.low_detail() ? 4 : 8;
        const std::uint32_t interval = 64 / puffs;
        for (std::uint32_t puff = 0; puff < puffs; ++puff) {
            const float t =
                to_float(puff * interval + ticks % interval) / to_float(puffs * interval);
            Random random{ticks / interval - puff};
            draw_smoke(*this, source - length * t + random.in_sphere() * (size * t),
                       size * (0.4F + t), mix_colors(day.smoke[1], day.smoke[2], t),
                       1.5F * (1 - t));
        }
    }

    // Wing tips draw white threads in a hard turn.
    void draw_vapour(const Plane& plane, const Pose& pose, float span) const {
        const float strain = std::abs(plane.motion.rates.pitch) / 45;
        if (strain < 0.25F) {
            return;
        }
        for (const float side : {-span, span}) {
            const Vec3 tip = pose * Vec3{side, 0, -span * 0.4F};
            const Vec3 end = pose * Vec3{side, span * plane.motion.rates.pitch / 250, -span * 3};
            draw_streak(list, Layer::glow, tip, end, span * 0.03F,
                        with_alpha(white, std::min(strain, 1.F) * 0.4F));
        }
    }

    void draw_wake(const Body& body, float size) const {
        const Pose pose{level(body.position) + skyward * 0.4F, rotation(body.attitude)};
        const float stern = body.velocity == Vec3{} ? -1.8F : -5;
        const Color foam = fogged(day.sea[3], body.position);
        const auto point = [&](float across, float along, float strength) {
            return vertex(pose * (Vec3{across, 0, along} * size), with_alpha(foam, strength));
        };
        // A wave from each side of the bow, and churned water astern.
        for (const float side : {-1.F, 1.F}) {
            list.quad(Layer::glow, {point(0, 2, 0.9F), point(side * 0.6F, 0.9F, 0.8F),
                                    point(side * (0.6F - stern * 0.22F), stern, 0),
                                    point(side * 0.4F, 0, 0.5F)});
        }
        list.quad(Layer::glow, {point(-0.3F, -1, 0.7F), point(0.3F, -1, 0.7F),
                                point(0.5F, stern * 1.3F, 0), point(-0.5F, stern * 1.3F, 0)});
    }
};

} // namespace

void draw_objects(const Frame& frame) {
    const Painter painter{frame};
    frame.world.objects.render(painter);
    if (frame.view.ghost) {
        painter.draw_ghost(*frame.view.ghost);
    }
    if (frame.view.ghost_end) {
        painter.draw_ghost_end(*frame.view.ghost_end);
    }
}

} // namespace halfspace::flight
