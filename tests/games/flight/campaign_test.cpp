// The built-in campaign, as its pilots find it.
#include "../campaign.hpp"
#include "lookout.hpp"
#include "support/canvas.hpp"

#include <map>
#include <set>

using namespace halfspace;
using namespace halfspace::flight;

TEST_CASE("Flight's three pilots", "[long]") {
    test::check_three_pilots(info(), {.fewest_minutes = 20, .most_minutes = 25});
}

TEST_CASE("no mission of Flight is a free ride", "[long]") {
    test::check_no_free_ride(info(), {.level = GENERATE(range(test::effort(1, 9), 11))});
}

TEST_CASE("endless defence has no ceiling", "[long]") {
    test::check_no_ceiling(info(), {.chosen = {0, 0, 1}});
}

TEST_CASE("the lesson is passed by a novice, and with full controls") {
    const auto game = info().create({});
    CHECK(test::play(*game, novice_pilot(1), {.chosen = {0, 0, 3}}, 3 * test::minute, 1)
              .reached_ending);
    CHECK(
        test::play(*game, auto_pilot(), {.chosen = {0, 1, 3}}, 3 * test::minute, 1).reached_ending);
    CHECK(std::string(game->outcome().cause) == "LESSON PASSED");
}

TEST_CASE("a campaign on six buttons is crowded, and has fire in every mission") {
    const auto game = std::make_unique<Flight>(Assets{});
    const World& world = game->world();
    game->start({.level = test::effort(1, 10)});
    std::set<std::string> kinds;
    std::set<int> burnt;
    unsigned buttons = 0;
    int ticks = 0;
    int crowded = 0;
    while (!world.status.over) {
        const Input input = game->autopilot();
        buttons |= input.buttons;
        game->tick(input);
        if (world.progress.debrief > 0) {
            continue;
        }
        const Situation now = game->situation(world);
        int threats = world.fire.burning > 0 ? 1 : 0;
        world.objects.each(
            [&](const OneOf<Plane, Turret, Raider, Hull, Ring> auto&, const Body& body) {
                threats +=
                    body.team != Team::player && length(body.position - world.body().position) < 500
                        ? 1
                        : 0;
            });
        world.objects.each([&](const Plane& it, const Body&) {
            kinds.insert(now.rules.aircraft[it.type].unit.name);
        });
        world.objects.each([&](const Turret& it, const Body&) {
            kinds.insert(now.rules.turrets[it.type].unit.name);
        });
        world.objects.each([&](const Raider& it, const Body&) {
            kinds.insert(now.rules.raiders[it.enemy.kind].kind.model);
        });
        burnt.insert(world.fire.burning > 15 ? world.status.level : 0);
        crowded += threats >= 2 ? 1 : 0;
        ++ticks;
    }
    CHECK(buttons < 1U << button_count);
    if (test::effort(1, 0) == 1) {
        CHECK(std::string(game->outcome().cause) == "THE FOREST STANDS");
        CHECK(crowded > ticks * 2 / 3);
        CHECK(world.career.kills > 250);
        CHECK(kinds.size() > 14);
        CHECK(burnt.size() == 1 + 10);
    }
}

TEST_CASE("five seconds never pass with nothing in reach, and each boss is mostly in the picture") {
    const auto game = std::make_unique<Flight>(Assets{});
    const World& world = game->world();
    std::map<int, std::array<int, 2>> boss_ticks;
    for (const bool for_score : {false, true}) {
        game->start({.seed = 2, .level = test::effort(1, 10)});
        Lookout lookout;
        while (!world.status.over) {
            game->tick(game->autopilot({.for_score = for_score}));
            if (world.progress.debrief > 0) {
                lookout = {};
                continue;
            }
            const Situation now = game->situation(world);
            lookout.watch(now);
            if (lookout.slack >= 5 * ticks_per_second) {
                FAIL("mission " << world.status.level << ", tick " << world.progress.mission_time);
            }
            if (now.boss() != nullptr) {
                ++boss_ticks[world.status.level][lookout.boss_in_view ? 1 : 0];
            }
        }
    }
    CHECK(static_cast<int>(boss_ticks.size()) == test::effort(3, 1));
    for (const auto& [level, ticks] : boss_ticks) {
        CAPTURE(level);
        CHECK(ticks[1] > ticks[0]);
    }
}

TEST_CASE("in every mission, an expert who leaves the fire until last loses the village") {
    const auto game = std::make_unique<Flight>(Assets{});
    const World& world = game->world();
    const int level = GENERATE(range(test::effort(1, 10), 11));
    int lost = 0;
    for (std::uint64_t seed = 1; seed <= 5 && lost < 3; ++seed) {
        game->start({.seed = seed, .level = level});
        while (!world.status.over && world.progress.debrief == 0) {
            game->tick(heedless_of_fire(*game));
        }
        lost += world.progress.ending == Ending::homes_lost ? 1 : 0;
    }
    CAPTURE(level);
    CHECK(lost == 3);
}

TEST_CASE("the open sea has more than waves on it") {
    const auto game = std::make_unique<Flight>(Assets{});
    Canvas canvas(320, 240);
    for (const float bearing : {0.F, 90.F, 180.F, 270.F}) {
        game->start({});
        World& world = game->world();
        const Rotation outward = rotation({bearing});
        world.body().position = outward.forward * 1400 + skyward * 60;
        world.pilot.gaze = outward;
        // Reefs and boats differ with the island, and nothing else out there does.
        const std::vector<Color> one = canvas.photograph(*game, View{.hud = false});
        ++world.progress.island;
        const std::vector<Color> other = canvas.photograph(*game, View{.hud = false});
        int differing = 0;
        for (std::size_t i = std::size_t{320} * 85; i < one.size(); ++i) {
            differing += one[i] != other[i] ? 1 : 0;
        }
        CAPTURE(bearing);
        CHECK(differing > 600);
    }
}

TEST_CASE("two seeds differ in where the first fire is, and every island has its landmarks") {
    const auto game = std::make_unique<Flight>(Assets{});
    std::set<int> bearings;
    for (std::uint64_t seed = 1; seed <= static_cast<std::uint64_t>(test::effort(20, 3)); ++seed) {
        for (const int level : {1, 4, 7, 9}) {
            CAPTURE(seed, level);
            game->start({.seed = seed, .level = level});
            const World& world = game->world();
            const Ground ground = game->situation(world).ground;
            CHECK(ground.clearance(world.body().position) > 20);
            CHECK(ground.island.trees() > 3000);
            for (const Vec3 village : ground.island.villages()) {
                CHECK(ground.surface(village) > 0);
                CHECK(ground.surface(ground.island.water_near(village)) == 0);
            }
            if (level == 1) {
                REQUIRE(world.fire.burning > 0);
                bearings.insert(round_to_int(degrees_between(
                    world.fire.hotspot - world.body().position, world.body().velocity)));
            }
        }
    }
    CHECK(static_cast<int>(bearings.size()) > test::effort(10, 1));
}
