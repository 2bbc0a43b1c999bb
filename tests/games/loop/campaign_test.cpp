// The whole tour, held to what every game promises.
#include "../campaign.hpp"
#include "loop/loop.hpp"
#include "loop/pilot/pilot.hpp"
#include "trial.hpp"

using namespace halfspace;
using namespace halfspace::loop;

TEST_CASE("the three pilots play the tour as they should", "[long]") {
    test::check_three_pilots(info(), {.fewest_minutes = 13, .most_minutes = 17, .is_race = true});
}

TEST_CASE("no blind input finishes a course or beats a boss", "[long]") {
    for (int level = 1; level <= 9; level += test::effort(1, 8)) {
        DYNAMIC_SECTION("course " << level) {
            test::check_no_free_ride(info(), {.level = level});
            if (level % 3 == 0) {
                test::check_no_free_ride(info(), {.level = level, .stage = 4});
            }
        }
    }
}

TEST_CASE("perfect jumps and rolls finish no course without steering") {
    Trial trial(Assets{});
    for (int level = 1; level <= 9; level += test::effort(1, 4)) {
        for (const Style style : {Style::careful, Style::daring}) {
            trial.start({.level = level, .difficulty = Difficulty::easy});
            while (!trial.world.status.over && trial.world.race.phase != Phase::finished) {
                Input input = choose_input(trial.world, trial.rules, style);
                input.x = 0;
                trial.run(1, input);
            }
            CAPTURE(level, style);
            CHECK(trial.world.race.phase != Phase::finished);
        }
    }
}

TEST_CASE("the expert finishes the tour on hard, which then has its ending") {
    Loop game(Assets{});
    game.start({.level = test::effort(1, 9), .difficulty = Difficulty::hard});
    int ending = 0;
    while (!game.status().over) {
        game.tick(game.autopilot({.for_score = true}));
        ending += game.ambience().tune == "ending" ? 1 : 0;
    }
    CHECK(game.outcome().won);
    CHECK(ending == game.rules.ending_ticks);
    CHECK(ending >= 10 * 60);
}
