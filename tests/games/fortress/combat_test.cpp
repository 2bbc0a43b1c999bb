#include "fortress/sim/logic.hpp"
#include "range.hpp"
#include "support/near.hpp"

using namespace halfspace;
using namespace halfspace::fortress;

TEST_CASE_METHOD(Range, "shots leave every 0.2 seconds, however fast fire is pressed") {
    hold(12, {Button::fire});
    CHECK(heard["shot"] == 1);
    hold(1, {Button::fire});
    CHECK(heard["shot"] == 2);
    for (int i = 0; i < 30; ++i) {
        hold(1);
        hold(1, {Button::fire});
    }
    CHECK(heard["shot"] == 7);
}

TEST_CASE_METHOD(Range, "a shot flies along the nose for 0.75 seconds") {
    hold(14, {Button::left, Button::down});
    hold(1, {Button::left, Button::down, Button::fire});
    // 200 times (sin 23 cos 15, sin 15, cos 23 cos 15).
    CHECK(near(find<Shot>().velocity, {75.483F, 51.764F, 177.828F}, 0.01F));
    CHECK(wait_until([&] { return world.objects.count<Shot>() == 0; }) == 45);
}

TEST_CASE_METHOD(Range, "a shot stops at the floor") {
    hold(30, {Button::up});
    hold(1, {Button::up, Button::fire});
    CHECK(wait_until([&] { return world.objects.count<Shot>() == 0; }) < 20);
    CHECK(heard["spark"] == 1);
}

TEST_CASE("a tank is worth 30 and 3 seconds of fuel, to a ship that is low and in line") {
    Range range({{12, "..F.."}});
    range.ship.fuel = 1000;
    SECTION("too high") {
        range.hold(60, {Button::fire});
        CHECK(range.game.status().score == 0);
    }
    SECTION("in the next lane") {
        range.body.position = {10, 3, 0};
        range.hold(60, {Button::fire});
        CHECK(range.game.status().score == 0);
    }
    SECTION("just right") {
        range.body.position.y = 3;
        range.hold(60, {Button::fire});
        CHECK(range.game.status().score == 30 * 2);
        CHECK(range.ship.fuel == 1000 - 60 + 180);
        CHECK(range.world.objects.count<Wreck>() == 1);
        CHECK(range.heard["explosion"] == 1);
        range.hold(200);
        CHECK(range.game.status().deaths == 0);
    }
    SECTION("with a nearly full tank") {
        range.body.position.y = 3;
        range.ship.fuel = 3600;
        range.hold(1, {Button::fire});
        range.wait_until([&] { return range.heard["fuel"] > 0; });
        CHECK(range.ship.fuel == 3600);
    }
}

TEST_CASE("flying into a target is a crash") {
    Range range({{5, "..F.."}});
    range.body.position.y = 3;
    range.hold(90);
    CHECK(range.game.status() == Status{.lives = 2, .deaths = 1});
}

TEST_CASE("a wall stops the ship and its shots, except at the gap") {
    struct Case {
        Vec3 start;
        bool passes;
    };
    // The ship's box reaches 2.4 to each side and 1 up and down.
    for (const Case& c :
         {Case{{15, 20, 0}, true}, Case{{7.5F, 13.1F, 0}, true}, Case{{20, 28.9F, 0}, true},
          Case{{7.3F, 20, 0}, false}, Case{{15, 12.9F, 0}, false}, Case{{15, 29.1F, 0}, false},
          Case{{-15, 20, 0}, false}, Case{{15, 43, 0}, false}}) {
        Range range({{8, "..W.."}});
        range.body.position = c.start;
        range.hold(150);
        INFO(c.start.x << ", " << c.start.y);
        CHECK(range.game.status().deaths == (c.passes ? 0 : 1));
    }
    Range range({{8, "..W.."}, {12, "..F.."}});
    range.body.position.y = 3;
    range.hold(60, {Button::fire});
    CHECK(range.heard["spark"] > 0);
    CHECK(range.game.status().score == 0);
}

TEST_CASE("a shield does not run out inside a wall") {
    Range range({{5, "..W.."}});
    range.ship.shield = 75;
    range.hold(120);
    CHECK(range.ship.shield == 0);
    CHECK(range.game.status().deaths == 0);
}

TEST_CASE("a force field kills only while it is on, and the altimeter knows which it will be") {
    Range range({{20, "..~.."}});
    std::array<int, 2> outcomes{};
    for (std::uint64_t seed = 1; seed <= 16; ++seed) {
        range.game.start({seed});
        range.body.position.y = 10;
        range.hold(100);
        const bool foretold = in_the_way(range.world, range.game.rules, 20, {0, 10});
        CHECK_FALSE(in_the_way(range.world, range.game.rules, 20, {0, 23}));
        range.hold(240);
        CHECK(range.game.status().deaths == (foretold ? 1 : 0));
        ++outcomes[foretold ? 1 : 0];
    }
    CHECK(outcomes[0] > 2);
    CHECK(outcomes[1] > 2);
    CHECK(range.heard["force_field"] > 0);
}

TEST_CASE("a gate slides 15 each way, and kills where it is") {
    Range range({{28, "..<.."}});
    const auto gate = [&] { return range.world.objects.slots[1].body; };
    float least = 0;
    float most = 0;
    for (int tick = 0; tick < 410; ++tick) {
        range.hold(1);
        least = std::min(least, gate().position.x);
        most = std::max(most, gate().position.x);
    }
    CHECK(near({least, most, 0}, {-15, 15, 0}, 0.2F));
    const bool into_it = GENERATE(true, false);
    const float x = gate().position.x;
    range.body.position.x = into_it ? x : (x > 0 ? -20.F : 20.F);
    range.hold(30);
    CHECK(range.game.status().deaths == (into_it ? 1 : 0));
}

TEST_CASE("flying low doubles points, and a chain of kills multiplies them until it lapses") {
    const auto [height, low] = GENERATE(table<float, int>({{7.F, 2}, {9.F, 1}}));
    Lanes tanks{{60, "..F.."}};
    for (int row = 10; row < 24; row += 2) {
        tanks[row] = "..F..";
    }
    Range range(tanks);
    range.body.position.y = height;
    range.hold(300, {Button::fire});
    CHECK(range.game.status().score == low * 30 * (5 + 2 * 2));
    CHECK(range.heard["chain"] == 1);
    range.hold(600, {Button::fire});
    CHECK(range.game.status().score == low * 30 * (5 + 2 * 2 + 1));
}

TEST_CASE("there is one extra ship, at 10,000") {
    Range range({{10, "..F.."}, {20, "..F.."}, {30, "..F.."}});
    range.body.position.y = 3;
    range.world.status.score = 10000 - 120;
    range.hold(60, {Button::fire});
    CHECK(range.game.status().lives == 3);
    range.hold(120, {Button::fire});
    CHECK(range.game.status() == Status{.score = 10000, .lives = 4});
    range.hold(200, {Button::fire});
    CHECK(range.game.status() == Status{.score = 10060, .lives = 4});
    CHECK(range.heard["extra_life"] == 1);
}

TEST_CASE("the gun sight is on whatever a shot then hits") {
    Range range({{9, "F...."}, {12, "..W.."}});
    const auto aim_from = [&](Vec3 place) {
        range.body.position = place;
        return take_aim(range.world, range.game.rules);
    };
    CHECK(aim_from({15, 20, 0}).on == Aim::On::nothing);
    const Aim wall = aim_from({-20, 20, 0});
    CHECK(wall.on == Aim::On::obstacle);
    CHECK(near(wall.point, {-20, 20, 118 - 2.4F}, 0.01F));
    const Aim tank = aim_from({-20, 3, 0});
    CHECK(tank.on == Aim::On::target);
    CHECK(near(tank.point, {-20, 4.5F, 90}));
    range.hold(1, {Button::fire});
    range.hold(40);
    CHECK(range.world.objects.count<Wreck>() == 1);
}

TEST_CASE("a ship that flies straight and fires never rams what its shots have missed") {
    int kills = 0;
    for (int step = 0; step < 40; ++step) {
        Range range({{12, "..F.."}});
        range.body.position = {0.05F + 0.3F * to_float(step), 3, 0};
        range.hold(200, {Button::fire});
        INFO(step);
        CHECK(range.game.status().deaths == 0);
        kills += range.game.status().score > 0 ? 1 : 0;
    }
    // The sweep reaches from dead ahead to clear of the tank.
    CHECK(kills > 0);
    CHECK(kills < 40);
}

TEST_CASE("a sound comes from its side of the ship, however far ahead it is") {
    const float side = GENERATE(-1.F, 0.F, 1.F);
    Range range({{12, "..T.."}});
    range.body.position = {15 * side, 8, range.body.position.z};
    std::optional<float> pan;
    range.wait_until([&] {
        for (const Cue& cue : range.game.cues()) {
            pan = cue.name == "enemy_shot" ? cue.pan : pan;
        }
        return pan.has_value();
    });
    CHECK(pan.value_or(1) == Approx(0.2 * side).margin(0.05));
}
