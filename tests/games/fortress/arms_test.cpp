// The roll, the salvo and the weapons.
#include "range.hpp"
#include "support/catch.hpp"

using namespace halfspace;
using namespace halfspace::fortress;

namespace {

const Extras armoury{.rules = std::string(action_rules) + R"(
[shots]
spike.heavy = true

[weapons]
fan.steps = [{ reload = 0.2, barrels = [[0, 9, 0], [0, -9, 0]] }, { reload = 0.1, barrels = [[0, 0, 0]] }]
lance.steps = [{ reload = 1, damage = 2, pierce = 1, barrels = [[0, 0, 0]] }, { reload = 1, barrels = [[0, 0, 0]] }]
seeker.steps = [{ reload = 1, homing = 200, barrels = [[0, 0, 5]] }]

[targets.gun]
size = [8, 8, 8]
health = 3
points = 1000
weapon = { warning = 0.5, reload = 60, speed = 45, range = [0, 150] }

[targets.spiker]
size = [8, 8, 8]
points = 0
weapon = { warning = 0.5, reload = 60, speed = 45, range = [0, 150], shot = "spike" }

[targets.wasp]
size = [8, 8, 8]
points = 10
keeps_pace = true
moves = [{ to = [0, 0, -180], seconds = 1 }, { seconds = 3 }]
)",
                     .legend = R"(
G.targets = ["gun"]
K.targets = ["spiker"]
Q = { enemy = "wasp", prize = "lance", formation = [[0, 23, 0], [16, 23, 0]] })"};

struct Armed : Range {
    explicit Armed(const Lanes& placed = {}) : Range(placed, {}, armoury) {}

    void collect(std::uint8_t weapon) {
        world.objects.add(Item{static_cast<std::uint8_t>(Item::first_weapon + weapon)},
                          {.position = body.position});
        hold(1);
    }

    void wait_for_bolt() {
        wait_until([&] {
            return world.objects.count<Bolt>() > 0 &&
                   length(find<Bolt>().position - body.position) < 22;
        });
    }
};

} // namespace

TEST_CASE("a roll throws a bolt back at its gun, for double points") {
    Armed range({{25, "G...."}});
    range.wait_for_bolt();
    SECTION("with a tap") {
        range.press_action();
        range.hold(60);
        CHECK(range.heard["parry"] == 1);
        CHECK(range.game.status() == Status{.score = 100 + 2 * 1000, .lives = 3});
    }
    SECTION("but not while the last roll cools down") {
        range.world.arms.cooldown = 30;
        range.press_action();
        range.hold(60);
        CHECK(range.game.status().deaths == 1);
    }
}

TEST_CASE("a heavy shot cannot be thrown back") {
    Armed range({{25, "K...."}});
    range.wait_for_bolt();
    range.press_action();
    range.hold(60);
    CHECK(range.heard["roll"] == 1);
    CHECK(range.game.status().deaths == 1);
}

TEST_CASE_METHOD(Armed, "a roll and its cooldown take their time, and a hold is no roll") {
    press_action(13);
    CHECK(heard["roll"] == 0);
    for (int tap = 0; tap < 45; ++tap) {
        press_action();
    }
    CHECK(heard["roll"] == 1);
    press_action();
    CHECK(heard["roll"] == 2);
}

TEST_CASE("a salvo takes up to four targets under the sight, each worth more for each lock") {
    const int tanks = GENERATE(1, 2, 4, 5);
    Lanes placed{{13, "....."}};
    for (int tank = 0; tank < tanks; ++tank) {
        placed[10 + tank] = tank % 2 == 0 ? ".F..." : "...F.";
    }
    Armed range(placed);
    range.body.position.y = 8;
    range.hold(13, {Button::action});
    range.hold(40, {Button::action, Button::fire});
    const int locks = std::min(tanks, 4);
    CHECK(range.world.arms.lock_count() == locks);
    CHECK(range.heard["shot"] == 0);
    range.hold(45);
    CHECK(range.world.stats.kills == locks);
    CHECK(range.game.status().score == 30 * locks * locks);
}

TEST_CASE("nothing is locked far from the sight, or through a wall") {
    Armed aside({{12, "F...."}});
    aside.body.position = {20, 30, 0};
    aside.hold(40, {Button::action});
    CHECK(aside.world.arms.lock_count() == 0);
    Armed walled({{9, "..1.."}, {13, "..F.."}});
    walled.body.position.y = 5;
    walled.hold(40, {Button::action});
    CHECK(walled.world.arms.lock_count() == 0);
}

TEST_CASE("a wave leaves its weapon only if it is wiped out") {
    Armed range({{1, "..Q.."}});
    range.hold(90);
    range.hold(40, {Button::fire});
    REQUIRE(range.all("wasp").size() == 1);
    CHECK(range.world.objects.count<Item>() == 0);
    SECTION("the last is shot") {
        range.body.position.x = range.all("wasp")[0].position.x;
        range.hold(45, {Button::fire});
        CHECK(range.world.objects.count<Item>() == 1);
        range.hold(200);
        CHECK(range.world.arms.weapon == 1);
        CHECK(range.world.arms.step == 1);
    }
    SECTION("the last gets away") {
        range.hold(400);
        CHECK(range.all("wasp").empty());
        CHECK(range.heard["wiped_out"] == 0);
    }
}

TEST_CASE_METHOD(Armed,
                 "the same weapon is a step up, another is a swap, and a death costs a step") {
    const auto has = [&](int weapon, int step) {
        return world.arms.weapon == weapon && world.arms.step == step;
    };
    collect(1);
    collect(0);
    CHECK(has(0, 1));
    hold(1, {Button::fire});
    CHECK(world.objects.count<Shot>() == 2);
    collect(0);
    collect(0);
    CHECK(has(0, 2));
    collect(1);
    CHECK(has(1, 2));
    ship.fuel = 1;
    wait_until([&] { return ship.wrecked > 0; });
    CHECK(has(1, 1));
}

TEST_CASE("a lance hurts each target once, and goes through as many as it may") {
    Armed range({{8, "..G.."}, {10, "..R.."}, {12, "..F.."}});
    range.body.position.y = 3;
    range.collect(1);
    range.hold(1, {Button::fire});
    range.hold(45);
    CHECK(range.world.objects.get<Target>(range.all("gun").at(0).self)->enemy.health == 1);
    CHECK(range.all("radar").empty());
    CHECK(range.all("tank").size() == 1);
}

TEST_CASE("a seeker turns to a target that a plain shot would miss") {
    const bool seeks = GENERATE(false, true);
    Armed range({{11, "...F."}});
    range.body.position = {-2, 12, 0};
    if (seeks) {
        range.collect(2);
    }
    range.hold(1, {Button::fire});
    range.hold(45);
    CHECK(range.all("tank").empty() == seeks);
}
