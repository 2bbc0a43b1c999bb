// Flight's cameras, and the order in which a frame is put together.
#include "flight/view/frame.hpp"
#include "math/trig.hpp"

#include <algorithm>

namespace halfspace::flight {
namespace {

// In metres. Nothing is drawn nearer than a fiftieth of the focus.
constexpr float focus_distance = 70;
constexpr float farthest = 9000;
// Both cameras look a little down, at what there is to defend.
constexpr float chase_dip = 11;
constexpr float cockpit_dip = 7;

Camera aimed(Vec3 eye, const Rotation& axes, float dip, float field_of_view) {
    Camera camera =
        camera_at(eye, attitude_of(axes * rotation({0, -dip})), field_of_view, focus_distance);
    camera.reach = farthest;
    return camera;
}

// How the chase camera leaves its usual place to keep a boss in the picture.
struct Glance {
    Attitude turn{};
    // From 0 to 1: how far it has drawn back and widened.
    float retreat = 0;
};

// It looks part of the way round, and never so far as to lose the aircraft or its sights. With the
// boss dead ahead it does nothing. It eases in as the boss arrives, and out as that goes down.
Glance glance(const Situation& now, const Rotation& gaze) {
    const World& world = now.world;
    const BossType* boss = now.boss();
    if (boss == nullptr) {
        return {};
    }
    const BossState& state = world.boss.state;
    const int ticks = BossFight{boss->kind}.beaten(state) ? 180 - state.clock : state.age;
    const Vec3 offset = world.objects.body(world.boss.hull)->position - world.body().position;
    const float eased = smooth_step(to_float(ticks) / 60);
    // The way to a boss that is close by changes too fast to follow.
    const float afar = smooth_step(length(offset) / 160);
    const Vec3 way = normalized(gaze.undo(offset));
    // Nor may the eye back into a hull that is in the air.
    const float hull = boss->footing == Footing::air ? boss->kind.parts[0].size.z / 2 : 0;
    const float room = smooth_step((length(offset) - hull - 20) / 100);
    return {{30 * way.x * eased * afar, clamp(26 * way.y, 0, 9) * eased * afar},
            eased * room * smooth_step(1.2F * (1 - way.z))};
}

// The gaze trails the nose. Under assisted controls the camera makes that up from side to side, so
// that the sights stay in the middle and a turn shows what it is turning to.
Rotation into_turn(const World& world) {
    const Rotation& gaze = world.pilot.gaze;
    if (!world.pilot.assisted) {
        return gaze;
    }
    const Vec3 nose = gaze.undo(world.plane().motion.axes.forward);
    return gaze * rotation({clamp(atan2_deg(nose.x, nose.z), -15, 15)});
}

Camera cockpit_camera(const Situation& now) {
    const World& world = now.world;
    return world.flying() ? aimed(world.body().position, world.plane().motion.axes, cockpit_dip, 60)
                          : chase_camera(now);
}

// It starts on the last village that was saved, and draws back for as far as trees are drawn.
// It stays under the clouds.
Camera ending_camera(const Situation& now, float farthest_out) {
    const World& world = now.world;
    const float t =
        smooth_step(to_float(world.career.finale) / to_float(std::max(now.rules.run.ending, 1)));
    const Vec3 subject =
        mix(world.progress.site, skyward * 40, t * farthest_out / 1400) + skyward * 60;
    const float bearing =
        attitude_towards(world.progress.site).yaw + to_float(world.career.finale) * 0.11F - 50;
    Vec3 eye = subject + rotation({bearing, mix(10, 13, t)}).forward * mix(260, farthest_out, t);
    eye.y = std::max(eye.y, now.ground.surface(eye) + 60);
    return aimed(eye, axes_along(subject - eye, skyward), 0, 60);
}

// An explosion shakes the eye less the farther off it is.
float felt_shake(const Effects& effects, Vec3 eye) {
    float nearest = 1e6F;
    for (const Burst& burst : effects.bursts) {
        nearest = burst.age > 0 && burst.age < 18 ? std::min(nearest, length(burst.position - eye))
                                                  : nearest;
    }
    return clamp(1.2F - nearest / 400, 0, 1);
}

} // namespace

Camera chase_camera(const Situation& now) {
    const World& world = now.world;
    const Rotation ahead = into_turn(world);
    const auto [turn, retreat] = glance(now, ahead);
    const Rotation gaze = ahead * rotation(turn);
    const float pace =
        clamp(length(world.body().velocity) / now.aircraft().frame.cruise_speed, 0.7F, 1.6F);
    // After a crash it draws back, to show the crater.
    const float shock =
        world.flying() ? 0
                       : smooth_step(to_float(now.rules.pilot.respawn - world.pilot.wrecked) / 50);
    Vec3 eye = world.body().position - gaze.forward * mix(31, 62, retreat) +
               gaze.up * mix(16, 28, retreat) + (skyward * 50 - level(gaze.forward) * 90) * shock;
    eye.y = std::max(eye.y, now.ground.surface(eye) + 3 + 30 * shock);
    const Rotation at_wreck = axes_along(world.body().position - eye, skyward);
    return aimed(
        eye, axes_along(mix(gaze.forward, at_wreck.forward, shock), mix(gaze.up, skyward, shock)),
        chase_dip * (1 - shock), 50 + 10 * pace + 10 * retreat);
}

void draw_frame(const KitFrame<World, Rules, Art>& kit, const Situation& now, Sunlight& sunlight) {
    DrawList& list = kit.list;
    const Body& player = kit.world.body();
    const Camera camera = kit.world.career.finale > 0
                              ? ending_camera(now, list.low_detail() ? 380 : 800)
                              : kit.camera(std::array{chase_camera(now), cockpit_camera(now)},
                                           felt_shake(kit.effects, player.position));
    list.look(fitted(camera, list.aspect()));
    const Frame frame{kit, now};
    if (frame.view.hud) {
        draw_mirror(frame);
        list.look(fitted(camera, list.aspect()));
    }
    list.keep_in_view(player.position + player.velocity * 0.6F, 3);
    sunlight.follow(now.ground.island, frame.day);

    if (frame.inside) {
        frame.day.meshes[frame.art.cockpit].draw(list, {frame.eye, list.facing()});
    }
    draw_objects(frame);
    draw_landmarks(frame);
    draw_woods(frame, sunlight);
    draw_terrain(frame, sunlight);
    draw_fires(frame);
    draw_sea(frame);
    draw_weather(frame);
    frame.day.sky.draw(list);
    frame.draw_effects();
    if (frame.view.hud) {
        draw_hud(frame);
    }
}

} // namespace halfspace::flight
