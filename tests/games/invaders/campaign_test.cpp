// The built-in waves, as the pilots find them.
#include "../campaign.hpp"
#include "field.hpp"
#include "support/canvas.hpp"

#include <map>
#include <set>

using namespace halfspace;
using namespace halfspace::invaders;

TEST_CASE("three pilots", "[long]") {
    test::check_three_pilots(info(), {11, 15});
}

TEST_CASE("no ceiling", "[long]") {
    test::check_no_ceiling(info(), {.level = test::effort(1, 51)});
}

TEST_CASE("no boss is beaten blind", "[long]") {
    test::check_no_free_ride(info(), {.level = GENERATE(5, 10, 15, 20, 25)}, 3);
}

TEST_CASE("a wave lasts 20 to 30 seconds and a boss 60 to 75, and none has a lull") {
    Field field{Assets{}};
    const World& world = field.world;
    const Rules& rules = field.game->rules;
    std::map<std::ptrdiff_t, std::vector<int>> times;
    for (int seed = 1; seed <= test::effort(9, 1); ++seed) {
        field.game->start({.seed = static_cast<std::uint64_t>(seed)});
        int lull = 0;
        while (world.status.level <= test::effort(25, 5) && !world.status.over) {
            const std::ptrdiff_t wave = &wave_of(world, rules) - rules.waves.data();
            const int clock = world.battle.clock;
            const bool ending = at_ending(world, rules);
            field.wait(1, field.game->autopilot());
            if (world.battle.clock < clock) {
                times[wave + 1].push_back(clock - (ending ? rules.ending : 0));
            }
            const int targets = world.objects.count<Creature>() + world.objects.count<Boss>();
            lull = targets > 0 || ending ? 0 : lull + 1;
            if (lull > 3 * ticks_per_second) {
                FAIL("nothing to shoot in wave " << wave + 1);
            }
        }
    }
    REQUIRE(std::ssize(times) == test::effort(25, 5));
    for (auto& [number, ticks] : times) {
        std::sort(ticks.begin(), ticks.end());
        const int wave = static_cast<int>(number);
        const int seconds = (ticks[ticks.size() / 2] + 30) / ticks_per_second;
        // One run is no median.
        const int slack = test::effort(0, 15);
        CAPTURE(wave, seconds);
        CHECK(in_range(seconds, (wave % 5 == 0 ? 60 : 20) - slack,
                       (wave % 5 == 0 ? 75 : 30) + slack));
    }
}

TEST_CASE("five settings each end in a boss of thousands of voxels, and each wave has news") {
    const Invaders game{Assets{}};
    const Rules& rules = game.rules;
    REQUIRE(game.level_count() == 25);
    std::set<std::string> tunes;
    std::set<char> seen(color_symbols.begin(), color_symbols.begin() + 3);
    for (int index = 0; index < 25; ++index) {
        const Wave& wave = rules.waves[static_cast<std::size_t>(index)];
        CAPTURE(index);
        tunes.insert(wave.tune);
        CHECK(wave.scene == 1 + index / 5);
        REQUIRE(wave.has_boss == (index % 5 == 4));
        const std::size_t known = seen.size();
        for (const Squad& squad : wave.squads) {
            for (const Squad::Member& member : squad.members) {
                seen.insert(member.symbol);
            }
        }
        if (wave.has_boss) {
            CHECK(wave.boss == static_cast<std::size_t>(index / 5));
            CHECK(rules.bosses[wave.boss].hull.solid.count() >= 2000);
        } else if (index > 1) {
            CHECK(seen.size() > known);
        }
    }
    CHECK(tunes.size() == 6);
}

TEST_CASE("the seed mirrors, colours and orders the waves, and leaves none out") {
    Field field{Assets{}};
    const Rules& rules = field.game->rules;
    std::set<std::pair<bool, Rank>> openings;
    std::set<std::vector<const Wave*>> orders;
    for (std::uint64_t seed = 1; seed <= 60; ++seed) {
        field.begin({.seed = seed});
        openings.emplace(field.world.march.leftwards, field.creature(0).rank);
        CHECK(field.objects.count<Creature>() == 55);
        std::vector<const Wave*> order;
        for (int& level = field.world.status.level; level <= 25; ++level) {
            order.push_back(&wave_of(field.world, rules));
            CHECK(order.back()->scene == 1 + (level - 1) / 5);
            CHECK(order.back()->has_boss == (level % 5 == 0));
        }
        CHECK(std::set(order.begin(), order.end()).size() == 25);
        orders.insert(order);
    }
    CHECK(openings.size() == 6);
    CHECK(orders.size() == 60);
}

TEST_CASE("every wave lands on one who only hides, so none can be stalled") {
    Field field{Assets{}};
    for (int level = 1; level <= 25; level += test::effort(1, 6)) {
        field.begin({.level = level, .difficulty = Difficulty::easy});
        for (int tick = 0; tick < 4 * test::minute && !field.world.status.over &&
                           field.world.status.level == level;
             ++tick) {
            field.cannon().age = 0;
            field.cannon().position.x = 1000;
            field.wait(1);
        }
        CAPTURE(level);
        CHECK(field.world.march.landed);
    }
}

TEST_CASE("no squad settles on what is left of another") {
    Field field{Assets{}};
    const World& world = field.world;
    for (int level = 1; level <= 25; level += test::effort(1, 6)) {
        field.begin({.level = level});
        int tangled = 0;
        while (world.status.level == level && !world.status.over) {
            field.wait(1, field.game->autopilot());
            world.objects.each([&](const Creature& one, const Body& body) {
                const auto is_apart = [&](const Creature& other, const Body& its) {
                    return other.squad <= one.squad || other.loose || one.loose || one.diving > 0 ||
                           length(its.position - body.position) > 8;
                };
                tangled += all_of(world.objects, is_apart) ? 0 : 1;
            });
        }
        // Summed over the creatures. A straggler takes a moment to get away.
        CAPTURE(level);
        CHECK(tangled < 2 * ticks_per_second);
    }
}

TEST_CASE("two pilots play a score attack to its end") {
    Field field{Assets{}};
    test::play(*field.game, expert_pilot(), {.chosen = {1, 1}}, 4 * test::minute, 100);
    CHECK(field.world.ticks == 3 * test::minute);
    CHECK(field.world.seats[0].points > 5000);
    CHECK(field.world.seats[1].points > 5000);
}

TEST_CASE("no text of any wave is cut off or lies on other text") {
    Field field{Assets{}};
    DrawList list{Assets{}};
    for (int level = 1; level <= 25; level += test::effort(1, 4)) {
        const auto mode = static_cast<std::uint8_t>(level % 4 == 1);
        field.game->start({.level = level, .chosen = {static_cast<std::uint8_t>(level % 2), mode}});
        field.world.status.score = 1'234'567;
        field.world.chain.links = 99;
        for (int tick = 0; tick < 900; ++tick) {
            field.wait(1, field.game->autopilot({.for_score = true}));
            if (tick % 37 != 0) {
                continue;
            }
            list.begin(std::array{240, 320, 540}.at(static_cast<std::size_t>(tick % 3)), 240);
            field.game->render(list, {});
            const auto boxes = list.text_boxes();
            for (const raster::Rect& box : boxes) {
                CAPTURE(level, tick, list.width(), box.x, box.y);
                const auto meets = [&](const raster::Rect& other) { return overlap(box, other); };
                REQUIRE(std::count_if(boxes.begin(), boxes.end(), meets) == 1);
                REQUIRE((box.x >= 0 && box.x + box.width <= list.width()));
            }
        }
    }
}
