// Tock, the wind-up courier, and its ghost.
#include "loop/view/frame.hpp"

namespace halfspace::loop {
namespace {

// Metres covered in the 100 ticks of each clip.
constexpr float jog_stride = 4;
constexpr float sprint_stride = 8;
constexpr Vec3 neck{0, 1.32F, -0.15F};

// The top of whatever is below a point: the course or a platform.
std::optional<SurfaceHit> floor_below(const World& world, const Rules& rules, Ray ray) {
    const Course& course = rules.course(world);
    std::optional<SurfaceHit> floor = rules.ground(world).cast(ray);
    for (const Deck& deck : course.decks) {
        const Vec3 position = Motion(world, rules).position(course.things[deck.thing]);
        if (auto hit = deck.shape.cast({ray.from - position, ray.direction, ray.length})) {
            hit->point += position;
            floor = floor && floor->distance < hit->distance ? floor : hit;
        }
    }
    return floor;
}

Stance stance(const Frame& frame) {
    const Runner& runner = frame.world.runner;
    const float ticks = to_float(frame.world.ticks % 36'000);
    const float speed = std::abs(runner.body.speed);
    if (runner.act == Act::hurt) {
        return frame.art.tock.stance(frame.art.hurt, ticks);
    }
    if (!runner.body.grounded) {
        const bool rising = runner.act == Act::flung && runner.body.flight.y > -0.1F;
        return frame.art.tock.stance(rising ? frame.art.soar : frame.art.fall, ticks);
    }
    if (frame.course.at(runner.spot).form == Form::rail) {
        return frame.art.tock.stance(frame.art.grind, ticks);
    }
    if (runner.skidding) {
        return frame.art.tock.stance(frame.art.skid, ticks);
    }
    if (speed > frame.rules.run.top_speed * 0.75F) {
        return frame.art.tock.stance(frame.art.sprint, runner.stride / sprint_stride * 100);
    }
    if (speed > 0.002F) {
        return frame.art.tock.stance(frame.art.jog, runner.stride / jog_stride * 100);
    }
    Random random{static_cast<std::uint64_t>(frame.world.race.clock)};
    const bool glad = frame.world.race.phase == Phase::finished;
    return frame.art.tock.stance(
        glad ? frame.art.tock.clips.pick("cheer", random).value_or(frame.art.stand)
             : frame.art.stand,
        ticks);
}

// Two ends that hang at a standstill and stream out at speed.
void draw_scarf(const Frame& frame, const Pose& neck_pose, float pace) {
    const float lift = std::min(pace, 1.F);
    for (const float side : {-1.F, 1.F}) {
        const auto at = [&](int joint, float edge) {
            const float t = to_float(joint) / 5;
            const float phase = to_float(frame.ticks % 360) * 23 - t * 400 + side * 60;
            const float flap = sin_deg(phase) * t * (0.02F + 0.13F * lift);
            const float width = edge * (0.13F - 0.07F * t);
            return neck_pose * Vec3{side * (0.2F + 0.45F * t + width * 0.6F),
                                    flap + width + t * mix(-0.7F, 0.25F, lift),
                                    -t * (0.3F + 1.1F * std::min(pace, 1.6F))};
        };
        for (int joint = 0; joint < 5; ++joint) {
            const std::array corners{at(joint, 1), at(joint, -1), at(joint + 1, -1),
                                     at(joint + 1, 1)};
            const Color color = frame.hues.teal[joint == 3 ? 4 : joint % 2 == 0 ? 3 : 2];
            frame.list.quad(Layer::solid, corners, color);
            frame.list.quad(Layer::solid, {corners[3], corners[2], corners[1], corners[0]}, color);
        }
    }
}

// A ribbon of light along the road behind, which picks the runner out in a wide side view.
void draw_trail(const Frame& frame, const Road& road, const Runner& runner, float strength) {
    constexpr int joints = 10;
    const float here = road.distance_at(runner.spot.place);
    const auto at = [&](int joint, float edge) {
        const float t = to_float(joint) / joints;
        const Pose surface = road.surface(road.place_at(here - t * runner.body.speed * 20));
        return vertex(surface * Vec3{0, 1 + edge * 0.6F * (1 - t), 0},
                      with_alpha(frame.hues.teal[3], strength * (1 - t)));
    };
    for (int joint = 0; strength > 0 && joint < joints; ++joint) {
        frame.list.quad(Layer::glow,
                        {at(joint, 1), at(joint, -1), at(joint + 1, -1), at(joint + 1, 1)});
    }
}

// Streaks of air that rush past.
void draw_rush(const Frame& frame, const Runner& runner, float strength) {
    const Vec3 along = normalized(runner.body.velocity());
    for (std::uint32_t i = 0; strength > 0 && i < 12; i += frame.list.low_detail() ? 3U : 1U) {
        const std::uint32_t age = frame.ticks + i * 5;
        Random random{age / 16 * 12 + i};
        const float angle = random.between(-20, 200);
        const Vec3 aside = runner.shown * Vec3{cos_deg(angle), sin_deg(angle), 0};
        const Vec3 head = runner.body.position + aside * random.between(1.8F, 5) +
                          along * (9 - to_float(age % 16) * 1.1F);
        draw_streak(frame.list, Layer::glow, head - along * 4, head, 0.07F,
                    with_alpha(frame.hues.teal[4], strength * 0.6F));
    }
}

void draw_hero(const Frame& frame) {
    const Runner& runner = frame.world.runner;
    if (!runner_marker(frame.world).visible && frame.world.race.phase != Phase::escaped) {
        return;
    }
    const Walker& body = runner.body;
    const float pace = length(body.velocity()) / frame.rules.run.top_speed;
    const bool steered = frame.course.at(runner.spot).path == Path::free;
    const float lean = steered ? runner.controls.steer * 34 * std::min(pace, 1.F) : 0;
    const Pose feet = Pose{runner.centre(), runner.shown} *
                      Pose{{0, -frame.rules.shape.ride, 0}, rotation({.roll = lean})};
    const bool flicker = runner.timers.safe > 0 && !frame.blink(8);
    const Finish finish{.fade = runner.timers.safe > 0 ? 0.3F : 0, .opacity = flicker ? 0.4F : 1};

    if (runner.rolled_up() || runner.act == Act::wind) {
        const float wound =
            to_float(runner.wound) / to_float(frame.rules.roll.wind_ticks) +
            to_float(runner.curled) / to_float(std::max(frame.rules.moves.drop_ticks, 1)) * 0.6F;
        const float spin =
            to_float(frame.world.ticks % 360) * (runner.act == Act::wind ? 37.F : 23.F);
        const Pose hub = feet * Pose{{0, 0.85F, 0}};
        frame.art.wheel.draw(frame, hub * Pose{.rotation = rotation({0, -spin})},
                             {.finish = finish});
        draw_scarf(frame, hub * Pose{{0, 0.55F, -0.3F}}, pace + wound);
        if (runner.act == Act::homing) {
            draw_streak(frame.list, Layer::glow, hub.position, hub.position - body.flight * 9, 0.9F,
                        frame.hues.teal[3]);
        }
        if (wound > 0) {
            draw_glow(frame.list, hub.position, 1 + wound,
                      with_alpha(frame.hues.teal[2], wound * 0.45F));
        }
    } else {
        const Stance now = stance(frame);
        frame.art.tock.draw(frame, now, feet, finish);
        draw_scarf(frame, {feet * now.pose * neck, feet.rotation}, pace);
    }
    if (body.grounded && body.tag < first_platform_tag) {
        draw_trail(frame, frame.course.roads[runner.spot.road], runner,
                   frame.world.rig.side * clamp((pace - 1.05F) * 3, 0, 1));
    }
    draw_rush(frame, runner, clamp((pace - 1.15F) * 2, 0, 1));

    if (const auto floor = floor_below(frame.world, frame.rules, {body.position, -body.up, 40})) {
        const Vec3 left = normalized(cross(floor->normal, body.forward), body.left());
        frame.draw_shadow({floor->point, {left, floor->normal, cross(left, floor->normal)}},
                          0.55F + 2 / (5 + floor->distance));
    }
}

void draw_ghost(const Frame& frame, const Pose& pose, float ride) {
    const float distance = length(pose.position - frame.eye);
    if (distance < frame.range / 2 && frame.list.sees(pose.position, 2)) {
        const Finish finish{0.55F, frame.hues.sky[1], clamp(distance / 10 - 0.4F, 0, 0.8F)};
        frame.art.tock.draw(frame,
                            frame.art.tock.stance(frame.art.sprint, to_float(frame.ticks % 20) * 5),
                            pose * Pose{{0, -ride, 0}}, finish);
    }
}

} // namespace

void draw_runner(const Frame& frame) {
    const View& view = frame.view;
    draw_hero(frame);
    if (const auto ghost = on_course(view.ghost, frame.world);
        ghost && view.ghost && view.ghost->visible) {
        draw_ghost(frame, {*ghost, rotation(view.ghost->attitude)}, frame.rules.shape.ride);
    }
}

} // namespace halfspace::loop
