// The render pass of the object list.
#include "draw/shapes.hpp"
#include "flight/view/frame.hpp"
#include "math/trig.hpp"

#include <algorithm>

namespace halfspace::flight {
namespace {

class Painter {
public:
    explicit Painter(const Frame& frame) : frame_(frame), list_(frame.list), art_(frame.art) {}

    void draw(const Plane& plane, const Body& body) const {
        const World& world = frame_.world;
        const bool player = body.self == world.pilot.plane;
        if (player && !world.flying()) {
            return;
        }
        const Pose pose{body.position, plane.motion.axes};
        const Mesh& mesh = frame_.day.meshes[art_.aircraft[plane.type]];
        draw_shadow(mesh, pose);
        if (player && frame_.inside) {
            return;
        }
        const float scale = player ? 1 : frame_.magnified(body.position, true);
        const Vec3 tail = pose * Vec3{0, 0, mesh.bounds().low.z * scale};
        const float span = mesh.bounds().high.x * scale;
        if (plane.arms.armour < frame_.rules.aircraft[plane.type].unit.armour * 0.45F) {
            draw_trail(tail, body.velocity * (player ? 0.11F : 1.1F),
                       span * (player ? 0.13F : 0.4F));
        }
        if (!frame_.list.sees(body.position, 4 * span)) {
            return;
        }
        Finish look = finish(body, plane.arms);
        look.opacity = player && hides_target() ? 0.5F : 1;
        mesh.draw(list_, pose, {.scale = scale, .finish = look});
        if (player) {
            draw_glow(list_, tail, span * (0.12F + 0.2F * plane.motion.throttle),
                      with_alpha(hues_.sky[3], 0.9F));
            draw_vapour(plane, pose, span);
            return;
        }
        // Seen from the front or behind, its wings are too thin to show without a line round them.
        const auto& [left, up, forward] = pose.rotation;
        mesh.outline(list_, {pose.position, {left * scale, up * scale, forward * scale}},
                     length(body.position - frame_.eye) / frame_.focal);
        draw_glow(list_, tail, span * 0.14F, hues_.fire[3]);
        draw_contrails(plane, body, span);
    }

    void draw(const Turret& turret, const Body& body) const {
        const TurretType& type = frame_.rules.turrets[turret.type];
        if (frame_.day.searchlights && type.footing != Footing::air) {
            draw_searchlight(body);
        }
        if (!frame_.list.sees(body.position, 3 * type.unit.radius)) {
            return;
        }
        const Pose pose = body.pose();
        const Attitude aim = attitude_towards(pose.rotation.undo(turret.aim));
        const std::array joints{rotation({aim.yaw}), rotation({0, std::max(aim.pitch, 15.F)})};
        // It grows from nothing, and so does not pop in.
        const float scale =
            smooth_step(to_float(body.age + 1) / 45) * frame_.magnified(body.position, false);
        const Mesh& mesh = frame_.day.meshes[art_.turrets[turret.type]];
        mesh.draw(list_, pose,
                  {.scale = scale, .finish = finish(body, turret.arms), .joints = joints});
        if (type.footing == Footing::air) {
            draw_shadow(mesh, pose);
        } else if (type.footing == Footing::sea) {
            draw_wake(body, type.unit.radius * scale);
        }
        if (turret.arms.armour < type.unit.armour * 0.6F) {
            draw_trail(body.position, {-25, -90, -12}, type.unit.radius * 0.5F);
        }
        if (frame_.day.searchlights) {
            draw_glow(list_, body.position, type.unit.radius * 1.4F,
                      with_alpha(hues_.fire[2], 0.5F));
        }
    }

    void draw(const Shot& /*shot*/, const Body& body) const {
        if (crowds_eye(body)) {
            return;
        }
        const bool mine = body.team == Team::player;
        const Vec3 tail =
            body.position -
            body.velocity *
                (tick_seconds * to_float(std::clamp(body.age - (frame_.inside ? 3 : 0), 0, 4)));
        // A tracer is never thinner than a couple of dots.
        const float width =
            std::max(length(body.position - frame_.eye) / frame_.focal * 2.6F, 0.5F);
        draw_streak(list_, Layer::solid, body.position, tail, width * (mine ? 1 : 1.4F),
                    mine ? hues_.teal[4] : hues_.fire[4]);
        draw_glow(list_, body.position, width * 2.4F,
                  with_alpha(mine ? hues_.teal[2] : hues_.fire[2], 0.9F));
    }

    void draw(const Bomb& /*bomb*/, const Body& body) const {
        if (crowds_eye(body)) {
            return;
        }
        const Pose pose{body.position, axes_along(body.velocity, skyward)};
        if (body.team == Team::player) {
            frame_.day.meshes[art_.bomb].draw(
                list_, pose, {.scale = std::min(1 + to_float(body.age) / 70, 3.F)});
            draw_streak(list_, Layer::glow, body.position, body.position - body.velocity * 0.2F,
                        1.5F, with_alpha(white, 0.6F));
            return;
        }
        draw_streak(list_, Layer::solid, body.position, body.position - body.velocity * 0.35F, 4,
                    hues_.fire[3]);
        draw_glow(list_, body.position, 9, hues_.fire[3]);
    }

    void draw(const Missile& missile, const Body& body) const {
        if (crowds_eye(body)) {
            return;
        }
        const Pose pose{body.position, axes_along(body.velocity, skyward)};
        frame_.day.meshes[art_.missile].draw(list_, pose);
        draw_glow(list_, pose * Vec3{0, 0, -3}, body.team == Team::enemy ? 7 : 3, hues_.fire[3]);
        Vec3 from = body.position;
        float faded = to_float((body.age + Missile::trail_interval - 1) % Missile::trail_interval) /
                      Missile::trail_interval;
        float width = 0.4F;
        for (const Vec3 to : missile.trail) {
            const float next_width = std::min(0.7F + faded * 0.45F, length(to - frame_.eye) / 70);
            const Vec3 aside = normalized(cross(list_.sight(from), from - to));
            list_.quad(Layer::veil,
                       {from + aside * width, from - aside * width, to - aside * next_width,
                        to + aside * next_width},
                       with_alpha(frame_.day.cloud[4], 1 - faded / to_float(missile.trail.size())));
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
            draw_streak(list_, Layer::solid, at, at - body.velocity * 0.1F - aside * side, 0.9F,
                        white);
            draw_glow(list_, at, 2.5F + spread / 6, hues_.fire[4]);
        }
    }

    void draw(const Wreck& wreck, const Body& body) const {
        const Mesh& mesh = frame_.day.meshes[art_.aircraft[wreck.type]];
        const float scale = frame_.magnified(body.position, true);
        const float span = mesh.bounds().high.x * mix(1, scale, 0.5F);
        mesh.draw(list_, body.pose(), {.scale = scale, .finish = {0.6F, hues_.ink[1]}});
        draw_trail(body.position, body.velocity * std::min(to_float(body.age) / 60, 1.3F),
                   span * 0.55F);
        draw_streak(list_, Layer::solid, body.position, body.position - body.velocity * 0.3F,
                    span * 0.6F, hues_.fire[3]);
        draw_glow(list_, body.position, span, hues_.fire[3]);
    }

    void draw(const Ring& /*ring*/, const Body& body) const {
        const bool next = frame_.now.next_ring() == &body;
        Attitude attitude = body.attitude;
        attitude.roll = to_float(frame_.world.ticks % 360);
        frame_.day.meshes[art_.ring].draw(
            list_, {body.position, rotation(attitude)},
            {.scale = frame_.rules.ring_radius * smooth_step(to_float(body.age + 30) / 60),
             .finish = {next ? 0 : 0.45F, frame_.day.fog.color}});
    }

    void draw_ghost(const Marker& ghost) const {
        if (ghost.visible && length(ghost.position - frame_.eye) > 12) {
            frame_.day.meshes[art_.aircraft[frame_.world.plane().type]].draw(
                list_, ghost.pose(), {.finish = {0.6F, hues_.teal[3], 0.4F}});
        }
    }

    // A shaft of light where the best run ended.
    void draw_ghost_end(const Marker& end) const {
        const Vec3 foot = level(end.position) + skyward * frame_.now.ground.surface(end.position);
        draw_beam(foot, foot + skyward * 300, 4, 4, hues_.fire[4]);
    }

private:
    // A light that fades along its length, and as the eye comes near.
    void draw_beam(Vec3 from, Vec3 to, float first_width, float last_width, Color color) const {
        const Vec3 way = normalized(to - from);
        const float near = length(flattened(frame_.eye - from, way));
        const Color lit = with_alpha(color, clamp(near / 250 - 0.1F, 0, 0.7F));
        const Color gone = with_alpha(color, 0);
        const Vec3 aside = normalized(cross(from - frame_.eye, way));
        list_.quad(Layer::glow,
                   {vertex(from - aside * first_width, lit),
                    vertex(from + aside * first_width, lit), vertex(to + aside * last_width, gone),
                    vertex(to - aside * last_width, gone)});
    }

    void draw_searchlight(const Body& body) const {
        const float phase = frame_.seconds() * 24 + to_float(body.self.slot) * 83;
        const Vec3 way = rotation({phase, 62 + 12 * sin_deg(2 * phase)}).forward;
        draw_beam(body.position, body.position + way * 620, 2, 42, hues_.sky[4]);
    }

    // Threads from the wing tips, which bend as it turns and so show where it is going.
    void draw_contrails(const Plane& plane, const Body& body, float span) const {
        constexpr int joints = 4;
        constexpr float seconds = 0.4F;
        const Rotation& axes = plane.motion.axes;
        const Vec3 bend = axes.up * sin_deg(clamp(plane.motion.rates.pitch * seconds, -40, 40));
        const float width = 0.8F * length(body.position - frame_.eye) / frame_.focal;
        for (const float side : {-span, span}) {
            Vec3 from = body.position + axes.left * (side * 0.9F);
            for (int joint = 0; joint < joints; ++joint) {
                const Vec3 to = from - (axes.forward - bend * to_float(joint)) *
                                           (length(body.velocity) * seconds);
                const Vec3 aside = normalized(cross(from - frame_.eye, to - from)) * width;
                const auto faded = [&](int at) {
                    return with_alpha(white, 0.55F * (1 - to_float(at) / joints));
                };
                list_.quad(Layer::glow,
                           {vertex(from - aside, faded(joint)), vertex(from + aside, faded(joint)),
                            vertex(to + aside, faded(joint + 1)),
                            vertex(to - aside, faded(joint + 1))});
                from = to;
            }
        }
    }

    // The enemy takes less haze than the land, to stay in sight against it.
    [[nodiscard]] Finish finish(const Body& body, const Arms& arms) const {
        // Briefly and not all the way, or under steady fire it would be a white blot.
        if (arms.hurt > 5 && !frame_.view.reduce_flashing) {
            return {0.45F, body.team == Team::player ? hues_.fire[2] : hues_.fire[4]};
        }
        return {frame_.day.fog.amount(body.position - frame_.eye) * 0.55F, frame_.day.fog.color};
    }

    // What has just left the cockpit would fill the picture.
    [[nodiscard]] bool crowds_eye(const Body& body) const {
        return frame_.inside && length(body.position - frame_.eye) < 16;
    }

    // On a bombing run the target passes behind the player's own aircraft.
    [[nodiscard]] bool hides_target() const {
        const World& world = frame_.world;
        const Body* target = world.objects.body(world.pilot.target);
        return frame_.view.hud && target != nullptr && !frame_.now.airborne(target->self) &&
               degrees_between(target->position - frame_.eye, world.body().position - frame_.eye) <
                   3.5F;
    }

    void draw_shadow(const Mesh& mesh, const Pose& pose) const {
        const Vec3 spot = level(pose.position) + skyward * frame_.now.ground.surface(pose.position);
        if (length(spot - frame_.eye) < 450 * frame_.detail && frame_.list.sees(spot, 25)) {
            const bool flat = spot.y == 0 || Airstrip::distance(spot) == 0;
            mesh.drop_shadow(list_, pose, spot.y + (flat ? 1.F : 3.F));
        }
    }

    // Puffs of smoke that stream from a point to `length` behind it.
    void draw_trail(Vec3 source, Vec3 length, float size) const {
        constexpr std::uint32_t puffs = 8;
        constexpr std::uint32_t interval = 8;
        const std::uint32_t ticks = frame_.world.ticks;
        for (std::uint32_t puff = 0; puff < puffs; ++puff) {
            const float t = to_float(puff * interval + ticks % interval) / (puffs * interval);
            Random random{ticks / interval - puff};
            draw_smoke(frame_, source - length * t + random.in_sphere() * (size * t),
                       size * (0.4F + t), mix_colors(frame_.day.smoke[1], frame_.day.smoke[2], t),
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
            draw_streak(list_, Layer::glow, tip, end, span * 0.03F,
                        with_alpha(white, std::min(strain, 1.F) * 0.4F));
        }
    }

    void draw_wake(const Body& body, float size) const {
        const Pose pose{level(body.position) + skyward * 0.4F, rotation(body.attitude)};
        const float stern = body.velocity == Vec3{} ? -1.8F : -5;
        const Color foam = frame_.fogged(frame_.day.sea[3], body.position);
        const auto point = [&](float across, float along, float strength) {
            return vertex(pose * (Vec3{across, 0, along} * size), with_alpha(foam, strength));
        };
        // A wave from each side of the bow, and churned water astern.
        for (const float side : {-1.F, 1.F}) {
            list_.quad(Layer::glow, {point(0, 2, 0.9F), point(side * 0.6F, 0.9F, 0.8F),
                                     point(side * (0.6F - stern * 0.22F), stern, 0),
                                     point(side * 0.4F, 0, 0.5F)});
        }
        list_.quad(Layer::glow, {point(-0.3F, -1, 0.7F), point(0.3F, -1, 0.7F),
                                 point(0.5F, stern * 1.3F, 0), point(-0.5F, stern * 1.3F, 0)});
    }

    const Frame& frame_;
    DrawList& list_;
    const Art& art_;
    const Hues& hues_ = art_.hues;
};

} // namespace

void draw_objects(const Frame& frame) {
    const Painter painter(frame);
    frame.world.objects.render(painter);
    if (frame.view.ghost) {
        painter.draw_ghost(*frame.view.ghost);
    }
    if (frame.view.ghost_end) {
        painter.draw_ghost_end(*frame.view.ghost_end);
    }
}

} // namespace halfspace::flight
