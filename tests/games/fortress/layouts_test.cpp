// The layouts that ship, flown from end to end.
#include "person.hpp"
#include "support/catch.hpp"

#include <set>

using namespace halfspace;
using namespace halfspace::fortress;

namespace {

// Lets the autopilot fly one level, and gives the ticks taken.
int clear_level(Fortress& game) {
    const int level = game.status().level;
    int stage = 1;
    int fullest = 0;
    bool fair = true;
    int ticks = 0;
    for (; ticks < 25000 && game.status().level == level && !game.status().over; ++ticks) {
        const Input input = game.autopilot();
        fair = fair && input.x == 0 && input.y == 0 && !input.held(Button::action);
        game.tick(input);
        stage += game.status().stage == stage + 1 ? 1 : 0;
        if (ticks % 30 == 0) {
            int objects = 0;
            game.world().objects.each([&](const auto&, const Body&) { ++objects; });
            fullest = std::max(fullest, objects);
        }
    }
    CHECK(game.status().level == level + 1);
    CHECK(stage == 5);
    CHECK(fair);
    CHECK(fullest < 90);
    return ticks;
}

} // namespace

TEST_CASE("on any seed the autopilot flies the five stages in four to five minutes") {
    Fortress game({});
    for (std::uint64_t seed = 1; seed <= 20; ++seed) {
        INFO("seed " << seed);
        game.start({seed});
        const int ticks = clear_level(game);
        CHECK(ticks >= 4 * 3600);
        CHECK(ticks <= 5 * 3600);
    }
}

TEST_CASE("one run of the autopilot clears three different layouts") {
    Fortress game({});
    game.start({});
    std::set<std::string> names;
    for (int level = 1; level <= 3; ++level) {
        names.insert(game.rules.layout(game.world()).name);
        clear_level(game);
    }
    CHECK(names.size() == 3);
}

TEST_CASE("every layout can be cleared at top speed") {
    Fortress game({});
    game.start({.level = GENERATE(6, 7, 8)});
    clear_level(game);
}

TEST_CASE("the first twenty seconds teach every control, and spare a ship that does nothing") {
    Fortress game({});
    game.start({});
    std::string hints;
    for (int row = 0; row < 20 * 4; ++row) {
        hints += game.rules.row(game.world(), row).hint;
    }
    for (const char* word : {"{up}", "{down}", "{left}", "{right}", "{fire}", "FUEL", "WALL"}) {
        CHECK(hints.find(word) != std::string::npos);
    }
    for (int tick = 0; tick < 20 * 60; ++tick) {
        game.tick({});
    }
    CHECK(game.status().deaths == 0);
    for (int tick = 20 * 60; tick < 180 * 60 && !game.status().over; ++tick) {
        game.tick({});
    }
    CHECK(game.status().over);
}

TEST_CASE("a slow and imprecise pilot lasts over a minute") {
    Fortress game({});
    for (std::uint64_t seed = 1; seed <= 8; ++seed) {
        game.start({seed});
        Person person(seed, {});
        for (int tick = 0; tick < 75 * 60; ++tick) {
            game.tick(person.press(game));
        }
        CHECK_FALSE(game.status().over);
    }
}
