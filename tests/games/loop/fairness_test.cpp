// The built-in courses as a person meets them: time to see, and time to act.
#include "loop/loop.hpp"
#include "support/canvas.hpp"
#include "trial.hpp"

using namespace halfspace;
using namespace halfspace::loop;

namespace {

float metres_run(const Trial& trial) {
    return trial.course().roads[0].distance_at(trial.runner.spot.place);
}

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
        trial.until(running, [&] { return metres_run(trial) >= edge - early || fallen(); });
        trial.run(2, jumping);
        trial.until(jumping, [&] { return trial.body.grounded || fallen(); });
        if (fallen() || trial.body.tag < first_platform_tag) {
            return fallen() ? 0 : least;
        }
        trial.run(1, running);
        const auto landed = std::make_unique<World>(trial.world);
        least = std::min(least, trial.until(running, [&] { return !trial.body.grounded; }));
        edge = metres_run(trial);
        trial.world = *landed;
    }
}

} // namespace

TEST_CASE("a jump from anywhere on the stripes, or just after them, leaves time on a platform") {
    const int level = GENERATE(1, 2, 3);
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
    for (int level = 1; level <= 3; ++level) {
        game->start({.level = level});
        const Course& course = rules.course(world);
        std::vector<bool> judged(course.things.size());
        while (world.race.phase == Phase::running) {
            game->tick(game->autopilot());
            const float reached = course.roads[0].distance_at(world.runner.spot.place) +
                                  60 * length(scaled(world.runner.body.velocity(), {1, 0, 1}));
            for (std::size_t i = 0; i < judged.size() && world.runner.spot.road == 0; ++i) {
                const Thing& thing = course.things[i];
                if (thing.kind >= Kind::spikes && thing.kind <= Kind::cannon && !judged[i] &&
                    thing.spot.road == 0 && thing.distance < reached &&
                    course.at(thing.spot).side_on) {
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
    CHECK(tried >= 7);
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
