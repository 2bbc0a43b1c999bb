// Pipe as a whole game: its pilots, its pace, its music, and what comes after its ending.
#include "../campaign.hpp"
#include "math/trig.hpp"
#include "pipe/sim/pursuer.hpp"
#include "rig.hpp"

#include <map>
#include <set>

using namespace halfspace;
using namespace halfspace::pipe;
using test::effort;

namespace {

bool is_threat(const Trial& trial, const Thing& thing) {
    const Kind& kind = trial.rules.patterns.kinds[thing.kind];
    return kind.hazard() && !kind.harmless && thing.there();
}

// The hazards that are passed in each second of a level.
double hazards_a_second(int level) {
    Trial trial({.level = level, .difficulty = Difficulty::hard});
    int count = 0;
    while (trial.world.ticks < 35 * 60) {
        const Distance from = trial.craft.distance;
        trial.cruise();
        for (const Thing& thing : trial.world.things) {
            count += is_threat(trial, thing) && thing.distance > from &&
                     thing.distance <= trial.craft.distance;
        }
    }
    return count / 35.0;
}

} // namespace

TEST_CASE("pipe's three pilots") {
    test::check_three_pilots(info(), {.fewest_minutes = 8, .most_minutes = 11});
}

TEST_CASE("no blind input gets through a zone or beats a pursuer") {
    for (int level = effort(1, 4); level <= zone_count; level += effort(1, 4)) {
        test::check_no_free_ride(info(), {.level = level});
    }
}

TEST_CASE("pipe has no ceiling") {
    test::check_no_ceiling(info(), {.level = effort(1, late_level(1))});
}

TEST_CASE("each lap is denser than the last, and bends as tightly as sight allows") {
    for (const int zone : {1, 3, 6, 10}) {
        CAPTURE(zone);
        const double second_lap = hazards_a_second(zone + zone_count);
        CHECK(second_lap > 1.3 * hazards_a_second(zone));
        CHECK(hazards_a_second(late_level(zone)) > 1.1 * second_lap);
    }
    Trial trial({.level = late_level(1), .difficulty = Difficulty::hard});
    CHECK(trial.rules.breather(late_level(1)) < trial.rules.breather(1));
    for (const Segment& segment : trial.world.track.segments) {
        // Degrees a second.
        CHECK(segment.arc / (to_float(segment.rings) * ring_length) * trial.rules.course.top_speed >
              10);
    }
    // A trough hides less, so it winds far more.
    trial.game->start({.level = 30, .difficulty = Difficulty::hard});
    for (const Segment& segment : trial.world.track.segments) {
        CHECK(segment.arc / (to_float(segment.rings) * ring_length) * trial.rules.course.top_speed >
              18);
    }
}

TEST_CASE("five seconds never pass with nothing to dodge, hit or gain") {
    Trial trial({.seed = 3, .difficulty = GENERATE(Difficulty::easy, Difficulty::normal)});
    std::uint32_t last = 0;
    while (trial.world.status.level <= effort(zone_count, 2)) {
        const Distance from = trial.craft.distance;
        trial.cruise();
        const Pursuer::Phase phase = trial.world.pursuer.phase;
        const bool met = std::any_of(
            trial.world.things.begin(), trial.world.things.end(), [&](const Thing& thing) {
                const bool real =
                    trial.rules.patterns.kinds[thing.kind].hazard() ? thing.there() : true;
                return real && thing.distance > from && thing.distance <= trial.craft.distance;
            });
        last = met || phase == Pursuer::Phase::chased || phase == Pursuer::Phase::burning
                   ? trial.world.ticks
                   : last;
        CAPTURE(trial.world.status.level, trial.world.ticks);
        REQUIRE(trial.world.ticks - last < 5 * 60);
    }
}

TEST_CASE("each ranked start is moving at once, and meets a hazard within three seconds") {
    const Choice& start = info().choices.front();
    REQUIRE(start.ranked_apart);
    std::vector<int> levels;
    for (const Terms& terms : start.terms) {
        levels.push_back(terms.level);
        Trial trial({.level = terms.level});
        const auto* const first =
            std::find_if(trial.world.things.begin(), trial.world.things.end(),
                         [&](const Thing& thing) { return is_threat(trial, thing); });
        REQUIRE(first != trial.world.things.end());
        const Distance hazard = first->distance;
        trial.run(60);
        CHECK(trial.craft.speed == trial.rules.speed(terms.level, Difficulty::normal));
        for (int tick = 0; tick < 120; ++tick) {
            trial.cruise();
        }
        CHECK(trial.craft.distance > hazard);
    }
    CHECK(levels == std::vector{1, 5, 9});
}

TEST_CASE("seeds differ within ten seconds in where the craft must be") {
    std::set<int> places;
    Trial trial;
    for (std::uint64_t seed = 1; seed <= 12; ++seed) {
        trial.game->start({.seed = seed});
        while (trial.world.ticks < 600) {
            trial.cruise();
        }
        places.insert(round_to_int(trial.craft.angle / 15));
    }
    CHECK(places.size() >= 6);
}

TEST_CASE("the last duel leads to an ending, and that to a second lap") {
    Trial trial({.level = zone_count});
    Canvas canvas(320, 240);
    while (!in_ending(trial.world, trial.rules) && !trial.crashed()) {
        CHECK_FALSE(trial.game->outcome().won);
        trial.cruise();
    }
    CHECK(trial.game->outcome().won);
    CHECK(trial.game->ambience().tune == "daylight");
    const std::vector<Color> closed = trial.picture(canvas);
    const std::uint32_t began = trial.world.ticks;
    trial.craft.shields = 0;
    trial.run(240);
    CHECK(changed_pixels(closed, trial.picture(canvas)) > 320 * 240 * 2 / 3);
    while (trial.world.status.level == zone_count && !trial.crashed()) {
        trial.run(1);
    }
    CHECK(trial.world.status.level == zone_count + 1);
    CHECK(trial.world.ticks - began > 10 * 60);
}

TEST_CASE("each zone has a tune of its own, whose layers follow the multiplier") {
    std::map<std::string, int> tempos;
    const Assets assets;
    for (const std::string& path : assets.paths("audio/pipe/")) {
        for (const Toml& tune : Toml::open(assets, path)["tunes"].entries()) {
            tempos[tune.key()] = tune["tempo"].integer();
        }
    }
    Trial trial;
    std::set<std::string_view> tunes;
    for (int level = 1; level <= zone_count; ++level) {
        trial.game->start({.level = level});
        const std::string_view tune = trial.game->ambience().tune;
        tunes.insert(tune);
        CHECK(tempos[std::string(tune)] ==
              trial.game->art.decor(trial.rules.zone_index(level)).tempo);
    }
    CHECK(tunes.size() == zone_count);
    CHECK(trial.game->ambience().intensity == 1);
    trial.world.stats.heat = 2 * trial.rules.score.misses_a_step;
    CHECK(trial.game->ambience().intensity == 3);
}

TEST_CASE("the wall's lights are brightest on the beat, unless flashing is reduced") {
    Trial trial({.level = 3});
    trial.clear();
    Canvas canvas(320, 240);
    const auto brightness = [&](std::uint32_t ticks, bool calm) {
        trial.world.ticks = ticks;
        std::int64_t sum = 0;
        for (const Color color : trial.picture(canvas, {.hud = false, .reduce_flashing = calm})) {
            sum += color >> 8U & 255U;
        }
        return static_cast<double>(sum);
    };
    // At 150 beats a minute, a beat is 24 ticks.
    REQUIRE(trial.game->art.decor(2).tempo == 150);
    for (const std::uint32_t beat : {24U, 48U, 24'000U}) {
        CHECK(brightness(beat, false) > 1.02 * brightness(beat - 1, false));
        CHECK(brightness(beat, true) == brightness(beat - 1, true));
    }
}
