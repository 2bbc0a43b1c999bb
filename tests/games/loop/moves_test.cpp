// The moves that earn speed, the ground that demands it, the rules' enemies, and the chase.
#include "loop/pilot/pilot.hpp"
#include "trial.hpp"

using namespace halfspace;
using namespace halfspace::loop;

namespace {

const Input run_on = holding({Button::up});
const Input jump_on = holding({Button::up, Button::fire});
const Input roll_on = holding({Button::up, Button::action});

constexpr const char* mechanics = R"(
[moves]
homing_range = 20
homing_speed = 14
homing_exit = 8
drop_ticks = 14
drop_speed = 5
drop_share = 0.4
launch = 1.5
landing = 1.2
[surfaces]
water_speed = 4
wall_speed = 4
friction = 0.01
crumble_speed = 5
crumble_gap = 8
[enemies]
step = { model = "puffer", seconds = 2 }
spiny = { model = "urchin", armour = "spines", seconds = 2 }
shielded = { model = "ram", armour = "shield", seconds = 2 }
live = { model = "sparker", armour = "charge", seconds = 60 }
ringed = { model = "orbiter", moons = 4, orbit = 4, seconds = 60 }
leaping = { model = "leaper", gait = "leap", travel = [0, 5, 0], seconds = 2 }
stomping = { model = "stomper", gait = "stomp", travel = [0, 5, 0], seconds = 2 }
charging = { model = "ram", gait = "charge", travel = [0, 5, 0], seconds = 2 }
[bosses.thief]
title = "THIEF"
patience = 20
lead = [13, 27]
pace = 4.5
parts = [{ name = "core", at = [0, 4, 0], size = [3, 3, 3], health = 2, points = 500 }]
[[bosses.thief.phases]]
announcement = 0
targets = "core"
open = 4
shut = 3
attacks = [{ from = "core", warning = 0.5, reload = 1, speed = 20, aim = "at" }]
[bosses.trawler]
title = "TRAWLER"
patience = 20
lead = [9, 30]
pace = 4.5
escape = 150
parts = [{ name = "core", at = [0, 1.2, -9], size = [3, 3, 3], health = 1 }]
[[bosses.trawler.phases]]
announcement = 0
strike = "roll"
targets = "core"
open = 4
shut = 3
attacks = [{ from = "core", warning = 0.5, reload = 9, speed = 9, muzzle = [6, 0, 0], shot = "mine" }]
[bosses.bowler]
title = "BOWLER"
patience = 20
lead = [30, 30]
pace = 4.5
parts = [{ name = "core", at = [0, 4, 0], size = [3, 3, 3], health = 1 }]
[[bosses.bowler.phases]]
announcement = 0
strike = "volley"
targets = "core"
attacks = [{ from = "core", warning = 0.5, delay = 2, reload = 9, speed = 10, aim = [0, 0, -1], shot = "ball", lifetime = 6 }]
)";

struct Lab : Trial {
    explicit Lab(const std::string& pieces, const std::string& rest = "")
        : Trial(with_course(pieces, mechanics, rest)) {}

    [[nodiscard]] bool alive() const { return world.race.phase == Phase::running; }
    void land(const Input& input) {
        until(input, [&] { return !body.grounded; });
        until(input, [&] { return body.grounded || !alive(); });
    }
};

} // namespace

TEST_CASE("a second press dashes from enemy to enemy, over a gap that no jump clears") {
    const bool presses = GENERATE(true, false);
    Lab lab(
        "{ run = 60, side = true }, { run = 54, side = true, form = 'gap', put = [{ a = 'step', "
        "count = 3, at = [0.28, 0.8], up = 4 }] }, { run = 60 }");
    lab.place(58, 6);
    lab.run(12, jump_on);
    for (int tick = 0; tick < 400 && !lab.body.grounded && lab.alive(); ++tick) {
        lab.run(1, presses && tick % 8 == 4 ? jump_on : run_on);
    }
    CHECK(lab.alive() == presses);
    CHECK((lab.world.status.score == 100 + 200 + 300) == presses);
    CHECK((lab.speed() >= 8) == presses);
}

TEST_CASE("with nothing ahead to dash at, a second press changes nothing") {
    Lab lab("{ run = 200, put = [{ a = 'step', at = 0.2, up = 4 }, { a = 'spiny', at = 0.34, up = "
            "9 }] }");
    lab.place(50, 6);
    lab.run(15, jump_on);
    lab.run(2, run_on);
    lab.run(1, jump_on);
    CHECK(lab.runner.act == Act::jump);
}

TEST_CASE("a roll held in the air lands as a dash, by the speed of the fall") {
    const auto landing_speed = [](int jump_ticks, const Input& then) {
        Lab lab("{ run = 200 }");
        lab.place(30, 6);
        lab.run(jump_ticks, jump_on);
        lab.land(then);
        return lab.speed();
    };
    CHECK(about(landing_speed(30, run_on), 6, 0.01F));
    CHECK(about(landing_speed(30, roll_on), 5 + 0.4F * 6.5F, 0.1F));
    CHECK(landing_speed(2, roll_on) < landing_speed(30, roll_on) - 0.5F);
}

TEST_CASE("a jump at the lip of a ramp is a launch, and speed decides the tier that it reaches") {
    const auto [from, speed, road] = GENERATE(
        table<float, float, std::uint32_t>({{76.F, 9.F, 2}, {76.F, 6.F, 1}, {62.F, 6.F, 0}}));
    Lab lab(
        "{ run = 60, side = true }, { run = 20, ramp = 3, side = true }, { name = 'lip', run = 4, "
        "form = 'gap', rise = -3, side = true }, { run = 160, side = true }",
        "[[route]]\nfrom = 'lip'\noffset = [0, 4, 12]\nroad = [{ run = 90, side = true }]\n"
        "[[route]]\nfrom = 'lip'\noffset = [0, 9, 33]\nroad = [{ run = 60, side = true }]\n");
    lab.place(from, speed);
    lab.run(1, jump_on);
    CHECK((lab.world.race.praise.ticks > 0) == (road > 0));
    lab.land(jump_on);
    CHECK(lab.runner.spot.road == road);
}

TEST_CASE("a hard landing on a downward slope pays") {
    const auto speed_after = [](const std::string& rules) {
        Trial trial(with_course("{ run = 40 }, { run = 80, rise = -20 }", rules));
        trial.place(40, 6);
        trial.run(2, jump_on);
        trial.until(jump_on, [&] { return trial.body.grounded; });
        return trial.speed();
    };
    CHECK(about(speed_after("[moves]\nlanding = 1.2") - speed_after(""), 1.2F, 0.01F));
}

TEST_CASE("water bears the runner for as long as the speed that it brought lasts") {
    const auto [speed, crosses] = GENERATE(table<float, bool>({{6.F, false}, {9.F, true}}));
    Lab lab("{ run = 40 }, { run = 100, form = 'water' }, { run = 40 }");
    lab.place(39, speed);
    lab.until(run_on, [&] { return lab.metres() > 150 || !lab.alive(); });
    CHECK(lab.world.race.phase == (crosses ? Phase::running : Phase::sunk));
    // From 6 to 4 at 0.01 a tick is 200 ticks at a mean of 5 sixteenths.
    CHECK((crosses || about(lab.metres(), 40 + 62.5F, 1)));
}

TEST_CASE("a wall or a ceiling holds the fast, and drops the slow on the road below") {
    const int roll = GENERATE(90, -180);
    const auto [speed, road] = GENERATE(table<float, std::uint32_t>({{10.F, 0}, {6.F, 1}}));
    Lab lab("{ run = 40 }, { name = 'up', run = 48, roll = " + std::to_string(roll) +
                " }, { run = 80 }, { run = 48, roll = 0 }, { run = 40 }",
            "[[route]]\nfrom = 'up'\noffset = [0, -14, 0]\nroad = [{ run = 200 }]\n");
    lab.place(39, speed);
    float least_up = 1;
    lab.until(run_on, [&] {
        least_up = std::min(least_up, lab.body.up.y);
        return lab.metres() > 230 || lab.runner.spot.road != 0;
    });
    CHECK(about(least_up, cos_deg(to_float(roll)), 0.06F));
    CHECK((lab.alive() && lab.runner.spot.road == road));
}

TEST_CASE("a planet holds the runner at a standstill underneath, and a jump comes back to it") {
    Lab lab("{ run = 60 }, { planet = 24 }, { run = 60 }");
    lab.until(run_on, [&] { return lab.body.up.y < -0.99F; });
    lab.until(holding({Button::down}), [&] { return lab.speed() <= 0; });
    const float height = lab.body.position.y;
    lab.run(20, holding({Button::fire}));
    CHECK(lab.runner.centre().y < height - 3);
    lab.run(100);
    CHECK((lab.body.grounded && about(lab.runner.centre().y, height, 0.05F)));
    lab.run(50, holding({Button::up, Button::left}));
    CHECK(lab.runner.cling.lane > 3);
    lab.until(run_on, [&] { return lab.world.race.phase == Phase::finished; });
}

TEST_CASE("a crumbling road is outrun, drops whoever stops, and is whole for the next life") {
    const bool stops = GENERATE(true, false);
    Lab lab("{ run = 40 }, { name = 'rot', run = 120, form = 'crumbling' }, { run = 40 }",
            "[[route]]\nfrom = 'rot'\noffset = [0, -12, 0]\nroad = [{ run = 120 }]\n");
    lab.place(35, 6);
    lab.until(run_on, [&] { return lab.metres() > 80; });
    lab.run(stops ? 40 : 0, holding({Button::down}));
    lab.until(run_on, [&] { return lab.metres() > 170 || lab.runner.spot.road != 0; });
    CHECK(lab.runner.spot.road == (stops ? 1U : 0U));
    if (stops) {
        lab.until(run_on, [&] { return !lab.alive(); });
        lab.until(run_on, [&] { return lab.alive() && lab.metres() > 170; });
        CHECK(lab.world.status.deaths == 1);
    }
}

TEST_CASE("wind pushes, and an updraught carries") {
    Lab across("{ run = 200, form = 'field', wind = [0.04, 0] }");
    across.place(30, 6);
    across.run(60, run_on);
    CHECK(across.body.position.x > 3);

    Lab behind("{ run = 400, wind = [0, 0.02] }");
    behind.place(30, 6);
    behind.run(500, run_on);
    CHECK(about(behind.speed(), 6 + 0.02F / 0.005F, 0.4F));

    Lab up("{ run = 40 }, { run = 120, form = 'gap', lift = 6, rise = 15 }, { run = 60 }");
    up.place(35, 6);
    up.land(run_on);
    CHECK((up.alive() && about(up.body.position.y, 115.8F, 0.1F)));
}

TEST_CASE("armour decides what beats an enemy") {
    const auto [kind, jumps, charged, beaten] = GENERATE(table<std::string, bool, bool, bool>({
        {"step", false, false, true},
        {"spiny", false, false, false},
        {"spiny", true, false, false},
        {"shielded", false, false, false},
        {"shielded", true, false, true},
        {"live", false, false, true},
        {"live", false, true, false},
        {"ringed", false, false, false},
    }));
    Lab lab("{ run = 200, put = [{ a = '" + kind + "' }] }");
    // At the start or the middle of its round, when a moon is in the way.
    lab.world.ticks = charged ? 1800 - 300 : 3600 - 300;
    lab.place(jumps ? 98.5F : 92, 6);
    lab.run(jumps ? 4 : 24, jumps ? jump_on : roll_on);
    CAPTURE(kind, jumps, charged);
    CHECK(lab.world.race.is_gone(0) == beaten);
    CHECK(lab.alive() == beaten);
}

TEST_CASE("each gait goes all the way out and back, and rests between") {
    const std::string kind = GENERATE("leaping", "stomping", "charging");
    Lab lab("{ run = 200, put = [{ a = '" + kind + "' }] }");
    float highest = 0;
    int resting = 0;
    for (int tick = 0; tick < 120; ++tick) {
        const float height =
            Motion(lab.world, lab.rules, tick).position(lab.course().things[0]).y - 100;
        highest = std::max(highest, height);
        resting += height < 0.01F ? 1 : 0;
    }
    CHECK(about(highest, 5, 0.05F));
    CHECK((resting >= 12 && resting <= 45));
}

TEST_CASE("a chain multiplies points until a hit, and parcels buy a life") {
    Assets assets =
        with_course("{ run = 300, put = [{ a = 'crab', count = 3, at = [0.15, 0.25] }, "
                    "{ a = 'parcel', at = 0.3 }, { a = 'gem', at = 0.35 }, { a = 'spikes' }] }");
    std::string rules = assets.text("loop/rules.toml");
    rules.insert(rules.find("[score]") + 7,
                 "\nparcel = 1000\nchain_time = 9\nchain_step = 2\nchain_limit = 4");
    const int needed = GENERATE(1, 2);
    rules.insert(rules.find("lives = 5"),
                 "leg_seconds = 50, parcels_for_life = " + std::to_string(needed) + ", ");
    assets.set("loop/rules.toml", rules);
    Trial trial(assets);
    trial.place(40, 9);
    trial.until(roll_on, [&] { return trial.metres() > 110; });
    CHECK(trial.world.status.score == 100 + 100 + 200 + 2000 + 30);
    trial.until(run_on, [&] { return trial.runner.act == Act::hurt; });
    CHECK(trial.world.race.chain.links == 0);
    trial.until(run_on, [&] { return trial.world.race.phase == Phase::finished; });
    CHECK(trial.world.results[0].parcels == 1);
    CHECK(trial.world.status.lives == (needed == 1 ? 6 : 5));

    trial.start({});
    trial.run(50 * 60 - 1);
    CHECK(trial.until({}, [&] { return trial.world.status.over; }) == 1);
}

TEST_CASE("a boss is beaten by dashes at speed, shoots, and gets away if it is left alone") {
    Lab lab("{ run = 40, put = [{ a = 'checkpoint', at = 0.9 }] }, { run = 900, width = 18 }",
            "boss = 'thief'");
    SECTION("the pilot beats it, which ends the course") {
        while (lab.alive()) {
            lab.run(1, choose_input(lab.world, lab.rules, Style::daring));
        }
        CHECK(lab.world.race.phase == Phase::finished);
        CHECK(lab.metres() < 500);
    }
    SECTION("its shots hurt") {
        lab.until(run_on, [&] { return !lab.alive(); });
        CHECK(lab.world.race.phase == Phase::beaten);
    }
    SECTION("it comes near only to the fast, and no goal counts while it lives") {
        const float speed = GENERATE(4.F, 6.F);
        float nearest = 100;
        lab.until({}, [&] {
            lab.body.speed = speed / 16;
            lab.runner.timers.safe = 9;
            nearest = lab.world.chase.begun
                          ? std::min(nearest, lab.world.chase.position.z - lab.metres())
                          : nearest;
            return !lab.alive();
        });
        CHECK(about(nearest, speed > 5 ? 13 : 27, 1));
        CHECK((lab.world.race.phase == Phase::escaped && lab.world.status.deaths == 1));
    }
}

TEST_CASE("what a boss drags or bowls hurts a runner, and hurts the boss if it is rolled into") {
    const std::string boss = GENERATE("trawler", "bowler");
    const bool rolls = GENERATE(false, true);
    Lab lab("{ run = 40, put = [{ a = 'checkpoint', at = 0.9 }] }, { run = 900, width = 18 }",
            "boss = '" + boss + "'");
    const Input input = Input{}.set(Button::action, rolls);
    lab.until(input, [&] {
        lab.body.speed = 6.F / 16;
        CHECK_FALSE(target_position(lab.world, lab.rules, max_things));
        return !lab.alive();
    });
    CHECK(lab.world.race.phase == (rolls ? Phase::finished : Phase::beaten));
}

TEST_CASE("a mine stays where it falls, and a boss gets away from a runner who stops") {
    Lab lab("{ run = 40, put = [{ a = 'checkpoint', at = 0.9 }] }, { run = 900, width = 18 }",
            "boss = 'trawler'");
    const Shot& mine = lab.world.chase.shots[0];
    lab.until(run_on, [&] { return mine.life > 0; });
    const float laid = mine.position.z;
    lab.run(30, holding({Button::down}));
    CHECK((mine.life > 0 && mine.position.z == laid));
    lab.until({}, [&] { return !lab.alive(); });
    CHECK(lab.world.race.phase == Phase::escaped);
    CHECK(about(lab.world.chase.position.z - lab.metres(), 150, 1));
}

TEST_CASE("a fall to a road that spills costs the gems, and no life") {
    const bool spills = GENERATE(false, true);
    Lab lab("{ run = 60 }, { name = 'gap', run = 80, form = 'gap' }",
            std::string("[[route]]\nfrom = 'gap'\noffset = [0, -9, 0]\nroad = [{ run = 90 }]\n") +
                (spills ? "spills = true" : ""));
    lab.world.race.gems = 12;
    lab.land(run_on);
    CHECK((lab.alive() && lab.runner.spot.road == 1));
    CHECK(lab.world.race.gems == (spills ? 0 : 12));
}
