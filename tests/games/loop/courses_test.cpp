// The built-in courses from end to end, their pictures, and what bad files are told.
#include "loop/loop.hpp"
#include "loop/pilot/pilot.hpp"
#include "loop/sim/logic.hpp"
#include "loop/view/frame.hpp"
#include "support/canvas.hpp"
#include "support/effort.hpp"
#include "support/faults.hpp"
#include "trial.hpp"

#include <set>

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
    const Vec3 seen = rotation(attitude_towards(rig.focus - rig.eye)).undo(point - rig.eye);
    return std::abs(atan2_deg(seen.x, seen.z)) < 35 && std::abs(atan2_deg(seen.y, seen.z)) < 27;
}

std::vector<Color> frame_of(const Loop& game, const View& view) {
    return Canvas(320, 240).photograph(game, view);
}

} // namespace

TEST_CASE("the autopilot finishes each course in 60 to 120 s, and sooner by the high route") {
    const int level = GENERATE(1, 2, 3);
    const Difficulty difficulty = GENERATE(Difficulty::easy, Difficulty::normal, Difficulty::hard);
    CAPTURE(level, difficulty);
    Trial trial(Assets{}, {.level = level, .difficulty = difficulty});
    const World at_start = trial.world;
    std::array<int, 2> ticks{};
    for (const Route route : {Route::high, Route::low}) {
        trial.world = at_start;
        std::set<Form> forms;
        std::set<Stunt> upside_down;
        bool went_high = false;
        int bad_views = 0;
        while (trial.world.race.phase == Phase::running) {
            trial.run(1, choose_input(trial.world, trial.rules, route));
            forms.insert(trial.section().form);
            upside_down.insert(trial.body.up.y < -0.95F ? trial.section().stunt : Stunt::none);
            went_high = went_high || trial.runner.spot.road != 0;
            const Rig& rig = trial.world.rig;
            const float across = std::abs(dot(normalized(rig.focus - rig.eye), trial.body.left()));
            const bool side_on = rig.side < 1 || !trial.body.grounded || across > 0.6F;
            const bool framed = in_frame(rig, trial.body.position);
            bad_views +=
                side_on && framed && eye_is_clear(trial.course().ground, trial.world) ? 0 : 1;
        }
        REQUIRE(trial.world.race.phase == Phase::finished);
        CHECK(bad_views == 0);
        CHECK(went_high == (route == Route::high));
        CHECK(upside_down.size() == 3);
        CHECK(forms.count(Form::pipe) + forms.count(Form::field) + forms.count(Form::chute) >= 2);
        ticks[static_cast<std::size_t>(route)] = trial.world.race.clock;
    }
    CHECK(ticks[0] >= 60 * 60);
    CHECK(ticks[0] + 3 * 60 < ticks[1]);
    CHECK(ticks[1] <= 120 * 60);
    CHECK(medal_for(trial.course(), ticks[0]) == Medal::gold);
    CHECK(medal_for(trial.course(), ticks[1]) == Medal::silver);
    CHECK(trial.course().starts.size() == info().stages.size());
}

TEST_CASE("a million ticks of random input never put the runner or the camera in the ground") {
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
            trial.world = {};
            trial.start({.level = 1 + random.below(3)});
            const auto road = static_cast<std::uint32_t>(random.below(8) == 0 ? 1 : 0);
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
        const Bvh& ground = trial.course().ground;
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
    game->start({.level = 6, .stage = 4});
    std::vector<std::uint8_t> bytes;
    for (int tick = 0; tick < 3000 && !game->status().over; ++tick) {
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
    CHECK(std::string(clock_text(3600 + 7 * 60 + 30)) == "1:07.50");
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
        {"{ run = 40, form = 'gap' }", "must start on solid ground"},
    }));
    const Assets assets = with_course(pieces);
    const std::string fault =
        fault_of([&] { return load_rules<Rules>(assets, "loop/rules.toml"); });
    CAPTURE(fault);
    CHECK(fault.find("loop/courses/tidewater.toml:4:") == 0);
    CHECK(fault.find(cause) != std::string::npos);
}
