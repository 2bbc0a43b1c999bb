// Running, jumping, slopes, loops and paths, against figures worked out by hand.
#include "trial.hpp"

#include <algorithm>
#include <cmath>

using namespace halfspace;
using namespace halfspace::loop;

namespace {

const Input ahead = holding({Button::up});
const Input leap = holding({Button::fire});
const Input curl_up = holding({Button::action});

// The highest that the runner's feet get in a jump whose button is held for so many ticks.
float jump_height(int held) {
    Trial trial("{ run = 100 }");
    float highest = 0;
    for (int tick = 0; tick < 70; ++tick) {
        trial.run(1, tick < held ? leap : Input{});
        highest = std::max(highest, trial.body.position.y - 100.8F);
    }
    return highest;
}

// The least speed at the foot of a loop that never drops to the slipping speed of 2.5, for a runner
// who does not push. By energy, v^2 falls by twice the work of the slope and of friction.
float least_loop_speed(double radius, double pull_up, double pull_down, double friction) {
    const double r = (radius - 0.8) * 16;
    // It is slowest just past the top, where the slope first makes up for friction.
    const double past = std::asin(friction / pull_down);
    const double work = pull_up * 2 * r - pull_down * r * (1 - std::cos(past)) +
                        friction * r * (std::acos(-1.0) + past);
    return static_cast<float>(std::sqrt(2.5 * 2.5 + 2 * work));
}

} // namespace

TEST_CASE("the runner gains, loses and brakes speed at the rates of the rules") {
    Trial trial("{ run = 400 }");
    CHECK(trial.until(ahead, [&] { return trial.speed() >= 6; }) == 128); // 6 / 0.047
    trial.run(60, ahead);
    CHECK(trial.speed() == 6);
    CHECK(trial.until({}, [&] { return trial.speed() == 0; }) == 128);
    trial.place(50, 6);
    CHECK(trial.until(holding({Button::down}), [&] { return trial.speed() <= 0; }) == 12);
    trial.place(50, 6);
    trial.run(100, curl_up);
    CHECK(about(trial.speed(), 6 - 2.3F, 0.01F));
}

TEST_CASE("free running turns at 200 degrees a second") {
    Trial trial("{ run = 200, form = 'field', width = 80 }");
    trial.place(100, 0);
    const Input left = holding({Button::up, Button::left});
    trial.run(30, left);
    const float before = attitude_towards(trial.body.forward).yaw;
    trial.run(30, left);
    CHECK(about(wrap_degrees(attitude_towards(trial.body.forward).yaw - before), 100, 0.1F));
}

TEST_CASE("a jump is as high as its button is held") {
    // v^2 / 2g + v / 2, in sixteenths; cut short, it has had one tick at 6.5.
    CHECK(about(jump_height(60), (6.5F * 6.5F / 0.44F + 3.25F) / 16, 0.02F));
    CHECK(about(jump_height(1), (6.5F + 4 * 4 / 0.44F - 2) / 16, 0.02F));
}

TEST_CASE("a jump may be pressed a moment before landing, or a moment after an edge") {
    const auto [early, jumps] = GENERATE(table<int, bool>({{2, true}, {6, true}, {10, false}}));
    Trial trial("{ run = 60, side = true }, { run = 60, side = true, form = 'gap' }");
    trial.run(1, leap);
    const World airborne = trial.world;
    const int flight = trial.until({}, [&] { return trial.body.grounded; });
    trial.world = airborne;
    trial.run(flight - early);
    trial.run(early + 2, leap);
    CHECK(trial.body.grounded != jumps);

    trial.place(50, 6);
    trial.until(ahead, [&] { return !trial.body.grounded; });
    trial.run(early, ahead);
    trial.run(1, leap);
    CHECK((trial.body.flight.y > 0) == jumps);
}

TEST_CASE("slopes pull harder on a runner who rolls down, and less on one who rolls up") {
    // It climbs 3 in every 5 along it.
    Trial trial("{ spline = [[0, 120, 160]] }");
    const auto gain = [&](float speed, const Input& input) {
        trial.place(100, speed);
        trial.run(10, input);
        return (std::abs(trial.speed()) - std::abs(speed)) / 10;
    };
    CHECK(about(gain(5, ahead), 0.047F - 0.6F * 0.125F, 1e-3F));
    CHECK(about(gain(-5, {}), 0.6F * 0.125F - 0.047F, 1e-3F));
    CHECK(about(gain(5, curl_up), -0.6F * 0.078F - 0.023F, 1e-3F));
    CHECK(about(gain(-5, curl_up), 0.6F * 0.31F - 0.023F, 1e-3F));
}

TEST_CASE("the runner can stand on a gentle hill, and set off up it") {
    // It climbs 7 in every 25 along it.
    Trial trial("{ spline = [[0, 28, 96]] }");
    trial.run(30);
    CHECK(trial.speed() == 0);
    trial.run(100, ahead);
    CHECK(about(trial.speed(), 4.7F - 12.5F * 7 / 25, 0.01F));
}

TEST_CASE("too slow on 45 degrees or more, the runner slips and has no control for 30 ticks") {
    Trial gentle("{ spline = [[0, 93, 100]] }");
    gentle.place(70, 1);
    gentle.run(5, ahead);
    CHECK(gentle.runner.timers.lock == 0);

    Trial steep("{ spline = [[0, 107, 100]] }");
    steep.place(70, 3);
    steep.until(ahead, [&] { return steep.runner.timers.lock > 0; });
    CHECK(about(steep.speed(), 2.48F, 0.025F));
    const float before = steep.speed();
    CHECK(steep.runner.timers.lock == 30);
    steep.run(29, holding({Button::up, Button::fire, Button::left}));
    CHECK(steep.body.grounded);
    CHECK(about(steep.speed(), before - 29 * 0.125F * 107 / 146.45F, 0.01F));
}

TEST_CASE("a dash is as fast as it was wound") {
    const auto [wound, speed] = GENERATE(table<int, float>({{10, 7.5F}, {40, 12}, {200, 12}}));
    Trial trial("{ run = 200 }");
    trial.run(wound, curl_up);
    CHECK(trial.speed() == 0);
    trial.run(1);
    CHECK(about(trial.speed(), speed - 0.023F, 1e-3F));
    CHECK(trial.runner.rolled_up());
}

TEST_CASE("a loop is passed just above the speed that the physics predicts, and not just below") {
    const int radius = GENERATE(7, 9, 13);
    const bool rolling = GENERATE(true, false);
    const float share = GENERATE(1.02F, 0.98F);
    CAPTURE(radius, rolling, share);
    Trial trial("{ run = 60, side = true }, { loop = " + std::to_string(radius) +
                " }, { run = 60, side = true }");
    // Drag above the top speed has no closed form. It does not touch a runner who rolls.
    trial.rules.run.drag = 0;
    const float least = rolling ? least_loop_speed(radius, 0.078, 0.31, 0.023)
                                : least_loop_speed(radius, 0.125, 0.125, 0.047);
    trial.place(60, least * share);
    float highest = 0;
    trial.until(rolling ? curl_up : Input{}, [&] {
        highest = std::max(highest, trial.body.position.y - 100);
        return !trial.body.grounded ||
               (highest > to_float(radius) && trial.section().stunt == Stunt::none);
    });
    CHECK(trial.body.grounded == (share > 1));
    CHECK(highest > 1.7F * to_float(radius));

    // The fall is onto the road, and a dash from there gets round.
    trial.until({}, [&] { return trial.body.grounded && trial.speed() == 0; });
    CHECK(trial.world.status.deaths == 0);
    trial.run(45, curl_up);
    trial.until(ahead, [&] { return trial.world.race.phase == Phase::finished; });
    CHECK(trial.world.status.deaths == 0);
}

TEST_CASE("a spline and a pair of walls each guide the runner round bends") {
    const bool walls = GENERATE(false, true);
    const std::string style = walls ? "form = 'chute'" : "side = true";
    Trial trial("{ run = 40, " + style + " }, { run = 94, turn = 180, " + style +
                " }, { run = 40, " + style + " }");
    if (walls) {
        // The spline now lies to one side, so only the walls can keep the runner in the middle.
        Road& road = trial.rules.courses[0].roads[0];
        std::vector<Vec3> points;
        points.reserve(road.sections.size());
        for (const Section& section : road.sections) {
            points.push_back(section.pose * Vec3{1.5F, 0, 0});
        }
        road.spline = BSpline(points);
    }
    trial.place(20, 6);
    const float radius = 94 / pi;
    float worst = 0;
    trial.until(holding({Button::right}), [&] {
        const Vec3 from_centre = trial.body.position - Vec3{radius, 100.8F, 40};
        worst = std::max(worst, from_centre.z > 0 ? std::abs(length(from_centre) - radius) : 0);
        return from_centre.x > 0 && from_centre.z < -10;
    });
    CHECK(worst < 0.25F);
    CHECK(trial.speed() == 6);
    CHECK(degrees_apart(trial.body.forward, {0, 0, -1}) < 2);
}

TEST_CASE("hand-overs between free running and both kinds of path keep heading and speed") {
    Trial trial("{ run = 60 }, { run = 60, side = true, width = 13 }, { run = 60, turn = 30, form "
                "= 'chute', width = 13 }, { run = 30 }, { run = 30, form = 'chute', width = 13 }, "
                "{ run = 30, side = true, width = 13 }, { run = 40 }");
    trial.place(54, 6);
    trial.body.turn(GENERATE(-20.F, 0.F, 25.F));
    int hand_overs = 0;
    for (int tick = 0; tick < 600; ++tick) {
        const Walker before = trial.body;
        const loop::Path path = trial.section().path;
        // The key that runs in a side view is kept down after it.
        trial.run(1, hand_overs == 0 ? ahead : holding({Button::right}));
        hand_overs += trial.section().path != path ? 1 : 0;
        REQUIRE(trial.speed() == 6);
        REQUIRE(degrees_apart(before.forward, trial.body.forward) < 6.01F);
        REQUIRE(about(length(trial.body.position - before.position), 0.375F, 1e-3F));
    }
    CHECK(hand_overs == 6);
}

TEST_CASE("a runner who meets a kerb squarely is turned along the road") {
    Trial trial("{ run = 400 }");
    trial.place(100, 5);
    trial.body.turn(GENERATE(-105.F, -90.F, 75.F, 90.F, 105.F));
    trial.run(180, ahead);
    CHECK(degrees_apart(trial.body.forward, {0, 0, 1}) < 1);
    CHECK(trial.speed() > 2.5F);
}

TEST_CASE("the wall of a half-pipe turns the runner back down") {
    Trial trial("{ run = 400, form = 'pipe' }");
    trial.place(60, 6);
    trial.body.turn(20);
    trial.until(ahead, [&] { return trial.body.position.y > 101.5F; });
    trial.until(ahead, [&] { return trial.body.position.x < -3; });
    CHECK(trial.speed() > 5.5F);
}
