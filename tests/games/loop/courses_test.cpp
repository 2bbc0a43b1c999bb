// The built-in courses from end to end, their pictures, and what bad files are told.
#include "loop/loop.hpp"
#include "loop/pilot/pilot.hpp"
#include "loop/sim/logic.hpp"
#include "loop/view/frame.hpp"
#include "support/canvas.hpp"
#include "support/effort.hpp"
#include "support/faults.hpp"
#include "trial.hpp"

#include <utility>

using namespace halfspace;
using namespace halfspace::loop;

namespace {

// The course is made of closed solids, so the way out of one is through the back of a triangle.
bool is_inside(const Bvh& ground, Vec3 point, Vec3 direction) {
    const auto hit = ground.cast({point, direction, 50});
    return hit && dot(hit->normal, direction) > 0;
}

// Seams between solids can fool one ray, but not three.
bool is_buried(const Bvh& ground, Vec3 point) {
    return is_inside(ground, point, {0, 1, 0}) && is_inside(ground, point, {0.6F, 0.8F, 0}) &&
           is_inside(ground, point, {0, 0.8F, -0.6F});
}

bool eye_is_clear(const Bvh& ground, const World& world) {
    return !ground.nearest(world.rig.eye, 0.5F) && !is_buried(ground, world.rig.eye);
}

// Whether a point is well inside a picture of 4 by 3.
bool in_frame(const Rig& rig, Vec3 point) {
    const Vec3 seen =
        axes_along(rig.focus - rig.eye, rotation(rig.heading).up).undo(point - rig.eye);
    return std::abs(atan2_deg(seen.x, seen.z)) < 35 && std::abs(atan2_deg(seen.y, seen.z)) < 27;
}

std::vector<Color> frame_of(const Loop& game, const View& view) {
    return Canvas(320, 240).photograph(game, view);
}

} // namespace

TEST_CASE("the pilots finish every course in view, and the expert's time sets the best medal") {
    Trial trial(Assets{});
    REQUIRE(trial.rules.courses.size() == 9);
    for (int level = 1; level <= 9; level += test::effort(1, 4)) {
        std::array<int, 2> ticks{};
        for (const Style style : {Style::careful, Style::daring}) {
            CAPTURE(level, style);
            trial.start({.level = level}, Mode::time_attack);
            const Course& course = trial.course();
            float highest = 0;
            int swings = 0;
            bool side_on = false;
            while (trial.world.race.phase == Phase::running) {
                trial.run(1, choose_input(trial.world, trial.rules, style));
                if (trial.body.grounded && trial.runner.spot.road != 0 &&
                    trial.world.ticks % 16 == 0) {
                    const Pose below =
                        course.surface({0, course.roads[0].place_near(trial.body.position)});
                    highest = std::max(highest, trial.body.position.y - below.position.y);
                }
                const Rig& rig = trial.world.rig;
                swings += std::exchange(side_on, rig.side > 0.5F) == (rig.side > 0.5F) ? 0 : 1;
                const bool framed = in_frame(rig, trial.runner.centre());
                if (!framed || !eye_is_clear(trial.rules.ground(trial.world), trial.world)) {
                    FAIL_CHECK("at tick "
                               << trial.world.ticks
                               << (framed ? " the eye is buried" : " it is out of view"));
                }
            }
            REQUIRE(trial.world.race.phase == Phase::finished);
            CHECK(swings >= 2);
            CHECK((highest > 11 || style == Style::careful));
            ticks[static_cast<std::size_t>(style)] = trial.world.race.clock;
        }
        CAPTURE(level, ticks[0], ticks[1]);
        CHECK(medal_for(trial.course(), ticks[0]) == Medal::silver);
        CHECK(medal_for(trial.course(), ticks[1]) == Medal::ace);
        CHECK(medal_for(trial.course(), ticks[1] + 60) == Medal::gold);
        CHECK(trial.course().starts.size() == info().stages.size());
    }
}

TEST_CASE("a million ticks of random input never put the runner or the camera in the ground",
          "[long]") {
    Trial trial(Assets{});
    Random random{21};
    Input input;
    int grounded = 0;
    int overhead = 0;
    int faults = 0;
    const int ticks = test::effort(1'000'000, 20'000);
    for (int tick = 0; tick < ticks; ++tick) {
        // Chance alone would never get far, so it is dropped all over, at up to the speed limit.
        if (tick % 250 == 0 || trial.world.race.phase != Phase::running) {
            trial.start({.level = 1 + random.below(9)});
            const auto road =
                static_cast<std::uint32_t>(random.below(4) == 0 ? 1 + random.below(4) : 0);
            const float place = random.between(2, trial.course().roads[road].spline.end() - 2);
            const Pose pose = trial.course().surface({road, place});
            trial.runner.spot = {road, place};
            trial.body = {pose * Vec3{0, 0.8F, 0}, pose.rotation.up, pose.rotation.forward, true,
                          random.between(-0.4F, 0.94F)};
            trial.world.race.gems = 50;
        }
        if (random.below(15) == 0) {
            const std::uint64_t bits = random.bits();
            // Each button is down a quarter of the time, and the stick leans forward.
            input = {static_cast<std::uint16_t>(bits & bits >> 16U),
                     static_cast<std::int8_t>(bits >> 32U), static_cast<std::int8_t>(bits >> 57U)};
        }
        const Vec3 from = trial.body.position;
        trial.run(1, input);
        const Vec3 to = trial.body.position;
        // What has crumbled is no longer there.
        const bool crumbling = trial.world.race.collapse.end > 0;
        const Bvh& ground = trial.rules.ground(trial.world, crumbling);
        const bool through =
            to != from && ground.cast({from, normalized(to - from), length(to - from)});
        const bool inside = ground.nearest(to, 0.59F) || is_buried(ground, to);
        if (through || inside || !std::isfinite(length(to)) || !eye_is_clear(ground, trial.world)) {
            UNSCOPED_INFO("tick " << tick << ": through " << through << ", inside " << inside);
            REQUIRE(++faults < 5);
        }
        grounded += trial.body.grounded ? 1 : 0;
        overhead += trial.body.up.y < 0 ? 1 : 0;
    }
    CHECK(faults == 0);
    CHECK(grounded > ticks / 4);
    CHECK(overhead > ticks / 1000);
}

TEST_CASE("the last goal wins the run, and any level and stage can be started") {
    const auto game = std::make_unique<Loop>(Assets{});
    game->start({.level = 3'000'000, .stage = 99});
    CHECK(game->status().stage == 4);
    game->start({.level = 18, .stage = 4});
    std::vector<std::uint8_t> bytes;
    for (int tick = 0; tick < 5000 && !game->status().over; ++tick) {
        CHECK_FALSE(game->outcome().won);
        game->tick(game->autopilot());
    }
    CHECK(game->outcome().won);
    game->save(bytes);
    CHECK(game->load(bytes));

    game->world().runner.spot.road = 9;
    game->save(bytes);
    CHECK_FALSE(game->load(bytes));
}

TEST_CASE("the picture follows the view, and shows a ghost only on its own course") {
    const auto game = std::make_unique<Loop>(Assets{});
    game->start({});
    const View plain;
    const std::vector<Color> usual = frame_of(*game, plain);
    CHECK((frame_of(*game, {.hud = false}) != usual));
    CHECK((frame_of(*game, {.hints = false}) != usual));
    CHECK((frame_of(*game, {.camera = 1}) != usual));
    CHECK((frame_of(*game, {.ghost_end = game->player()}) != usual));
    Marker ghost = game->player();
    ghost.position += {2, 0, 3};
    CHECK((frame_of(*game, {.ghost = ghost}) != usual));
    ghost.position.y += marker_storey;
    CHECK((frame_of(*game, {.ghost = ghost}) == usual));

    game->world().rig.heading.roll = 90;
    const std::vector<Color> level = frame_of(*game, {.reduce_shake = true});
    CHECK((frame_of(*game, plain) != usual));
    game->world().rig.heading.roll = 0;
    CHECK((frame_of(*game, {.reduce_shake = true}) == level));
}

TEST_CASE("a fault in a course is named with its file and line") {
    const auto [pieces, cause] = GENERATE(table<std::string, std::string>({
        {"{ run = 40, tunr = 10 }", "did you mean 'turn'?"},
        {"{ loop = 1 }", "loop"},
        {"{ run = 40, form = 'tube' }", "tube"},
        {"{ name = 'ledge', run = 40, put = [{ a = 'spring', to = 'legde' }] }", "mean 'ledge'?"},
        {"{ name = 'a', run = 40 }, { name = 'a', run = 40 }", "another piece is named 'a'"},
        {"{ run = 40, put = [{ a = 'gem', left = 7 }] }", "13 metres wide"},
        {"{ run = 40, rise = -100 }", "ends in the sea"},
        {"{ run = 40 }, { run = 40, form = 'gap', put = [{ a = 'checkpoint' }] }", "solid ground"},
        {"{ run = 40 }, { loop = 9, put = [{ a = 'checkpoint' }] }", "solid ground"},
        {"{ run = 40, roll = 90 }, { loop = 9 }", "only a run can follow a wall"},
        {"{ run = 40 }, { planet = 50 }", "reaches the sea"},
        {"{ run = 90, put = [{ a = 'parcel', count = 9 }] }", "may have 8 parcels"},
        {"{ run = 40, form = 'gap' }", "must start on solid ground"},
    }));
    const Assets assets = with_course(pieces);
    const std::string fault =
        fault_of([&] { return load_rules<Rules>(assets, "loop/rules.toml"); });
    CAPTURE(fault);
    CHECK(fault.find("loop/courses/tidewater.toml:4:") == 0);
    CHECK(fault.find(cause) != std::string::npos);
}
