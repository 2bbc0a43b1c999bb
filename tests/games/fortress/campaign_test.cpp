// The six fortresses that ship, flown from end to end.
#include "../campaign.hpp"
#include "fortress/fortress.hpp"

#include <map>
#include <set>

using namespace halfspace;
using namespace halfspace::fortress;

namespace {

// Flies to the ending, and calls `watch` after each tick.
template <class Watch>
void fly(Fortress& game, const Setup& setup, bool for_score, Watch watch) {
    game.start(setup);
    while (game.status().level <= 6 && !game.status().over) {
        game.tick(game.autopilot({.for_score = for_score}));
        watch(game.world());
    }
    CHECK(game.status().level == 7);
}

// Whether there is anything in sight to dodge, hit or gain.
bool busy(const World& world) {
    const float rail = world.ship_body().position.z;
    return !all_of(world.objects,
                   [&](const OneOf<Target, Block, Bolt, Item, Part> auto&, const Body& body) {
                       return !in_range(body.position.z - rail, 0, 140);
                   });
}

} // namespace

TEST_CASE("the three pilots fare as they should in Fortress", "[long]") {
    test::check_three_pilots(info(), {.fewest_minutes = 17, .most_minutes = 21});
}

TEST_CASE("no boss of Fortress falls to blind input, or can be stalled", "[long]") {
    test::check_no_free_ride(info(), {.level = GENERATE(range(1, 7)), .stage = 5});
}

TEST_CASE("on hard, Fortress ends the expert's run within an hour", "[long]") {
    test::check_no_ceiling(info());
}

TEST_CASE("the campaign keeps its pace, brings news in every minute, and presses for fuel") {
    Fortress game({});
    const int seeds = test::effort(3, 1);
    std::map<int, int> all_ticks;
    for (std::uint64_t seed = 1; seed <= static_cast<std::uint64_t>(seeds); ++seed) {
        CAPTURE(seed);
        std::set<std::string> seen;
        std::map<int, int> least_fuel;
        std::map<int, int> ticks;
        int idle = 0;
        int longest_idle = 0;
        int stale = 0;
        int longest_stale = 0;
        int fullest = 0;
        fly(game, {seed}, false, [&](const World& world) {
            // The tally, and the run up to the escape, are rests after a climax.
            const bool resting = world.tally.ticks > 0 || world.ship().wrecked > 0 ||
                                 row_at(world.ship_body().position.z) < world.course.escape;
            idle = busy(world) || resting ? 0 : idle + 1;
            longest_idle = std::max(longest_idle, idle);
            longest_stale = std::max(longest_stale, ++stale);
            ++ticks[world.status.level];
            ++all_ticks[world.status.level];
            int& fuel = least_fuel.try_emplace(world.status.level, world.ship().fuel).first->second;
            fuel = std::min(fuel, world.ship().fuel);
            if (world.ticks % 30 != 0) {
                return;
            }
            const std::size_t known = seen.size();
            seen.insert(game.rules.place(world, world.ship_body().position.z).name);
            if (world.boss) {
                // Each phase has attacks of its own.
                seen.insert(BossFight{game.rules.bosses[world.fight.kind]}.phase(world.fight).news);
            }
            int objects = 0;
            world.objects.each([&](const auto&, const Body&) { ++objects; });
            world.objects.each([&](const Target& target, const Body&) {
                seen.insert(game.rules.names.enemies[target.enemy.kind]);
            });
            fullest = std::max(fullest, objects);
            stale = seen.size() > known ? 0 : stale;
        });
        CHECK(longest_idle < 5 * 60);
        CHECK(longest_stale < test::minute);
        CHECK(fullest < max_objects - 16);
        for (int level = 1; level <= 6; ++level) {
            CAPTURE(level);
            CHECK(ticks[level] > 2.5 * test::minute);
            // Even this pilot, which misses little, uses a third of the tank.
            CHECK(least_fuel[level] < game.rules.ship.fuel * 2 / 3);
        }
    }
    // A fight with a weak gun can be long, so this is a mean. The last has the escape and the
    // ending.
    for (int level = 1; level <= 6 && seeds > 1; ++level) {
        CAPTURE(level);
        CHECK(all_ticks[level] / seeds < (level < 6 ? 4 : 5) * test::minute);
    }
}

TEST_CASE("the expert uses every move, and takes each fortress's rich way") {
    Fortress game({});
    std::map<std::string, int> heard;
    fly(game, {}, true, [&](const World&) {
        for (const Cue& cue : game.cues()) {
            ++heard[std::string(cue.name)];
        }
    });
    CHECK(game.outcome().won);
    CHECK(heard["rich_way"] >= 6);
    for (const char* cue :
         {"parry", "locks_full", "salvo", "power_up", "power_down", "boss_down"}) {
        CAPTURE(cue);
        CHECK(heard[cue] >= 5);
    }
}

TEST_CASE(
    "there are sixteen attackers and more, three weapons of three steps, and six of the rest") {
    const Fortress game({});
    const Rules& rules = game.rules;
    std::set<const Mesh*> attackers;
    for (std::size_t index = 0; index < rules.targets.size(); ++index) {
        if (rules.targets[index].weapon || rules.targets[index].launched()) {
            attackers.insert(game.art.targets[index].mesh);
        }
    }
    CHECK(attackers.size() >= 16);
    REQUIRE(rules.weapons.size() == 3);
    for (const ShipWeapon& weapon : rules.weapons) {
        CHECK(weapon.steps.size() == 3);
    }
    std::set<std::optional<std::size_t>> bosses;
    std::set<std::string> tunes;
    for (const Layout& layout : rules.maps.layouts) {
        bosses.insert(layout.guardian);
        tunes.insert(layout.tune);
        CHECK(std::count_if(layout.slots.begin(), layout.slots.end(),
                            [](const Slot& slot) { return slot.forks; }) == 1);
    }
    CHECK(bosses.size() == 6);
    CHECK(tunes.size() == 6);
    for (std::size_t place = 0; place < rules.maps.places.size(); ++place) {
        CHECK(game.art.scenery.look(place).name == rules.maps.places[place].look);
    }
}

TEST_CASE("the fighters of a wave never fly into each other") {
    Fortress game({});
    for (int level = 1; level <= 6; ++level) {
        game.start({.level = level, .stage = 2});
        game.world().ship().shield = 99999;
        std::set<std::string> lumps;
        while (game.status().stage == 2) {
            game.tick({});
            const auto& objects = game.world().objects;
            objects.each([&](const Target& a, const Body& one) {
                objects.each([&](const Target& b, const Body& other) {
                    const bool in_sight = one.position.z - game.player().position.z < 170;
                    if (a.wave > 0 && a.wave == b.wave && &a != &b && in_sight &&
                        overlap(one.shape, one.position, other.shape, other.position)) {
                        lumps.insert(game.rules.names.enemies[a.enemy.kind]);
                    }
                });
            });
        }
        CAPTURE(lumps);
        CHECK(lumps.empty());
    }
}

TEST_CASE("seeds differ within ten seconds, in where the targets and the gaps are") {
    Fortress game({});
    std::set<std::vector<int>> openings;
    for (std::uint64_t seed = 1; seed <= 20; ++seed) {
        game.start({seed});
        std::vector<int> cells;
        for (int row = 0; row < 40; ++row) {
            const auto& across = game.rules.row(game.world(), row).cells;
            cells.insert(cells.end(), across.begin(), across.end());
        }
        openings.insert(cells);
    }
    CHECK(openings.size() >= 8);
}

TEST_CASE("every wall has a way through at every moment") {
    const Fortress game({});
    const Shape ship = box(game.rules.ship.size + Vec3{2, 2, 0});
    for (const Wall& wall : game.rules.maps.walls) {
        for (std::uint32_t clock = 0; clock < static_cast<std::uint32_t>(wall.period); clock += 5) {
            bool open = false;
            for (int place = 0; place < 21 * 21 && !open; ++place) {
                const Vec3 at{to_float(place % 21 * 2 - 20), to_float(place / 21 * 2 + 3), 0};
                open =
                    std::none_of(wall.parts.begin(), wall.parts.end(), [&](const Wall::Part& part) {
                        return overlap(ship, at, box(part.bounds.size()),
                                       part.bounds.center() + wall.shift(part.material, clock));
                    });
            }
            REQUIRE(open);
        }
    }
}

TEST_CASE("a new ship is flying within three seconds of a crash") {
    Fortress game({});
    for (int level = 1; level <= 6; ++level) {
        game.start({.level = level, .difficulty = Difficulty::easy, .stage = 4});
        int longest = 0;
        for (int wrecked = 0; !game.status().over; game.tick({})) {
            wrecked = game.player().visible ? 0 : wrecked + 1;
            longest = std::max(longest, wrecked);
        }
        CHECK(longest > 0);
        CHECK(longest < 3 * 60);
    }
}

TEST_CASE("the first twenty seconds teach flying and firing, and spare a ship that does nothing") {
    Fortress game({});
    game.start({});
    std::string hints;
    for (int row = 0; row <= 20 * 4; ++row) {
        hints += game.rules.maps.things[game.rules.row(game.world(), row).hint].hint;
    }
    for (const char* word :
         {"{up}", "{down}", "{left}", "{right}", "{fire}", "{action}", "FUEL", "WALL"}) {
        CHECK(hints.find(word) != std::string::npos);
    }
    for (int tick = 0; tick < 20 * 60; ++tick) {
        game.tick({});
    }
    CHECK(game.status().deaths == 0);
}
