#include "flight/scene.hpp"

#include "flight/hud.hpp"
#include "game/view.hpp"

#include <algorithm>

namespace halfspace::flight {
namespace {

// In metres. Nothing is drawn nearer than a fiftieth of the focus.
constexpr float focus_distance = 70;
constexpr float farthest = 9000;
// Both cameras look a little down, at what there is to defend.
constexpr float chase_dip = 10;
constexpr float cockpit_dip = 7;

Camera aimed(Vec3 eye, const Rotation& axes, float dip, float field_of_view) {
    Camera camera =
        camera_at(eye, attitude_of(axes * rotation({0, -dip})), field_of_view, focus_distance);
    camera.reach = farthest;
    return camera;
}

Camera chase_camera(const Situation& now) {
    const World& world = now.world;
    const Rotation& gaze = world.pilot.gaze;
    const float pace =
        clamp(length(world.body().velocity) / now.aircraft().frame.cruise_speed, 0.7F, 1.6F);
    // After a crash it draws back, to show the crater.
    const float shock =
        world.flying() ? 0
                       : smooth_step(to_float(now.rules.pilot.respawn - world.pilot.wrecked) / 70);
    Vec3 eye = world.body().position - gaze.forward * 26 + gaze.up * 10.5F +
               (skyward * 50 - level(gaze.forward) * 90) * shock;
    eye.y = std::max(eye.y, now.ground.surface(eye) + 3 + 30 * shock);
    const Rotation at_wreck = axes_along(world.body().position - eye, skyward);
    return aimed(
        eye, axes_along(mix(gaze.forward, at_wreck.forward, shock), mix(gaze.up, skyward, shock)),
        chase_dip * (1 - shock), 50 + 10 * pace);
}

Camera cockpit_camera(const Situation& now) {
    const World& world = now.world;
    return world.flying() ? aimed(world.body().position, world.plane().motion.axes, cockpit_dip, 60)
                          : chase_camera(now);
}

// An explosion shakes the eye less the farther off it is.
Vec3 felt_shake(const Art& art, const Effects& effects, Vec3 eye) {
    float nearest = 1e6F;
    for (const Burst& burst : effects.bursts) {
        nearest = burst.age > 0 && burst.age < 18 ? std::min(nearest, length(burst.position - eye))
                                                  : nearest;
    }
    return art.effects.shake(effects) * clamp(1.2F - nearest / 400, 0, 1);
}

} // namespace

void draw_scene(DrawList& list, const Situation& now, const Art& art, Sunlight& sunlight,
                const Effects& effects, const View& view, bool can_retry) {
    const World& world = now.world;
    const std::array cameras{chase_camera(now), cockpit_camera(now)};
    const Camera camera =
        view_camera(view, cameras, felt_shake(art, effects, world.body().position));
    list.look(camera);
    list.keep_in_view(world.body().position + world.body().velocity * 0.6F, 3);
    const float distance = 1 / convergence(camera);
    const Frame frame{
        .list = list,
        .now = now,
        .art = art,
        .day = art.days[static_cast<std::size_t>(world.status.level - 1) % art.days.size()],
        .view = view,
        .eye = camera.focus - list.facing().forward * distance,
        .focal = to_float(std::max(list.height(), 1)) * distance / camera.height,
        .detail = list.low_detail() ? 0.48F : 1,
        .inside = camera_share(view, 1) > 0.8F && world.flying()};
    sunlight.follow(now.ground.island, frame.day);

    if (frame.inside) {
        frame.day.meshes[art.cockpit].draw(list, {frame.eye, list.facing()});
    }
    draw_objects(frame);
    draw_woods(frame, sunlight);
    draw_terrain(frame, sunlight);
    draw_blazes(frame);
    draw_weather(frame);
    draw_backdrop(frame);
    art.effects.draw(list, effects);
    if (view.hud) {
        Hud(frame).draw(can_retry);
    }
}

} // namespace halfspace::flight
