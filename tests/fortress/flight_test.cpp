#include "range.hpp"
#include "support/near.hpp"

using namespace halfspace;
using namespace halfspace::fortress;

TEST_CASE_METHOD(Range, "left alone, the ship follows the rail at 40 units a second") {
    hold(120);
    CHECK(near(body.position, {0, 23, 80}, 0.01F));
}

TEST_CASE_METHOD(Range, "attitude changes 2 degrees a tick, up to roll 23, pitch 15 and yaw 23") {
    const auto angles = [&] {
        return Vec3{body.attitude.roll, body.attitude.pitch, body.attitude.yaw};
    };
    hold(1, {Button::left, Button::down});
    CHECK(near(angles(), {2, 2, 2}));
    CHECK(body.position.x > 0);
    hold(9, {Button::left, Button::down});
    CHECK(near(angles(), {20, 15, 20}));
    hold(5, {Button::left, Button::down});
    CHECK(near(angles(), {23, 15, 23}));
    // 100 sin 23 cos 15 across, and 100 sin 15 up.
    CHECK(near(body.velocity, {37.742F, 25.882F, 40}, 0.001F));
    hold(3);
    CHECK(near(angles(), {17, 9, 17}));
    hold(9);
    CHECK(near(body.velocity, {0, 0, 40}));
}

TEST_CASE_METHOD(Range, "Up dives") {
    hold(20, {Button::up});
    CHECK(body.attitude.pitch == -15);
    CHECK(body.position.y < 17);
}

TEST_CASE_METHOD(Range, "half a stick gives half the angle") {
    for (int tick = 0; tick < 20; ++tick) {
        game.tick({.x = 64});
    }
    CHECK(body.attitude.yaw == Approx(-23.0 * 64 / 127));
}

TEST_CASE_METHOD(Range, "the ship stays within 20 of the rail, and levels off against the box") {
    float furthest = 0;
    const auto push = [&](Button across, Button vertical) {
        for (int tick = 0; tick < 150; ++tick) {
            hold(1, {across, vertical});
            furthest =
                std::max({furthest, std::abs(body.position.x), std::abs(body.position.y - 23)});
        }
        CHECK(near(rotation(body.attitude).forward, {0, 0, 1}));
        return Vec3{body.position.x, body.position.y, 0};
    };
    CHECK(near(push(Button::left, Button::down), {20, 43, 0}, 0.01F));
    CHECK(near(push(Button::right, Button::up), {-20, 3, 0}, 0.01F));
    CHECK(furthest < 20.001F);
    CHECK(game.status().deaths == 0);
}

TEST_CASE_METHOD(Range, "fuel lasts 60 seconds, warns for the last 12, and then the ship falls") {
    CHECK(wait_until([&] { return ship.fuel == 0; }) == 3600);
    CHECK(heard["low_fuel"] == 12);
    CHECK(game.status().deaths == 0);
    hold(60, {Button::down});
    CHECK(game.status().deaths == 1);
    wait_until([&] { return ship.wrecked == 0; });
    CHECK(ship.fuel == 3600);
}

TEST_CASE_METHOD(Range,
                 "the end of the stage pays a bonus and starts a level that is a fifth faster") {
    wait_until([&] {
        ship.fuel = 3600;
        return game.status().level == 2;
    });
    CHECK(body.position.z == Approx(3995).margin(1));
    CHECK(game.status().score == 2000);
    CHECK(heard["level"] == 1);
    hold(30);
    CHECK(body.velocity.z == Approx(48));
}

TEST_CASE_METHOD(Range, "a run can start on any level, up to twice the speed") {
    for (const auto& [level, speed] : {std::pair{3, 56.0}, {6, 80.0}, {1000, 80.0}}) {
        game.start({.level = level});
        hold(60);
        CHECK(game.status().level == level);
        CHECK(world.ship_body().position.z == Approx(speed));
    }
}
