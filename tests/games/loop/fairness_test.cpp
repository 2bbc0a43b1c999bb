// The built-in courses as a person meets them: time to see, and time to act.
#include "loop/loop.hpp"
#include "support/canvas.hpp"
#include "support/effort.hpp"
#include "trial.hpp"

using namespace halfspace;
using namespace halfspace::loop;

namespace {

// Where each gap that has platforms begins.
std::vector<float> platform_gaps(const Course& course) {
    std::vector<float> edges;
    for (const Deck& deck : course.decks) {
        const Section* section = &course.at(course.things[deck.thing].spot);
        while ((section - 1)->form == Form::gap) {
            --section;
        }
        if (edges.empty() || edges.back() != section->distance) {
            edges.push_back(section->distance);
        }
    }
    return edges;
}

// Runs flat out over such a gap, with a full jump `early` metres before each edge. It gives the
// fewest ticks that there were between a landing and the next edge, or 0 for a fall.
int time_on_platforms(Trial& trial, float edge, float early) {
    const Input running = holding({Button::up});
    const Input jumping = holding({Button::up, Button::fire});
    const auto fallen = [&] { return trial.world.race.phase != Phase::running; };
    trial.place(edge - 12, 6);
    int least = 1000;
    while (true) {
        trial.until(running, [&] { return trial.metres() >= edge - early || fallen(); });
        trial.run(2, jumping);
        trial.until(jumping, [&] { return trial.body.grounded || fallen(); });
        if (fallen() || trial.body.tag < first_platform_tag) {
            return fallen() ? 0 : least;
        }
        trial.run(1, running);
        const auto landed = std::make_unique<World>(trial.world);
        least = std::min(least, trial.until(running, [&] { return !trial.body.grounded; }));
        edge = trial.metres();
        trial.world = *landed;
    }
}

} // namespace

TEST_CASE("a jump from anywhere on the stripes, or just after them, leaves time on a platform") {
    const int level = 7;
    Trial trial(Assets{}, {.level = level});
    const auto at_start = std::make_unique<World>(trial.world);
    const std::vector<float> edges = platform_gaps(trial.course());
    REQUIRE_FALSE(edges.empty());
    for (const float edge : edges) {
        for (int early = -2; early <= 8; early += 2) {
            for (std::uint32_t phase = 0; phase < 240; phase += 30) {
                trial.world = *at_start;
                trial.world.ticks = phase;
                CAPTURE(level, edge, early, phase);
                CHECK(time_on_platforms(trial, edge, to_float(early)) >= (early < 0 ? 12 : 18));
            }
        }
    }
}

TEST_CASE("from the side, what hurts is in a square picture a second before it is reached") {
    const auto game = std::make_unique<Loop>(Assets{});
    const Rules rules = load_rules<Rules>({}, "loop/rules.toml");
    const World& world = game->world();
    Canvas canvas(240, 240);
    int tried = 0;
    for (int level = 1; level <= 9; level += test::effort(1, 4)) {
        game->start({.level = level});
        const Course& course = rules.course(world);
        std::vector<bool> judged(course.things.size());
        while (world.race.phase == Phase::running) {
            game->tick(game->autopilot());
            const float here = distance_run(world, rules);
            const float reached =
                here + 60 * length(scaled(world.runner.body.velocity(), {1, 0, 1}));
            for (std::size_t i = 0; i < judged.size(); ++i) {
                const Thing& thing = course.things[i];
                const bool on_road =
                    thing.pose.position.y < course.surface(thing.spot).position.y + 3;
                const bool hurts = (thing.kind >= Kind::spikes && thing.kind <= Kind::cannon) ||
                                   (thing.kind == Kind::enemy && on_road);
                if (hurts && !judged[i] && world.runner.body.grounded &&
                    thing.spot.road == world.runner.spot.road && thing.distance > here &&
                    thing.distance < reached && course.at(thing.spot).side_on) {
                    judged[i] = true;
                    ++tried;
                    canvas.list.begin(240, 240);
                    game->render(canvas.list, {});
                    const Vec2 dot =
                        canvas.list.project(thing.pose.position).value_or(Vec2{-1, -1});
                    CAPTURE(level, thing.distance, dot.x, dot.y);
                    CHECK((dot.x > 0 && dot.x < 240 && dot.y > 0 && dot.y < 240));
                }
            }
        }
    }
    CHECK(tried >= test::effort(25, 5));
}

TEST_CASE("a platform is as long as its course says") {
    const auto [key, metres] =
        GENERATE(table<std::string, float>({{"", 17.F}, {", length = 30", 30.F}}));
    const Trial trial("{ run = 40 }, { run = 60, form = 'gap', put = [{ a = 'platform'" + key +
                      " }] }");
    const Bvh& deck = trial.course().decks.at(0).shape;
    CHECK(deck.cast({{0, 1, metres / 2 - 0.1F}, {0, -1, 0}, 2}));
    CHECK_FALSE(deck.cast({{0, 1, metres / 2 + 0.1F}, {0, -1, 0}, 2}));
}

TEST_CASE("every course has three parcels, and each can be reached from its road") {
    Trial trial(Assets{});
    for (int level = 1; level <= 9; ++level) {
        trial.start({.level = level});
        const Course& course = trial.course();
        CHECK(course.parcels == 3);
        for (std::size_t i = 0; i < course.things.size(); ++i) {
            const Thing& thing = course.things[i];
            bool found = thing.kind != Kind::parcel;
            // From a run-up in its lane, with no jump or with one from some way before it.
            for (int early = 0; early <= 14 && !found; early += 7) {
                trial.start({.level = level});
                const Road& road = course.roads[thing.spot.road];
                const float place = road.place_at(thing.distance - to_float(early) - 4);
                const Pose pose = road.surface(place, thing.left);
                trial.runner.spot = {thing.spot.road, place};
                trial.runner.cling.lane = thing.left;
                trial.body = {pose * Vec3{0, 0.8F, 0}, pose.rotation.up, pose.rotation.forward,
                              true, 0.4F};
                trial.run(60, holding({Button::up}).set(Button::fire, early > 0));
                found = trial.world.race.is_gone(i);
            }
            if (!found) {
                FAIL_CHECK("course " << level << " at " << thing.distance);
            }
        }
    }
}

TEST_CASE("no road goes five seconds at a run with nothing to dodge, hit or gain") {
    const Rules rules = load_rules<Rules>({}, "loop/rules.toml");
    for (const Course& course : rules.courses) {
        std::vector<std::vector<float>> places(course.roads.size(), {0.F});
        for (const Thing& thing : course.things) {
            places[thing.spot.road].push_back(thing.distance);
        }
        float longest = 0;
        for (std::vector<float>& along : places) {
            std::sort(along.begin(), along.end());
            for (std::size_t i = 1; i < along.size(); ++i) {
                longest = std::max(longest, along[i] - along[i - 1]);
            }
        }
        CAPTURE(course.name);
        CHECK(longest < 5 * 60 * rules.run.top_speed);
    }
}

TEST_CASE("a bend without kerbs is signed two seconds ahead, and no other road is") {
    const auto way_at = [](const std::string& piece, float metres) {
        const Trial trial("{ run = 120 }, { run = 84, " + piece + " }");
        const Road& road = trial.course().roads.front();
        return road.open_bend_ahead(road.place_at(metres));
    };
    constexpr float two_seconds_before = 120 - 2 * 22;
    CHECK(way_at("turn = 50, form = 'bridge'", two_seconds_before) == 1);
    CHECK(way_at("turn = -16, form = 'bridge'", two_seconds_before) == -1);
    CHECK(way_at("turn = 50, form = 'bridge'", 30) == 0);
    CHECK(way_at("turn = 50, form = 'bridge'", 204) == 0);
    CHECK(way_at("turn = 50", two_seconds_before) == 0);
    CHECK(way_at("form = 'bridge'", two_seconds_before) == 0);
    CHECK(way_at("turn = 50, form = 'bridge', side = true", two_seconds_before) == 0);
}

TEST_CASE("no panel hides a boss as it burns") {
    Loop game(Assets{});
    game.start({.level = 3, .stage = 4});
    while (game.world().race.phase != Phase::finished && !game.status().over) {
        game.tick(game.autopilot());
    }
    const auto is_covered_after = [&](int ticks) {
        for (int tick = 0; tick < ticks; ++tick) {
            game.tick({});
        }
        Canvas with(320, 240);
        Canvas without(320, 240);
        with.photograph(game, View{});
        without.photograph(game, View{.hud = false});
        return with.at(240, 120) != without.at(240, 120);
    };
    CHECK_FALSE(is_covered_after(60));
    CHECK(is_covered_after(60));
}

TEST_CASE("the goal's banner never fills the picture") {
    Loop game(Assets{});
    Canvas canvas(160, 90);
    // The expert crosses these two lines in the air.
    for (const int level : {1, 5}) {
        game.start({.level = level});
        while (game.world().race.phase != Phase::finished && !game.status().over) {
            game.tick(game.autopilot({.for_score = true}));
        }
        for (int tick = 0; tick < 30; ++tick) {
            game.tick({});
            canvas.photograph(game, View{.hud = false});
            CAPTURE(level, tick);
            CHECK(canvas.count(white) < 160 * 90 / 5);
        }
    }
}

TEST_CASE("the runner shows through a road that turns over in front of it") {
    Loop game(Assets{});
    game.start({.level = 7});
    const World& world = game.world();
    Canvas canvas(320, 240);
    int hidden = 0;
    while (world.race.checkpoint == 0 && !world.status.over) {
        game.tick(game.autopilot());
        const Vec3 way = world.runner.centre() - world.rig.eye;
        if (!game.rules.ground(world).cast({world.rig.eye, normalized(way), length(way)}) ||
            ++hidden % 8 != 0) {
            continue;
        }
        game.render(canvas.list, View{.hud = false});
        const Vec2 dot = canvas.list.project(world.runner.centre()).value_or(Vec2{});
        canvas.paint();
        int pale = 0;
        for (int i = 0; i < 20 * 20; ++i) {
            const Color color =
                canvas.at(round_to_int(dot.x) - 10 + i % 20, round_to_int(dot.y) - 10 + i / 20);
            pale += (color >> 16U & 255U) > 150 ? 1 : 0;
        }
        CAPTURE(world.ticks);
        CHECK(pale >= 10);
    }
    CHECK(hidden >= 24);
}

TEST_CASE("from above, a low road is darker than any other") {
    const auto picture = [](const std::string& spills) {
        Loop game(with_course("{ name = 'top', run = 200, form = 'bridge', width = 6 }", "",
                              "[[route]]\nfrom = 'top'\noffset = [0, -9, 0]\nspills = " + spills +
                                  "\nroad = [{ run = 200, width = 40 }]"));
        game.start({});
        return Canvas(160, 90).photograph(game, View{.hud = false});
    };
    const std::vector<Color> plain = picture("false");
    const std::vector<Color> low = picture("true");
    int darker = 0;
    for (std::size_t i = 0; i < low.size(); ++i) {
        darker += (low[i] >> 8U & 255U) + 40 < (plain[i] >> 8U & 255U) ? 1 : 0;
    }
    CHECK(darker > 160 * 90 / 10);
}
