#include "math/trig.hpp"
#include "range.hpp"
#include "support/near.hpp"

using namespace halfspace;
using namespace halfspace::fortress;

TEST_CASE("a turret glows, then leads a ship that flies low and straight") {
    Range range({{25, "T...."}});
    range.body.position = {15, GENERATE(3.F, 17.F), 0};
    const Trigger& gun = range.first(Role::turret).enemy.trigger;
    range.wait_until([&] { return gun.charge > 0; });
    CHECK(250 - range.body.position.z <= 150);
    CHECK(range.wait_until([&] { return range.heard["enemy_shot"] > 0; }) == 36);
    CHECK(length(range.find<Bolt>().velocity) == Approx(45));
    SECTION("and hits it") {
        range.hold(120);
        CHECK(range.game.status().deaths == 1);
    }
    SECTION("but misses one that turns a quarter of a second later") {
        range.hold(15);
        range.hold(20, {Button::right});
        range.hold(300);
        CHECK(range.game.status().deaths == 0);
    }
}

TEST_CASE("a turret's base and gun turn at their own rates, and only for a low ship") {
    Range range({{12, "T...."}});
    range.hold(20);
    CHECK(range.find<Target>().attitude.yaw == 180);
    range.body.position = {20, 17, 10};
    range.hold(3);
    CHECK(range.find<Target>().attitude.yaw == Approx(180 - 3 * 2.5));
    CHECK(range.find<Target>().attitude.pitch == Approx(3));
    range.body.position.y = 19;
    range.hold(300);
    CHECK(range.heard["enemy_shot"] == 0);
}

TEST_CASE("a turret takes two shots") {
    Range range({{14, "..T.."}});
    range.body.position.y = 3;
    range.hold(1, {Button::fire});
    range.hold(44);
    CHECK(range.first(Role::turret).enemy.health == 1);
    range.hold(1, {Button::fire});
    range.hold(35);
    CHECK(range.game.status().score == 2 * 150);
    CHECK(range.all(Role::turret).empty());
}

TEST_CASE("a turret holds its fire at point-blank range") {
    Range range({{5, "T...."}});
    range.body.position.y = 3;
    range.hold(300);
    CHECK(range.heard["enemy_shot"] == 0);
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

TEST_CASE("a silo flashes and launches once; its missile rises, homes and bursts when past") {
    Range range({{30, "S...."}});
    range.body.position = {10, 3, 0};
    range.wait_until([&] { return range.heard["silo"] > 0; });
    CHECK(300 - range.body.position.z == Approx(155).margin(2));
    CHECK(range.wait_until([&] { return range.heard["missile"] > 0; }) == 36);
    range.hold(18);
    const auto missile = [&] { return range.all(Role::missile).at(0); };
    CHECK(near(missile().velocity, {0, 24, 0}));
    range.hold(30);
    // Half a second at 70 degrees a second.
    CHECK(missile().velocity.y == Approx(24 * cos_deg(35)).margin(0.1));
    CHECK(missile().velocity.x > 0);
    CHECK(missile().velocity.z < 0);
    Body last;
    range.wait_until([&] {
        last = range.all(Role::missile).empty() ? last : missile();
        return range.all(Role::missile).empty();
    });
    CHECK(range.body.position.z - last.position.z == Approx(9).margin(1.5));
    CHECK(range.heard["explosion"] == 1);
    range.hold(300);
    CHECK(range.heard["missile"] == 1);
    CHECK(range.game.status() == Status{.lives = 3});
}

TEST_CASE_METHOD(Range, "five seconds of flying high draws a missile, after a warning") {
    body.position.y = 40;
    hold(299);
    CHECK(heard["lock"] == 4);
    SECTION("unless the ship comes down") {
        body.position.y = 30;
        hold(600);
        CHECK(heard["missile"] == 0);
    }
    SECTION("that hits a ship that does nothing") {
        hold(1);
        CHECK(heard["missile"] == 1);
        hold(240);
        CHECK(game.status().deaths == 1);
    }
    SECTION("that can be shot") {
        hold(240, {Button::fire});
        CHECK(game.status() == Status{.score = 150, .lives = 3});
    }
    SECTION("that follows a ship down, but keeps off the ground") {
        hold(1);
        body.position.y = 3;
        Body& missile = *world.objects.body(all(Role::missile).at(0).self);
        missile.position.y = 6;
        missile.velocity = Vec3{0, -0.6F, -0.8F} * 24;
        float lowest = 99;
        for (int tick = 0; tick < 100; ++tick) {
            hold(1);
            lowest = std::min(lowest, missile.position.y);
        }
        CHECK(lowest >= 3);
        CHECK(lowest < 3.5F);
    }
}

TEST_CASE("parked fighters that are spared join the formations in space") {
    const bool shoot = GENERATE(false, true);
    Range range({{380, "..P.P"}, {384, "..P.."}, {388, "..P.."}, {space_row + 2, "..V.."}});
    range.body.position.z = 3650;
    range.body.position.y = shoot ? 3.F : 23.F;
    while (range.heard["fighter"] == 0) {
        range.hold(1, {Button::fire});
    }
    const std::vector<Body> wave = range.all(Role::fighter);
    // An escort of two, and one or all four of those that were parked.
    REQUIRE(wave.size() == (shoot ? 3 : 6));
    CHECK(near(wave[1].position - wave[0].position, {-9, 0, 9}));
    CHECK(near(wave[2].position - wave[0].position, {9, 0, 9}));
    range.ship.shield = 9999;
    range.hold(200);
    CHECK(range.all(Role::fighter).at(0).position.z - range.body.position.z ==
          Approx(95).margin(2));
    range.hold(400);
    CHECK(range.heard["enemy_shot"] >= static_cast<int>(wave.size()));
    CHECK(range.all(Role::fighter).empty());
}

TEST_CASE("a satellite gives 10 seconds of fuel") {
    Range range({{space_row + 10, "..O.."}}, {.stage = 2});
    range.ship.fuel = 1000;
    range.hold(60, {Button::fire});
    CHECK(range.ship.fuel == 1000 - 60 + 600);
    CHECK(range.world.objects.count<Wreck>() == 0);
}
