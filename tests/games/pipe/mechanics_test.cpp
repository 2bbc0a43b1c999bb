// Overdrive, forks, duels, traffic and the walls that do things, each under rules of its own.
#include "math/trig.hpp"
#include "pipe/sim/pursuer.hpp"
#include "pipe/view/frame.hpp"
#include "rig.hpp"
#include "support/catch.hpp"

using namespace halfspace;
using namespace halfspace::pipe;

namespace {

using Phase = Pursuer::Phase;

constexpr Input boosting = Input{}.set(Button::action);
constexpr Input jumping = Input{}.set(Button::fire);
constexpr Input steering = Input{}.set(Button::right);

constexpr std::string_view overdrive_table = R"(
[overdrive]
near_miss = 0.5
time = 4
speed = 1.4
points = 2
smash = 40
)";

constexpr std::string_view fork_table = R"(
[fork]
calm = { tempo = 1.2, gem_lines = 1 }
rich = { points = 3, overlays = 1, prize = false, gem_lines = 3 }
)";

// Plain rules with more tables, more keys in the first zone, and more kinds of hazard.
Assets rules_with(std::string_view tables, const std::string& zone_keys = "") {
    Assets assets = plain_rules();
    const auto insert = [&](const std::string& path, std::string_view after,
                            const std::string& more) {
        std::string text = assets.text(path);
        assets.set(path, text.insert(text.find(after) + after.size(), more));
    };
    insert("pipe/rules.toml", "name = \"CONDUIT\"\n", zone_keys + "\n");
    insert("pipe/rules.toml", "name = \"FOUNDRY\"\n", "overlays = ['weave']\n");
    insert("pipe/patterns.toml", "[legend]\n", R"(
m = { form = "mine", width = 3, height = [3, 3], light = true, cause = "MINED" }
h = { form = "hole", width = 4, depth = 10, height = [0.2, 0.2] }
c = { form = "car", width = 3, depth = 5, height = [2, 2], speed = 0.5 }
)");
    assets.set("pipe/rules.toml", assets.text("pipe/rules.toml") + std::string(tables));
    return assets;
}

Assets duel_rules(const std::string& evasion) {
    return rules_with(
        overdrive_table,
        "duel = { name = 'FOE', health = 2, lap_health = 1, lead = 1, evasion = '" + evasion +
            "', amount = 60, width = 25, ram = 100, second_left = 10, wounded = ['helix'] }");
}

void run_until(Trial& trial, Phase phase) {
    for (int tick = 0; tick < 600 && trial.world.pursuer.phase != phase; ++tick) {
        trial.craft.grace = 2;
        trial.run(1);
    }
    REQUIRE(trial.world.pursuer.phase == phase);
}

// Gives chase, and keeps the craft so many degrees to one side of the pursuer.
void chase(Trial& trial, float aside) {
    run_until(trial, Phase::laying);
    trial.craft.overdrive.charge = OverdriveRules::full;
    trial.run(1, boosting);
    REQUIRE(trial.world.pursuer.phase == Phase::chased);
    while (trial.world.pursuer.phase == Phase::chased) {
        trial.craft.grace = 2;
        trial.craft.angle = wrap_degrees(trial.world.pursuer.angle + aside);
        trial.run(1);
    }
}

} // namespace

TEST_CASE("near misses charge overdrive, which adds 40% to the speed and doubles points") {
    Trial trial({}, rules_with(overdrive_table));
    trial.clear();
    trial.put('I', 10, 24);
    trial.run(30, boosting);
    CHECK(trial.craft.overdrive.charge == OverdriveRules::full / 2);
    CHECK(trial.craft.overdrive.ticks == 0);
    CHECK(trial.craft.air == 0);
    trial.put('I', 10, 24);
    trial.run(60);
    CHECK(trial.craft.overdrive.ticks == 0);
    trial.run(60, boosting);
    CHECK(trial.craft.speed == Approx(46 * 1.4));
    CHECK(earn(trial.world, trial.rules, 10) == 10 * 2 * 2); // the near misses made a multiplier
    trial.run(4 * 60);
    CHECK(trial.craft.speed == 46);
    CHECK(trial.craft.overdrive.charge == 0);
}

TEST_CASE("under rules with no overdrive, the action button jumps") {
    Trial trial({}, plain_rules());
    trial.run(1);
    trial.run(1, boosting);
    CHECK(trial.craft.air > 0);
}

TEST_CASE("overdrive smashes a light hazard and no other, and a crash names its cause") {
    const char symbol = GENERATE('m', '#');
    const bool overdriven = GENERATE(true, false);
    Trial trial({}, rules_with(overdrive_table));
    trial.clear();
    trial.craft.overdrive.ticks = overdriven ? 100 : 0;
    trial.put(symbol, 15, 0);
    trial.run(40);
    CHECK(trial.crashed() == (symbol == '#' || !overdriven));
    CHECK(trial.world.stats.smashed == (trial.crashed() ? 0 : 1));
    CHECK((std::string(trial.game->outcome().cause) == "MINED") == (symbol == 'm' && !overdriven));
}

TEST_CASE("after steering by mouse or finger, overdrive starts by itself") {
    const bool by_mouse = GENERATE(true, false);
    Trial trial({}, rules_with(overdrive_table));
    trial.clear();
    trial.craft.overdrive.charge = OverdriveRules::full / 2;
    trial.run(2, Input{steering}.set(Button::special, !by_mouse));
    trial.run(2, Input{steering}.set(Button::special, by_mouse));
    trial.run(30);
    trial.put('I', 10, trial.craft.angle + 24);
    trial.run(30);
    CHECK((trial.craft.overdrive.ticks > 0) == by_mouse);
}

TEST_CASE("a hole is jumped or steered round, and a shield throws the craft out of one") {
    const auto falls = [](float aside, const Input& input, int shields) {
        Trial trial({}, rules_with(""));
        trial.clear();
        trial.run(1);
        trial.craft.shields = shields;
        trial.put('h', 14, aside);
        trial.run(60, input);
        CHECK(trial.craft.shields == 0);
        return trial.crashed();
    };
    CHECK(falls(12, {}, 0));
    CHECK_FALSE(falls(17, {}, 0));
    CHECK_FALSE(falls(0, jumping, 0));
    CHECK_FALSE(falls(0, {}, 1));
}

TEST_CASE("a car is overtaken slowly, and its draft gives speed and charge") {
    const float aside = GENERATE(0.F, 40.F);
    Trial trial(
        {}, rules_with(std::string(overdrive_table) +
                       "[draft]\nreach = 20\ndegrees = 12\nspeed = 1.2\ncharge = 0.6\npoints = 2"));
    trial.clear();
    const Thing& car = trial.put('c', 44, aside);
    trial.run(30);
    CHECK(trial.craft.speed == Approx(aside == 0 ? 46 * 1.2 : 46));
    CHECK(trial.craft.overdrive.charge == (aside == 0 ? 300 : 0));
    trial.run(20);
    CHECK(trial.crashed() == (aside == 0));
    // It is touched twice as far from its meeting place as a block of its size would be.
    CHECK((aside != 0 || to_units(car.distance - trial.craft.distance) > 7));
}

TEST_CASE("a trough holds the craft below its lips, and has the sky over it") {
    Trial trial({}, rules_with("", "lip = 90"));
    trial.clear();
    trial.run(120, steering);
    CHECK(trial.craft.angle == 90 - lip_margin);
    Trial closed({}, rules_with(""));
    Canvas canvas(320, 240);
    trial.game->start({});
    CHECK(changed_pixels(trial.picture(canvas), closed.picture(canvas)) > 320 * 240 / 3);
    for (const Segment& segment : trial.world.track.segments) {
        CHECK(segment.roll % 12 == 6);
    }
}

TEST_CASE("where the pipe narrows, a hazard that was clear of the craft is not") {
    const auto crashes = [](bool narrow) {
        Trial trial({}, rules_with("", "swell = 0.3"));
        trial.clear();
        const auto girth = [&] {
            return shape_at(trial.world.track, trial.rules, trial.craft.distance + 10'000).girth;
        };
        while (narrow ? girth() > 0.71F : girth() < 1.29F) {
            trial.run(1);
        }
        trial.put('I', 10, 20);
        trial.run(30);
        return trial.crashed();
    };
    CHECK(crashes(true));
    CHECK_FALSE(crashes(false));
}

TEST_CASE("a turning pipe goes round under the craft, one way and then the other") {
    Trial trial({}, rules_with("", "turn = 40"));
    trial.clear();
    trial.run(60);
    CHECK(trial.craft.angle == Approx(40));
    trial.run(330);
    const float before = trial.craft.angle;
    trial.run(60);
    CHECK(wrap_degrees(trial.craft.angle - before) == Approx(-40));
}

TEST_CASE("in the dark, a hazard shows only within reach of the lamp") {
    const auto pixels = [](const std::string& keys, float ahead) {
        Trial trial({}, rules_with("", keys));
        Canvas canvas(320, 240);
        trial.clear();
        for (Segment& segment : trial.world.track.segments) {
            segment.arc = 0.01F;
        }
        const std::vector<Color> empty = trial.picture(canvas);
        trial.put('#', ahead, 0);
        return changed_pixels(empty, trial.picture(canvas));
    };
    CHECK(pixels("", 60) > 20);
    CHECK(pixels("lamp = 1", 60) == 0);
    CHECK(pixels("lamp = 1", 30) > 20);
}

TEST_CASE("the side of the wall picks a fork's branch, and that what the next zone holds") {
    struct Ride {
        int hazards = 0;
        int shields = 0;
        int worth = 0;
    };
    const auto ride = [](bool rich) {
        Trial trial({.seed = 4}, rules_with(fork_table));
        Ride seen;
        while (trial.world.status.level < 3) {
            const Distance from = trial.craft.distance;
            trial.craft.grace = 2;
            trial.craft.angle = to_float(trial.world.track.legs[1].rich_side * (rich ? 20 : -20));
            trial.run(1);
            if (trial.world.status.level != 2) {
                continue;
            }
            seen.worth = earn(trial.world, trial.rules, 1);
            for (const Thing& thing : trial.world.things) {
                const Kind& kind = trial.rules.patterns.kinds[thing.kind];
                const bool met = thing.distance > from && thing.distance <= trial.craft.distance;
                seen.hazards += met && kind.hazard() ? 1 : 0;
                seen.shields += met && kind.form == Form::shield ? 1 : 0;
            }
        }
        return seen;
    };
    const Ride calm = ride(false);
    const Ride rich = ride(true);
    CHECK(rich.hazards > calm.hazards * 5 / 4);
    CHECK((calm.shields > 0 && rich.shields == 0));
    CHECK((calm.worth == 1 && rich.worth == 3));
}

TEST_CASE("both sides of every fork are in plain view a second ahead") {
    Canvas canvas(320, 240);
    Trial trial({.seed = 5, .level = GENERATE(range(1, zone_count + 1))});
    Leg& leg = trial.world.track.legs[1];
    while (to_units(leg.fork_ring() * ring_span - trial.craft.distance) > trial.craft.speed) {
        trial.cruise();
    }
    // The sides change colours if the rich one does, even without the HUD.
    const std::vector<Color> before = trial.picture(canvas);
    leg.rich_side = static_cast<std::int8_t>(-leg.rich_side);
    CAPTURE(leg.level);
    CHECK(changed_pixels(before, trial.picture(canvas)) > 320 * 240 / 25);
}

TEST_CASE("a pursuer passes the craft, and lays what it flies over") {
    Trial trial({}, duel_rules("sway"));
    trial.run(1);
    CHECK(trial.world.pursuer.gap < 0);
    run_until(trial, Phase::laying);
    CHECK(to_float(trial.world.ticks) * tick_seconds < passing_seconds);
    int laid = 0;
    for (int tick = 0; tick < 600; ++tick) {
        trial.craft.grace = 2;
        trial.run(1);
        for (const Thing& thing : trial.world.things) {
            if (trial.rules.patterns.kinds[thing.kind].hazard() && thing.there()) {
                REQUIRE(to_units(thing.distance - trial.craft.distance) <= 46);
                ++laid;
            }
        }
    }
    CHECK(laid > 100);
}

TEST_CASE("a ram in line hurts a pursuer, one beside it misses, and the last ends the zone") {
    Trial trial({}, duel_rules(GENERATE("sway", "spiral", "dart")));
    chase(trial, 40);
    CHECK(trial.world.pursuer.health == 2);
    CHECK(trial.craft.overdrive.ticks == 0);
    chase(trial, 15);
    CHECK(trial.world.pursuer.health == 1);
    chase(trial, -15);
    CHECK(trial.world.pursuer.phase == Phase::burning);
    CHECK(trial.world.stats.duels_won == 1);
    trial.craft.grace = 1000;
    trial.run(7 * 60);
    CHECK(trial.world.status.level == 2);
    CHECK(trial.rules.pursuer_health(7) == 3);
}

TEST_CASE("overdrive keeps its charge until the pursuer can be chased") {
    Trial trial({}, duel_rules("sway"));
    trial.run(1);
    trial.craft.overdrive.charge = OverdriveRules::full;
    trial.run(30, boosting);
    CHECK(trial.craft.overdrive.charge == OverdriveRules::full);
}

TEST_CASE("a pursuer that is left alone seals the pipe, whatever the shields") {
    Trial trial({}, duel_rules("sway"));
    while (!trial.world.status.over && trial.world.ticks < 45 * 60) {
        trial.craft.shields = 3;
        trial.craft.grace = 2;
        trial.run(1);
    }
    CHECK(trial.world.status.level == 1);
    CHECK(std::string(trial.game->outcome().cause) == "SEALED IN");
}
