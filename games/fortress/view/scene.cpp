// The cameras and skies of Fortress, and the order in which a frame is put together.
#include "fortress/view/frame.hpp"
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

// From 1 to 0: whether the cockpit camera is in the ship, or has left it to watch a crash.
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

Camera follow(const Follower& follower, const Body& ship, const Rules& rules, float aspect) {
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

std::array<Camera, camera_names.size()> all_cameras(const Cameras& cameras, const World& world,
                                                    const Rules& rules, float aspect) {
    const Body& ship = world.ship_body();
    const Rotation axes = rotation(cameras.attitude);
    const float height =
        std::max(cameras.size.y, cameras.size.x / aspect) * mix(1, boss_zoom, boss_share(world));
    const Camera iso{.focus = Vec3{0, 0, ship.position.z} +
                              axes.left * ((cameras.anchor.x - 0.5F) * height * aspect) +
                              axes.up * ((cameras.anchor.y - 0.5F) * height),
                     .attitude = cameras.attitude,
                     .height = height,
                     .reach = reach};
    const Camera chase = follow(cameras.chase, ship, rules, aspect);
    return {iso, chase,
            mix(chase, follow(cameras.cockpit, ship, rules, aspect), seated(world.ship(), rules))};
}

// The sky being left, the next, and how far the change has come.
struct Turn {
    const StageSky& from;
    const StageSky& to;
    float share;
};

// The sky turns over the last rows of a stage, and is the next one's as that begins.
Turn turn_at(const World& world, const Rules& rules, const ViewFile& view) {
    constexpr int turning_rows = 24;
    static_assert(turning_rows < rows_ahead, "the next level is laid out no nearer than that");
    const auto sky_at = [&](int row) -> const StageSky& {
        return view.stages[static_cast<std::size_t>(rules.row(world, row).stage)];
    };
    const float rail = world.ship_body().position.z;
    const int here = row_at(rail);
    const StageSky& from = sky_at(here);
    if (&sky_at(here + turning_rows) == &from) {
        return {from, from, 0};
    }
    int first = here + 1;
    while (&sky_at(first) == &from) {
        ++first;
    }
    const float rows_left = (row_position(first).z - rail) / cell_size - 0.5F;
    return {from, sky_at(first), smooth_step(clamp(1 - rows_left / turning_rows, 0, 1))};
}

void draw_sky(const Frame& frame, const Camera& camera, const Turn& turn,
              const std::optional<Cover>& floor) {
    // The planets swing into view on the way across open space.
    const Layout& layout = frame.rules.layout(frame.world);
    const float row = frame.rail / cell_size - to_float(frame.world.course.origin);
    const float across = (row - to_float(layout.start(Stage::space))) /
                         to_float(layout.start(Stage::inner) - layout.start(Stage::space));
    const Vec2 swing = Vec2{-0.22F, -0.3F} * sin_deg(180 * clamp(across, 0, 1));
    // In perspective they stand on the horizon, and the stars are still until the camera turns.
    const Vec2 gaze = Vec2{camera.attitude.yaw, camera.attitude.pitch} * frame.perspective;
    const Vec2 shift =
        swing * (1 - frame.perspective / 2) + Vec2{0, -1.15F} * frame.perspective + gaze * 0.015F;
    const float flown = frame.perspective < 1 ? frame.rail : 0;
    frame.art.view.skies[turn.from.sky].draw_turning(
        frame.list, frame.art.view.skies[turn.to.sky], turn.share,
        {Vec2{-0.5F, 0.25F} * flown + gaze * 6, shift, frame.perspective}, floor);
}

} // namespace

void draw_frame(const KitFrame<World, Rules, Art>& kit) {
    DrawList& list = kit.list;
    const World& world = kit.world;
    const float perspective = 1 - camera_share(kit.view, iso_camera);
    const Camera exact =
        kit.camera(all_cameras(kit.art.view.cameras, world, kit.rules, list.aspect()),
                   mix(1, 0.4F, perspective));
    const Camera steady = perspective > 0 ? exact : snapped(exact, list.pixel_height());
    list.look(steady);
    const float inside = camera_share(kit.view, cockpit_camera) * seated(world.ship(), kit.rules);
    if (world.ship().wrecked == 0) {
        // From the cockpit it is the way ahead that fire and smoke must not hide.
        list.keep_in_view(world.ship_body().position + Vec3{0, 0, inside < 0.5F ? 0.F : 90.F}, 3);
    }

    const Turn turn = turn_at(world, kit.rules, kit.art.view);
    const Fog fog = mix(mix(turn.from.iso_fog, turn.from.fog, perspective),
                        mix(turn.to.iso_fog, turn.to.fog, perspective), turn.share);
    const Frame frame{kit,
                      fog,
                      perspective,
                      inside,
                      steady.focus - exact.focus,
                      steady.height / to_float(list.height())};
    draw_objects(frame);
    frame.draw_effects();
    draw_sky(frame, steady, turn, frame.art.scenery.draw(frame));
    if (frame.view.hud) {
        draw_hud(frame);
    }
}

} // namespace halfspace::fortress
