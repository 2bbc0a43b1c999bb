// The game as a person meets it: late, clumsy, and able to dodge only what shows.
#include "game/pilot.hpp"
#include "math/trig.hpp"
#include "rig.hpp"
#include "support/catch.hpp"
#include "support/effort.hpp"

using namespace halfspace;
using namespace halfspace::pipe;
using test::effort;

namespace {

// The pixels that one thing adds to the picture as it stands, with all the others in it.
int pixels_of(const Trial& trial, Canvas& canvas, Thing& thing, const View& view) {
    const std::vector<Color> with = trial.picture(canvas, view);
    thing.gone = true;
    const int pixels = changed_pixels(with, trial.picture(canvas, view));
    thing.gone = false;
    return pixels;
}

} // namespace

TEST_CASE("the zones grow harder for the novice pilot") {
    Trial trial;
    std::array<int, 3> hits{};
    for (int level = 1; level <= zone_count; ++level) {
        for (std::uint64_t seed = 1; seed <= static_cast<std::uint64_t>(effort(12, 1)); ++seed) {
            trial.game->start({seed, level});
            const Pilot novice = novice_pilot(seed);
            while (trial.world.ticks < 35 * 60 && trial.world.status.level == level) {
                trial.craft.shields = 2;
                trial.game->tick(novice(*trial.game));
                hits[static_cast<std::size_t>(level - 1) / 4] += trial.craft.shields < 2 ? 1 : 0;
            }
        }
    }
    CAPTURE(hits);
    CHECK(hits[2] > 0);
    // A few runs are too few to compare.
    if (effort(1, 0) == 1) {
        CHECK(hits[0] < hits[1]);
        CHECK(hits[1] < hits[2]);
    }
}

TEST_CASE("no hazard near the craft's line is hidden by another 0.6 s ahead") {
    Trial trial;
    Canvas canvas(320, 240);
    trial.clear();
    trial.put('#', 6, 0).height = 9;
    // Both cones are behind the block, and only the one that is due is marked.
    CHECK(pixels_of(trial, canvas, trial.put('A', 12, 0), {.hud = false}) == 0);
    CHECK(pixels_of(trial, canvas, trial.put('A', 30, 0), {.hud = false}) >= 8);

    int tried = 0;
    for (int level = 1; level <= effort(2 * zone_count, 1); ++level) {
        trial.game->start({static_cast<std::uint64_t>(level), level});
        Distance judged = 0;
        while (trial.world.status.level == level && trial.world.ticks < 30 * 60) {
            trial.cruise();
            const Distance due = trial.craft.distance + to_distance(0.6F * trial.craft.speed + 3);
            for (Thing& thing : trial.world.things) {
                const Kind& kind = trial.rules.patterns.kinds[thing.kind];
                if (thing.distance > judged && thing.distance <= due && kind.hazard() &&
                    !kind.harmless && thing.there() &&
                    std::abs(wrap_degrees(thing.angle - trial.craft.angle)) < 45) {
                    const auto camera = static_cast<std::size_t>(tried++ % 2);
                    CAPTURE(level, kind.symbol, camera, trial.world.ticks);
                    const int pixels =
                        pixels_of(trial, canvas, thing, {.camera = camera, .hud = false});
                    CHECK(pixels >= 8);
                }
            }
            judged = std::max(judged, due);
        }
    }
    CHECK(tried > effort(250, 15));
}

TEST_CASE("on a small picture a hint hides nothing of the hazards ahead") {
    Trial trial;
    Canvas canvas(GENERATE(320, 240), 240);
    const auto kept = std::make_unique<World>();
    int hinted = 0;
    int hidden = 0;
    for (int level = 1; level <= effort(zone_count, 2); ++level) {
        trial.game->start({.level = level});
        while (trial.world.ticks < (level == 1 ? 1000U : 300U)) {
            for (int tick = 0; tick < 20; ++tick) {
                trial.game->tick(trial.game->autopilot());
            }
            const std::vector<Color> advised = trial.picture(canvas, {});
            const std::vector<Color> plain = trial.picture(canvas, {.hints = false});
            *kept = trial.world;
            for (Thing& thing : trial.world.things) {
                thing.gone = thing.gone || thing.distance > trial.craft.distance + 15'000;
            }
            const std::vector<Color> empty = trial.picture(canvas, {.hints = false});
            trial.world = *kept;
            hinted += advised != plain ? 1 : 0;
            for (std::size_t i = 0; i < plain.size(); ++i) {
                hidden += advised[i] != plain[i] && empty[i] != plain[i] ? 1 : 0;
            }
            CAPTURE(level, trial.world.ticks);
            REQUIRE(hidden == 0);
        }
    }
    CHECK(hinted > 30);
}

TEST_CASE("a zone's new hazard is explained a second and a half before it is met") {
    Trial trial;
    Canvas canvas(320, 240);
    const auto hazard_is_due = [&] {
        const Distance due = trial.craft.distance + to_distance(1.5F * trial.craft.speed);
        return std::any_of(
            trial.world.things.begin(), trial.world.things.end(), [&](const Thing& thing) {
                return trial.rules.patterns.kinds[thing.kind].hazard() && !thing.gone &&
                       thing.distance > trial.craft.distance && thing.distance < due;
            });
    };
    trial.game->start({});
    for (int level = 2; level <= effort(zone_count, 2); ++level) {
        while (trial.world.status.level < level || !hazard_is_due()) {
            trial.cruise();
        }
        CAPTURE(level);
        CHECK((trial.picture(canvas, {}) != trial.picture(canvas, {.hints = false})));
    }
}

TEST_CASE("a zone's lessons are shown only until it has been passed") {
    Trial trial;
    Canvas canvas(320, 240);
    trial.run(100);
    const std::vector<Color> plain = trial.picture(canvas, {.hints = false});
    CHECK((trial.picture(canvas, {}) != plain));
    CHECK((trial.picture(canvas, {.furthest = {2, 1}}) == plain));
}
