// The built-in tour's shape: what is under a mistake, what is new in each minute, and its bosses.
#include "game/pilot.hpp"
#include "loop/loop.hpp"
#include "loop/pilot/pilot.hpp"
#include "support/effort.hpp"
#include "trial.hpp"

#include <map>
#include <set>

using namespace halfspace;
using namespace halfspace::loop;

namespace {

// Whether the main road can be fallen from there, and there is room for a road below it.
bool is_a_drop(const Section& section) {
    const bool open = section.has_open_edges() || section.rolled ||
                      (section.form == Form::crumbling && section.stunt == Stunt::none) ||
                      (section.form == Form::gap && section.lift == 0);
    return open && section.pose.position.y > 4;
}

// What a piece of a course's file is like, whatever its sizes, its mirror image and its things.
std::string shape_of(const Toml& piece) {
    std::string shape = piece["form"].present() ? piece["form"].name() : "road";
    for (const char* const key :
         {"loop", "corkscrew", "planet", "turn", "ramp", "side", "wind", "lift"}) {
        shape += piece[key].present() ? std::string(" ") + key : "";
    }
    if (piece["roll"].present()) {
        shape += " roll " + std::to_string(round_to_int(std::abs(piece["roll"].number())));
    }
    const float rise = piece["rise"].number_or(0);
    return shape + (rise > 0 ? " up" : "") + (rise < 0 ? " down" : "");
}

// Names for the kind of road that the runner is on, the kinds of thing beside it, and a boss's
// phase.
std::vector<std::array<int, 6>> sights_of(const World& world, const Rules& rules) {
    const Course& course = rules.course(world);
    const Section& here = course.at(world.runner.spot);
    const int turned = here.pose.rotation.up.y < -0.5F ? 2 : 1;
    std::vector<std::array<int, 6>> sights{
        {0, static_cast<int>(here.form), static_cast<int>(here.stunt),
         here.rolled && !here.twisting ? turned : 0, here.wind != Vec2{}, here.lift > 0}};
    for (const Thing& thing : course.things) {
        if (thing.spot.road == world.runner.spot.road &&
            std::abs(thing.distance - distance_run(world, rules)) < 10) {
            sights.push_back({1, static_cast<int>(thing.kind), static_cast<int>(thing.species)});
        }
    }
    if (world.chase.begun) {
        sights.push_back({2, world.status.level, world.chase.boss.phase});
    }
    return sights;
}

} // namespace

TEST_CASE("wherever the main road can be fallen from, there is another road below") {
    const Rules rules = load_rules<Rules>({}, "loop/rules.toml");
    int drops = 0;
    for (World world; world.course() < rules.courses.size(); ++world.plan.course) {
        const Course& course = rules.course(world);
        const std::vector<Section>& sections = course.roads.front().sections;
        for (std::size_t i = 2; i + 2 < sections.size(); ++i) {
            // A step of a section or two is run straight over.
            const auto near = std::span(sections).subspan(i - 2, 5);
            // And on a path, a spring throws everyone over what follows it.
            const auto throws_over = [&](const Thing& thing) {
                return thing.kind == Kind::spring && thing.spot.road == 0 &&
                       course.at(thing.spot).path != loop::Path::free &&
                       thing.spot.place < to_float(i) && thing.target.road == 0 &&
                       thing.target.place > to_float(i);
            };
            if (!std::all_of(near.begin(), near.end(), is_a_drop) ||
                std::any_of(course.things.begin(), course.things.end(), throws_over)) {
                continue;
            }
            const Section& section = sections[i];
            const Vec3 left = normalized(cross(skyward, section.pose.rotation.forward));
            const float aside = section.has_open_edges() ? section.half_width + 4 : 0;
            for (const float side : {-aside, aside}) {
                const Vec3 from = section.pose.position + left * side - skyward * 6.5F;
                const auto floor = rules.ground(world, true).cast({from, -skyward, 20});
                CAPTURE(course.name, section.distance, side);
                CHECK(floor);
            }
            ++drops;
        }
    }
    CHECK(drops > 500);
}

TEST_CASE("a novice who falls from the main road lives to run on") {
    Loop game(Assets{});
    const World& world = game.world();
    int caught = 0;
    int drowned = 0;
    for (int level = 1; level <= test::effort(9, 2); ++level) {
        game.start({.level = level, .difficulty = Difficulty::easy});
        const Pilot novice = novice_pilot(static_cast<std::uint64_t>(level));
        const Course& course = game.rules.course(world);
        std::uint32_t road = 0;
        while (!world.status.over && world.race.phase != Phase::finished && !world.chase.begun) {
            const int deaths = world.status.deaths;
            game.tick(novice(game));
            const bool fell = world.status.deaths > deaths && world.race.phase == Phase::fallen;
            drowned += fell && road == 0 ? 1 : 0;
            if (world.runner.body.grounded) {
                caught += road == 0 && course.roads[world.runner.spot.road].spills ? 1 : 0;
                road = world.runner.spot.road;
            }
        }
    }
    CHECK(caught >= test::effort(6, 1));
    CHECK(drowned * 8 <= caught);
}

TEST_CASE("the way back from a low road has kerbs at first, and its springs cannot be missed") {
    const Rules rules = load_rules<Rules>({}, "loop/rules.toml");
    int ways = 0;
    for (std::size_t index = 0; index < rules.courses.size(); ++index) {
        const Course& course = rules.courses[index];
        for (std::size_t i = 0; i < course.roads.size(); ++i) {
            const Road& road = course.roads[i];
            const Section& approach = road.at(road.place_at(road.sections.back().distance - 24));
            if (!road.spills || approach.side_on) {
                continue;
            }
            CAPTURE(course.name, i);
            CHECK(approach.has_open_edges() == (index >= 2));
            for (const float side : {-1.F, 0.F, 1.F}) {
                // A runner can hang half a metre over the edge.
                const float left = side * (road.sections.back().half_width + 0.5F);
                CHECK(std::any_of(course.things.begin(), course.things.end(),
                                  [&](const Thing& thing) {
                                      return thing.kind == Kind::spring && thing.spot.road == i &&
                                             std::abs(thing.left - left) < rules.things.pad_reach;
                                  }));
            }
            ++ways;
        }
    }
    CHECK(ways >= 9);
}

TEST_CASE("no five pieces of road in a row come twice in the tour") {
    const Assets assets;
    std::map<std::string, std::string> seen;
    for (const std::string& path : assets.paths("loop/courses/")) {
        std::vector<std::string> shapes;
        for (const Toml& piece : Toml::open(assets, path)["road"].items(1, 1000)) {
            shapes.push_back(shape_of(piece));
            if (shapes.size() < 5) {
                continue;
            }
            std::string stretch;
            for (const std::string& shape : std::span(shapes).last(5)) {
                stretch += shape + ", ";
            }
            const auto [first, fresh] = seen.emplace(stretch, path);
            CAPTURE(path, first->second, stretch);
            CHECK(fresh);
        }
    }
    CHECK(seen.size() > 200);
}

TEST_CASE("every minute of the tour has a new kind of road, thing or fight") {
    Loop game(Assets{});
    game.start({});
    std::set<std::array<int, 6>> seen;
    int stale = 0;
    while (!game.status().over && game.status().level <= test::effort(9, 1)) {
        game.tick(game.autopilot());
        if (++stale % 8 == 0) {
            const std::size_t before = seen.size();
            const auto sights = sights_of(game.world(), game.rules);
            seen.insert(sights.begin(), sights.end());
            stale = seen.size() > before ? 0 : stale;
            CAPTURE(game.status().level, game.world().race.clock);
            REQUIRE(stale <= 60 * 60);
        }
    }
}

TEST_CASE("each boss is beaten in a way of its own, and takes the expert over half a minute") {
    Trial trial(Assets{});
    std::set<Strike> strikes;
    for (const int level : {3, 6, 9}) {
        trial.start({.level = level, .stage = 4});
        while (trial.world.race.phase == Phase::running) {
            trial.run(1, choose_input(trial.world, trial.rules, Style::daring));
        }
        CAPTURE(level);
        CHECK(trial.world.race.phase == Phase::finished);
        CHECK(trial.world.chase.boss.age > 30 * 60);
        CHECK(strikes.insert(quarry(trial.world, trial.rules)->bouts.front().strike).second);
    }
}
