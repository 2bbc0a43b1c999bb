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

TEST_CASE_METHOD(Range, "a run can start on any level, up to twice the speed") {
    for (const auto& [level, speed] : {std::pair{2, 48.0}, {3, 56.0}, {6, 80.0}, {1000, 80.0}}) {
        game.start({.level = level});
        hold(60);
        CHECK(game.status().level == level);
        CHECK(world.ship_body().position.z == Approx(speed));
    }
}

TEST_CASE("a crash rewinds 200 units at 3x with the ship hidden, then refuels and shields it") {
    Range range({{40, "..W.."}});
    range.wait_until([&] { return range.ship.wrecked > 0; });
    const float crashed_at = range.body.position.z;
    range.wait_until([&] { return range.heard["rewind"] > 0; });
    CHECK_FALSE(range.game.ambience().engine == "engine");
    range.hold(30, {Button::fire});
    CHECK(range.body.velocity.z == Approx(-120));
    CHECK_FALSE(range.game.player().visible);
    CHECK(range.heard["shot"] == 0);
    range.wait_until([&] { return range.ship.wrecked == 0; });
    CHECK(near(range.body.position, {0, 23, crashed_at - 200}, 0.01F));
    CHECK(range.game.player().visible);
    CHECK(range.ship.fuel == 3600);
    CHECK(range.wait_until([&] { return range.ship.shield == 0; }) == 120);
    CHECK(range.game.status() == Status{.lives = 2, .deaths = 1});

    range.wait_until([&] { return range.game.status().over; });
    range.hold(600);
    CHECK(range.game.status() == Status{.lives = 0, .deaths = 3, .over = true});
    CHECK(range.heard["game_over"] == 1);
}

TEST_CASE("a rewind never ends in a wall, or just short of one") {
    const int row = GENERATE(range(17, 29));
    Range range({{row - 8, "..1.."}, {row, "..1.."}, {40, "..W.."}});
    range.wait_until([&] { return range.ship.wrecked > 0; });
    range.wait_until([&] { return range.ship.wrecked == 0; });
    CHECK(range.body.position.z <= 196);
    for (const int wall : {row - 8, row}) {
        const float ahead = row_position(wall).z - range.body.position.z;
        CHECK((ahead >= 70 || ahead < -6));
    }
}

TEST_CASE("a rewind brings back walls and spared targets, and leaves wrecks wrecked") {
    Range range({{22, "R.F.."}, {23, "..7.."}, {43, "..W.."}});
    range.body.position.y = 3;
    while (range.ship.wrecked == 0) {
        range.hold(1, {Button::fire});
    }
    CHECK(range.world.objects.count<Target>() == 0);
    range.wait_until([&] { return range.ship.wrecked == 0; });
    CHECK(range.find<Wreck>().position == Vec3{0, 0, 220});
    CHECK(range.world.objects.count<Target>() == 1);
    range.wait_until([&] { return range.ship.shield == 0; });
    CHECK(range.find<Target>().position.x == -20);
    range.body.position.z = 220;
    range.hold(15);
    CHECK(range.game.status().deaths == 2);
}

TEST_CASE("the difficulties differ in ships, speed and reserves") {
    const auto [difficulty, lives, speed] = GENERATE(table<Difficulty, int, double>(
        {{Difficulty::easy, 5, 34}, {Difficulty::normal, 3, 40}, {Difficulty::hard, 3, 46}}));
    const Range range({{20, "ttttt"}, {22, "ttttt"}}, {.difficulty = difficulty});
    CHECK(range.game.status().lives == lives);
    CHECK(range.body.velocity.z == Approx(speed));
    CHECK(range.all(Role::turret).empty() == (difficulty != Difficulty::hard));
}

TEST_CASE("each level is denser than the last, until every reserve is there") {
    const Lanes reserves{{16, "ttttt"}, {18, "ttttt"}, {20, "ttttt"}, {22, "ttttt"}, {24, "ttttt"}};
    Range range(reserves);
    std::size_t before = range.all(Role::turret).size();
    for (const int level : {2, 3, 4}) {
        range.game.start({.level = level});
        CHECK(range.all(Role::turret).size() > before);
        before = range.all(Role::turret).size();
    }
    CHECK(before == 25);
}

TEST_CASE_METHOD(Range, "the engine's note follows speed, and a run can start at any stage") {
    const Ambience slow = game.ambience();
    CHECK(slow.tune == "fortress");
    CHECK(slow.engine == "engine");
    game.start({.level = 4, .stage = 2});
    CHECK(game.ambience().engine_speed > slow.engine_speed);
    CHECK(game.status().stage == 2);
    CHECK(game.player().position.z == 4000);
}
