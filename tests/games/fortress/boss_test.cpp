// Bosses that are made of parts.
#include "range.hpp"
#include "support/catch.hpp"

using namespace halfspace;
using namespace halfspace::fortress;

namespace {

const std::string golem = std::string(action_rules) + R"(
[bosses.golem]
title = "GOLEM"
patience = 40
height = 23
station = 90
parts = [
  { name = "arm", at = [15, 0, 0], size = [8, 8, 8], health = 2, points = 100, fuel = 5 },
  { name = "shield", at = [-15, 0, 0], size = [8, 8, 8], health = 3, weak_to = "salvo" },
  { name = "head", size = [8, 8, 8], health = 2, points = 1000 },
]

[[bosses.golem.phases]]
announcement = 0.5
targets = ["arm", "shield"]
attacks = [{ from = "arm", warning = 0.5, reload = 0.5, speed = 40, aim = [1, 0, -1] }]

[[bosses.golem.phases]]
announcement = 0.5
targets = ["head"]
)";

struct Fight : Range {
    explicit Fight(const std::string& layout = "")
        : Range({}, {.stage = 5},
                {.rules = golem, .layout = "guardian = 'golem'\n" + layout + "\n"}) {
        wait_until([&] { return world.fight.clock > 30; });
    }

    void fire_from(float x) {
        body.position.x = x;
        hold(70, {Button::fire});
        hold(40);
    }

    void win() {
        fire_from(15);
        body.position.x = -15;
        press_action(40);
        hold(70);
        fire_from(0);
        wait_until([&] { return !world.boss; });
    }
};

} // namespace

TEST_CASE_METHOD(Fight, "a part announces each attack, and stops when it is shot off") {
    CHECK(game.ambience().tune == "boss");
    wait_until([&] { return heard["charge"] == 2; });
    CHECK(heard["enemy_shot"] == 1);
    CHECK(wait_until([&] { return heard["enemy_shot"] == 2; }) == 30);
    ship.fuel = 1000;
    fire_from(15);
    CHECK(world.objects.count<Part>() == 2);
    CHECK(game.status().score == 100);
    CHECK(ship.fuel == 1000 - 110 + 300);
    const int shots = heard["enemy_shot"];
    hold(200);
    CHECK(heard["enemy_shot"] == shots);
}

TEST_CASE_METHOD(Fight, "a part can be hurt only in its phase, and only by what it is weak to") {
    fire_from(0);
    fire_from(-15);
    CHECK(heard["boss_hit"] == 0);
    press_action(30);
    CHECK(heard["salvo"] == 0);
    press_action(40);
    hold(60);
    CHECK(world.objects.count<Part>() == 2);
}

TEST_CASE_METHOD(Fight, "a boss that falls leads to the tally and the next level") {
    win();
    CHECK(world.tally.ticks > 0);
    CHECK(heard["boss_phase"] == 2);
    wait_until([&] { return game.status().level == 2; });
    CHECK(game.status().deaths == 0);
}

TEST_CASE_METHOD(Fight, "a boss that is left alone wins") {
    CHECK(wait_until([&] { return game.status().deaths == 1; }) == Approx(39.5 * 60).margin(2));
    CHECK(wait_until([&] { return game.status().over; }) == Approx(2 * 22.5 * 60).margin(60));
    CHECK(std::string(game.outcome().cause) == "OUT OF TIME");
}

TEST_CASE("an escape comes between the boss and the tally, at its own pace") {
    std::string strip;
    for (int lane = 0; lane < 5; ++lane) {
        strip += std::string(39, '.') + (lane == 0 ? "F\n" : ".\n");
    }
    Fight fight("places.escape.pace = 2\nescape = ['''\n" + strip + "''']");
    fight.win();
    fight.wait_until([&] { return !fight.all("tank").empty(); });
    fight.hold(60);
    CHECK(fight.world.tally.ticks == 0);
    CHECK(fight.body.velocity.z == Approx(80));
    const float end = fight.all("tank").at(0).position.z;
    fight.wait_until([&] { return fight.world.tally.ticks > 0; });
    CHECK(fight.body.position.z == Approx(end + 5).margin(2));
}
