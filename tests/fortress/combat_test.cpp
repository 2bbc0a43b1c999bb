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
    CHECK(heard["hit"] == 1);
}

TEST_CASE("a tank is worth 150 and 5 seconds of fuel, to a ship that is low and in line") {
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
        CHECK(range.game.status().score == 150);
        CHECK(range.ship.fuel == 1000 - 60 + 300);
        CHECK(range.world.objects.count<Wreck>() == 1);
        range.hold(200);
        CHECK(range.game.status().deaths == 0);
    }
    SECTION("with a nearly full tank") {
        range.body.position.y = 3;
        range.ship.fuel = 3600;
        range.hold(1, {Button::fire});
        range.wait_until([&] { return range.heard["refuel"] > 0; });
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
    // The ship's box reaches 3 to each side and 1 up and down.
    for (const Case& c :
         {Case{{15, 20, 0}, true}, Case{{8.1F, 13.1F, 0}, true}, Case{{20, 28.9F, 0}, true},
          Case{{7.9F, 20, 0}, false}, Case{{15, 12.9F, 0}, false}, Case{{15, 29.1F, 0}, false},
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
    CHECK(range.heard["hit"] > 0);
    CHECK(range.game.status().score == 0);
}

TEST_CASE("a turret glows for half a second, then leads a ship that flies straight") {
    const float height = GENERATE(3.F, 23.F, 43.F);
    Range range({{25, "T...."}});
    range.body.position = {15, height, 0};
    const auto& gun = *range.world.objects.get<Gun>(range.find<Gun>().self);
    range.wait_until([&] { return gun.charge > 0; });
    CHECK(250 - range.body.position.z <= 135);
    CHECK(range.wait_until([&] { return range.heard["bolt"] > 0; }) == 30);
    CHECK(length(range.find<Bolt>().velocity) == Approx(45));
    SECTION("and hits it") {
        range.hold(120);
        CHECK(range.game.status().deaths == 1);
    }
    SECTION("but misses one that turns") {
        range.hold(20, {Button::right});
        range.hold(300);
        CHECK(range.game.status().deaths == 0);
    }
}

TEST_CASE("a turret takes two shots, and its gun goes with it") {
    Range range({{14, "..T.."}});
    range.body.position.y = 3;
    range.hold(1, {Button::fire});
    range.hold(44);
    CHECK(range.heard["hit"] == 1);
    CHECK(range.world.objects.count<Gun>() == 1);
    range.hold(1, {Button::fire});
    range.hold(35);
    CHECK(range.game.status().score == 300);
    CHECK(range.world.objects.count<Gun>() == 0);
}

TEST_CASE("a turret holds its fire at point-blank range") {
    Range range({{5, "T...."}});
    range.hold(300);
    CHECK(range.heard["bolt"] == 0);
}

TEST_CASE("a drone hovers at the rail's height and sways 5 each way") {
    Range range({{27, ".D..."}});
    float least = 0;
    float most = -99;
    for (int tick = 0; tick < 300; ++tick) {
        range.hold(1);
        least = std::min(least, range.find<Target>().position.x);
        most = std::max(most, range.find<Target>().position.x);
    }
    CHECK(near({least, most, range.find<Target>().position.y}, {-15, -5, 23}, 0.01F));
}

TEST_CASE("after a crash the rail stops, and the next ship is safe for 2 seconds") {
    Range range({{5, "..W.."}, {9, "..W.."}, {20, "..W.."}, {40, "..W.."}});
    const auto deaths = [&] { return range.game.status().deaths; };
    range.wait_until([&] { return deaths() == 1; });
    range.hold(60, {Button::fire, Button::left});
    CHECK(near(range.body.velocity, {}));
    CHECK(range.heard["shot"] == 0);
    CHECK(range.wait_until([&] { return range.ship.wrecked == 0; }) == 30);
    CHECK(range.wait_until([&] { return range.ship.shield == 0; }) == 120);
    CHECK(range.body.position.z > 100);
    CHECK(range.game.status() == Status{.lives = 2, .deaths = 1});

    range.wait_until([&] { return deaths() == 2; });
    CHECK_FALSE(range.game.status().over);
    range.wait_until([&] { return deaths() == 3; });
    range.hold(600);
    CHECK(range.game.status() == Status{.lives = 0, .deaths = 3, .over = true});
    CHECK(range.heard["game_over"] == 1);
}

TEST_CASE("a shield does not run out inside a wall") {
    Range range({{5, "..W.."}});
    range.ship.shield = 75;
    range.hold(120);
    CHECK(range.ship.shield == 0);
    CHECK(range.game.status().deaths == 0);
}
