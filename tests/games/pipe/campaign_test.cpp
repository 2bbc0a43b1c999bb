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

TEST_CASE("pipe's three pilots", "[long]") {
    test::check_three_pilots(info(), {.fewest_minutes = 8, .most_minutes = 11});
}

TEST_CASE("no blind input gets through a zone or beats a pursuer", "[long]") {
    for (int level = effort(1, 4); level <= zone_count; level += effort(1, 4)) {
        test::check_no_free_ride(info(), {.level = level});
    }
}

TEST_CASE("pipe has no ceiling", "[long]") {
    test::check_no_ceiling(info(), {.level = effort(1, late_level(1))});
}

TEST_CASE("each lap is denser than the last, and its bends stay tight") {
    for (const int zone : {1, 3, 6, 10}) {
        CAPTURE(zone);
        const double second_lap = hazards_a_second(zone + zone_count);
        CHECK(second_lap > 1.3 * hazards_a_second(zone));
        CHECK(hazards_a_second(late_level(zone)) > 1.1 * second_lap);
    }
    Trial trial({.level = late_level(1), .difficulty = Difficulty::hard});
    CHECK(trial.rules.breather(late_level(1)) < trial.rules.breather(1));
    // In degrees a second, of which the first zone of the first lap has about 16.
    for (const int zone : {1, 2, 3, 5, 7, 8, 9, 10, 11, 12}) {
        trial.game->start({.level = zone + zone_count, .difficulty = Difficulty::hard});
        for (const Segment& segment : trial.world.track.segments) {
            CHECK(segment.arc / (to_float(segment.rings) * ring_length) *
                      trial.rules.course.top_speed >
                  22);
        }
    }
    // A trough hides less, so it winds far more.
    trial.game->start({.level = 30, .difficulty = Difficulty::hard});
    for (const Segment& segment : trial.world.track.segments) {
        CHECK(segment.arc / (to_float(segment.rings) * ring_length) * trial.rules.course.top_speed >
              18);
    }
}

TEST_CASE("no lap plays like those after it") {
    const Trial trial;
    const Rules& rules = trial.rules;
    const Squeeze& squeeze = rules.squeeze;
    REQUIRE(squeeze.bend);
    for (int level = zone_count; level < 1000; ++level) {
        for (const Vec2 pair : {squeeze.room, squeeze.step, *squeeze.bend}) {
            REQUIRE(rules.squeezed(pair, level + 1) < rules.squeezed(pair, level));
        }
    }
    double before = 0;
    for (const int lap : {3, 6, 12, test::effort(40, 20)}) {
        double hazards = 0;
        for (int zone = 1; zone <= effort(3, 1); ++zone) {
            hazards += hazards_a_second(zone + lap * zone_count);
        }
        CAPTURE(lap);
        CHECK(hazards > 1.05 * before);
        before = hazards;
    }
}

TEST_CASE("in the ending the land lies level, wherever the craft is") {
    Trial trial({.level = zone_count});
    while (trial.world.pursuer.phase != Pursuer::Phase::beaten || trial.world.pursuer.age < 120) {
        trial.cruise();
    }
    Canvas canvas(320, 240);
    for (const float angle : {0.F, 90.F, 180.F, -120.F}) {
        trial.craft.angle = angle;
        const std::vector<Color> picture = trial.picture(canvas);
        // Green is the land's, and by quarters: top left, top right, bottom left, bottom right.
        std::array<int, 4> green{};
        for (std::size_t i = 0; i < picture.size(); ++i) {
            const auto channel = [&](unsigned shift) { return picture[i] >> shift & 255U; };
            green[i / 320 / 120 * 2 + i % 320 / 160] +=
                channel(8) > channel(0) + 20 && channel(8) > channel(16) ? 1 : 0;
        }
        CAPTURE(angle, green);
        CHECK(std::min(green[2], green[3]) > 2 * std::max(green[0], green[1]));
    }
}

TEST_CASE("traffic shows its wheels and its lamps from behind") {
    Trial trial({.level = 11});
    Canvas canvas(320, 240);
    trial.clear();
    const std::vector<Color> empty = trial.picture(canvas);
    for (const char symbol : {'C', 'L'}) {
        trial.world.things.count = 0;
        trial.put(symbol, 24, 0);
        const std::vector<Color> picture = trial.picture(canvas);
        // Its tyres are nearly black, and its lamps white.
        int tyres = 0;
        int lamps = 0;
        for (std::size_t i = 0; i < picture.size(); ++i) {
            const unsigned red = picture[i] >> 16U & 255U;
            const unsigned blue = picture[i] & 255U;
            tyres += picture[i] != empty[i] && red < 32 && blue < 56 ? 1 : 0;
            lamps += picture[i] != empty[i] && red > 240 && blue > 240 ? 1 : 0;
        }
        CAPTURE(symbol);
        CHECK(tyres > 40);
        CHECK(lamps > 10);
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
