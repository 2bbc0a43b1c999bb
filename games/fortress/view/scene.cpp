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
    const float since = clamp(to_float(world.ticks - world.events.stage_began) / zoom_ticks, 0, 1);
    return world.boss ? since : to_float(world.course.escape > 0);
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

Camera follow(const Follower& follower, const Body& ship, const Rules& rules, float aspect,
              float incline, float raised) {
    const Vec3 rail{0, rules.flight.rail_height, ship.position.z};
    const Vec3 offset = scaled(ship.position - rail, {follower.follow.x, follower.follow.y, 0});
    const Attitude attitude{ship.attitude.yaw * follower.lean,
                            ship.attitude.pitch * follower.lean + follower.pitch + incline + raised,
                            ship.attitude.roll * follower.lean};
    // A picture narrower than 4:3 shows more height, not less width.
    const float half = follower.field_of_view / 2;
    const float widening = clamp(4 / (3 * aspect), 1, 3);
    Camera camera =
        camera_at(rail + offset + rotation({.pitch = incline}) * follower.eye, attitude,
                  2 * atan2_deg(sin_deg(half) * widening, cos_deg(half)), focus_distance);
    camera.reach = reach;
    return camera;
}

std::array<Camera, camera_names.size()> all_cameras(const Cameras& cameras, const World& world,
                                                    const Rules& rules, const Relief& relief,
                                                    float aspect) {
    const Body& ship = world.ship_body();
    // The cameras look along the slope ahead.
    const float rise = relief.height(ship.position.z + 70);
    const float incline = atan2_deg(rise - relief.height(ship.position.z - 30), 100);
    const Rotation axes = rotation(cameras.attitude);
    const float height =
        std::max(cameras.size.y, cameras.size.x / aspect) * mix(1, boss_zoom, boss_share(world));
    const Camera iso{.focus = Vec3{0, 0.3F * rise, ship.position.z} +
                              axes.left * ((cameras.anchor.x - 0.5F) * height * aspect) +
                              axes.up * ((cameras.anchor.y - 0.5F) * height),
                     .attitude = cameras.attitude,
                     .height = height,
                     .reach = reach};
    // The others turn part of the way towards a boss's height, so that all of it stays in view.
    const float to_boss =
        boss_share(world) * atan2_deg(rules.flight.rail_height + 4 - ship.position.y, 80);
    // Drawing back with a longer lens makes the boss larger, and the ship before it smaller.
    Follower behind = cameras.chase;
    behind.eye = behind.eye * mix(1, 1.35F, boss_share(world));
    behind.field_of_view /= mix(1, 1.2F, boss_share(world));
    const Camera chase = follow(behind, ship, rules, aspect, incline, 0.25F * to_boss);
    return {iso, chase,
            mix(chase, follow(cameras.cockpit, ship, rules, aspect, incline, 0.6F * to_boss),
                seated(world.ship(), rules))};
}

// What is behind a place.
struct Backdrop {
    const Sky* sky;
    Fog iso_fog, fog;
    float dark;
};

Backdrop backdrop_at(const World& world, const Rules& rules, const Art& art, int number) {
    const Row& row = rules.row(world, number);
    const StageSky& usual = art.view.stages[static_cast<std::size_t>(row.stage)];
    const StageLook& look = art.scenery.look(row.place);
    Backdrop result{&art.view.skies[usual.sky], usual.iso_fog, usual.fog, look.dark};
    if (look.sky) {
        result.sky = &art.scenery.skies()[*look.sky];
        result.iso_fog.color = result.fog.color = look.haze;
    }
    return result;
}

// The sky being left, the next, and how far the change has come.
struct Turn {
    Backdrop from, to;
    float share;
};

// The sky turns over the last rows of a place, and is the next one's as that begins.
Turn turn_at(const World& world, const Rules& rules, const Art& art) {
    constexpr int turning_rows = 24;
    static_assert(turning_rows < rows_ahead, "the next level is laid out no nearer than that");
    const float rail = world.ship_body().position.z;
    const int here = row_at(rail);
    const Backdrop from = backdrop_at(world, rules, art, here);
    const auto place_at = [&](int row) { return rules.row(world, row).place; };
    if (place_at(here + turning_rows) == place_at(here)) {
        return {from, from, 0};
    }
    int first = here + 1;
    while (place_at(first) == place_at(here)) {
        ++first;
    }
    const float rows_left = (row_position(first).z - rail) / cell_size - 0.5F;
    return {from, backdrop_at(world, rules, art, first),
            smooth_step(clamp(1 - rows_left / turning_rows, 0, 1))};
}

// Where the searchlights' beams lean over the ground.
void find_lamps(Frame& frame) {
    frame.world.objects.each([&](const Target& target, const Body& body) {
        if (const TargetType& type = frame.rules.type(target); type.beam > 0) {
            frame.lamps.add(body.position + Vec3{50 * beam_of(type, target, body).x, 0, 0});
        }
    });
}

// A burst that begins again every `period` ticks, wherever `place` puts it with that one's dice.
template <class Where>
void repeat_burst(const Frame& frame, Effect effect, std::uint32_t period, std::uint32_t lead,
                  Where place) {
    const std::uint32_t clock = frame.world.ticks + lead;
    const std::uint32_t seed = clock / period * 61 + lead;
    Random dice{seed};
    frame.art.effects.draw(frame.list,
                           Burst{.effect = effect,
                                 .position = frame.lifted(place(dice)),
                                 .seed = seed,
                                 .age = static_cast<std::uint16_t>(clock % period + 1)});
}

// The place's own sparks or fires, at rows that stay put beyond the far side of the way.
void draw_weather(const Frame& frame) {
    const int spacing = frame.list.low_detail() ? 6 : 3;
    const int here = row_at(frame.rail) / spacing;
    for (int row = here * spacing; row <= (here + 1) * spacing + 16; row += spacing) {
        const StageLook& look = frame.art.scenery.look(frame.rules.row(frame.world, row).place);
        if (look.effect) {
            repeat_burst(frame, *look.effect, 70, static_cast<std::uint32_t>(row) * 37 % 997,
                         [&](Random& dice) {
                             return row_position(row) + Vec3{38, 14, 0} + dice.in_sphere() * 10;
                         });
        }
    }
}

// The last fortress blows up astern, a squadron comes to fly the ship home, and there are
// fireworks.
void draw_ending(const Frame& frame) {
    const float seconds = to_float(frame.world.tally.ticks) * tick_seconds;
    const bool early = seconds < 4;
    for (std::uint32_t index = 0; index < (early || frame.list.low_detail() ? 2 : 4); ++index) {
        const float ahead = early ? 10 : 75 + 25 * to_float(index);
        repeat_burst(frame, early ? frame.art.meltdown : frame.art.firework, 90, index * 37,
                     [&](Random& dice) {
                         return Vec3{early ? 45.F : 10.F, early ? 0.F : 30.F, frame.rail + ahead} +
                                scaled(dice.in_sphere(), {45, 20, 25});
                     });
    }
    const float left = row_position(frame.world.course.origin).z - frame.rail;
    // They come as the tally goes. From behind they fly level with the ship, below the cards.
    const float height = mix(23, frame.world.ship_body().position.y - 2, frame.perspective);
    for (int index = 0; index < 4; ++index) {
        const float rank = to_float(1 + index / 2);
        const float side = index % 2 == 0 ? 1 : -1;
        const float come = smooth_step(clamp((seconds - 6.5F - rank) / 3, 0, 1));
        const float gone = smooth_step(clamp(1.4F - left / 200, 0, 1));
        const Vec3 place{side * rank * (19 + 70 * gone),
                         height + 2 * sin_deg(90 * seconds + 70 * to_float(index)) + 60 * gone,
                         frame.rail + mix(-170, 62 - 17 * rank, come)};
        if (come > 0 && gone < 1) {
            const Pose pose{place, rotation({.roll = side * (360 * come + 60 * gone)})};
            frame.art.ship.draw(frame.list, pose, {.scale = 0.8F, .finish = {.opacity = 1 - gone}});
            draw_streak(frame.list, Layer::glow, place - Vec3{0, 0, 6}, place - Vec3{0, 0, 40},
                        2.4F, with_alpha(frame.art.exhaust, 1 - gone));
        }
    }
}

void draw_bursts(const Frame& frame) {
    if (frame.relief.level()) {
        frame.draw_effects();
        return;
    }
    Effects effects = frame.effects;
    for (Burst& burst : effects.bursts) {
        burst.position = frame.lifted(burst.position);
    }
    for (Effects::Popup& popup : effects.popups) {
        popup.position = frame.lifted(popup.position);
    }
    frame.art.effects.draw(frame.list, effects);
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
    turn.from.sky->draw_turning(
        frame.list, *turn.to.sky, turn.to.sky == turn.from.sky ? 0 : turn.share,
        {Vec2{-0.5F, 0.25F} * flown + gaze * 6, shift, frame.perspective}, floor);
}

} // namespace

Relief::Relief(const World& world, const Rules& rules) {
    const float rail = world.ship_body().position.z;
    first_row_ = row_at(rail) - reach;
    for (std::size_t row = 0; row < slopes_.size(); ++row) {
        slopes_[row] = rules.row(world, first_row_ + static_cast<int>(row)).slope / cell_size;
        level_ = level_ && slopes_[row] == 0;
        if (row > 0) {
            heights_[row] = heights_[row - 1] + (slopes_[row - 1] + slopes_[row]) * cell_size / 2;
        }
    }
    const float here = height(rail);
    for (float& each : heights_) {
        each -= here;
    }
}

float Frame::darkness(Vec3 position) const {
    const auto light = [&](Vec3 centre, float width, float length) {
        const Vec3 offset{(position.x - centre.x) / width, 0, (position.z - centre.z) / length};
        return clamp(1.25F - dot(offset, offset), 0, 1);
    };
    float lit = light(world.ship_body().position + Vec3{0, 0, 24}, 22, 48);
    for (const Vec3 lamp : lamps) {
        lit = std::max(lit, light(lamp, 20, 22));
    }
    // An alarm puts half of the lights on.
    const float alarm = clamp(to_float(world.defence.alarm) / 30, 0, 1);
    return dark * (1 - lit) * (1 - 0.45F * alarm);
}

void draw_frame(const KitFrame<World, Rules, Art>& kit) {
    DrawList& list = kit.list;
    const World& world = kit.world;
    const float perspective = 1 - camera_share(kit.view, iso_camera);
    const Relief relief(world, kit.rules);
    const Camera exact =
        kit.camera(all_cameras(kit.art.view.cameras, world, kit.rules, relief, list.aspect()),
                   mix(1, 0.4F, perspective));
    const Camera steady = perspective > 0 ? exact : snapped(exact, list.pixel_height());
    list.look(steady);
    const float inside = camera_share(kit.view, cockpit_camera) * seated(world.ship(), kit.rules);
    if (world.ship().wrecked == 0) {
        // From the cockpit it is the way ahead that fire and smoke must not hide.
        list.keep_in_view(world.ship_body().position + Vec3{0, 0, inside < 0.5F ? 0.F : 90.F}, 3);
    }

    const Turn turn = turn_at(world, kit.rules, kit.art);
    Fog fog = mix(mix(turn.from.iso_fog, turn.from.fog, perspective),
                  mix(turn.to.iso_fog, turn.to.fog, perspective), turn.share);
    const float dark = mix(turn.from.dark, turn.to.dark, turn.share);
    fog.color = mix_colors(fog.color, kit.hues.fire[0],
                           dark * clamp(to_float(world.defence.alarm) / 30, 0, 1));
    const float dot_size = steady.height / to_float(list.height());
    Frame frame{kit, fog, perspective, inside, steady.focus - exact.focus, dot_size, relief, dark};
    if (dark > 0) {
        find_lamps(frame);
    }
    draw_objects(frame);
    draw_bursts(frame);
    draw_weather(frame);
    if (world.tally.ticks > 0 && kit.rules.is_last(world)) {
        draw_ending(frame);
    }
    draw_sky(frame, steady, turn, frame.art.scenery.draw(frame));
    if (frame.view.hud) {
        draw_hud(frame);
    }
}

} // namespace halfspace::fortress
