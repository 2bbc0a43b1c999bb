// The Warden of a [boss] table, as edition 1 has it.
#include "fortress/sim/logic.hpp"
#include "range.hpp"
#include "support/catch.hpp"

using namespace halfspace;
using namespace halfspace::fortress;

namespace {

// The boss's stage, with a ship that cannot be hurt.
struct Arena : Range {
    Arena() : Range({{boss_row + 10, "F...."}}, {.stage = 5}) {
        ship.shield = 99999;
        wait_until([&] { return heard["boss_phase"] > 0; });
    }

    [[nodiscard]] Warden& boss() { return *world.objects.get<Warden>(world.boss); }

    // One tick of firing from straight in front of the core, or `aside` from there.
    void fire_at_core(float aside = 0) {
        const Body& machine = *world.objects.body(world.boss);
        const Vec3 place = machine.position + machine.velocity * 0.45F;
        body.position = {place.x, place.y + aside, body.position.z};
        ship.fuel = 1800;
        hold(1, {Button::fire});
    }
};

} // namespace

TEST_CASE_METHOD(Arena, "the boss can be hurt only in its core, and only while that is open") {
    CHECK(heard["warning"] == 1);
    CHECK(game.ambience().tune == "boss");
    const Target& core = first(Role::core);
    while (!core_open(boss(), rules.warden.value())) {
        CHECK(core.enemy.health == 20);
        CHECK(heard["enemy_shot"] == 0);
        fire_at_core();
    }
    hold(40);
    const int health = core.enemy.health;
    const int sparks = heard["spark"];
    for (int tick = 0; tick < 80; ++tick) {
        fire_at_core(9);
    }
    CHECK(core.enemy.health == health);
    CHECK(heard["spark"] > sparks);
    for (int tick = 0; tick < 80; ++tick) {
        fire_at_core();
    }
    CHECK(core.enemy.health < health);
}

TEST_CASE_METHOD(Arena,
                 "the boss has three announced phases, and a tally leads to the next level") {
    std::array<int, 3> max_bolts{};
    std::array<std::size_t, 3> max_missiles{};
    for (int tick = 0; tick < 6000 && world.boss; ++tick) {
        const std::size_t phase = boss().phase;
        max_bolts.at(phase) = std::max(max_bolts.at(phase), world.objects.count<Bolt>());
        max_missiles.at(phase) = std::max(max_missiles.at(phase), all(Role::missile).size());
        fire_at_core();
    }
    CHECK(heard["boss_phase"] == 3);
    CHECK(heard["boss_down"] == 1);
    CHECK((max_bolts[0] > 0 && max_bolts[0] < 5 && max_missiles[0] == 0));
    CHECK((max_bolts[1] == 0 && max_missiles[1] > 0));
    CHECK(max_bolts[2] >= 5);

    CHECK(heard["banner"] == 1);
    const int score = game.status().score;
    const int kills = world.stats.kills;
    wait_until([&] { return game.status().level == 2; });
    CHECK(heard["tally"] == 4);
    CHECK(game.status().score - score == 3000 + 20 * kills + 50 * 29 + 5000);
    CHECK(game.status().stage == 1);
    CHECK(ship.fuel == 3600);
    hold(30);
    CHECK(body.velocity.z == Approx(48));
}

TEST_CASE_METHOD(Arena, "a crash neither mends the boss nor leaves its arena") {
    first(Role::core).enemy.health = 7;
    ship.shield = 0;
    ship.fuel = 1;
    wait_until([&] { return ship.wrecked > 0; });
    wait_until([&] { return ship.wrecked == 0; });
    CHECK(body.position.z >= row_position(boss_row).z);
    CHECK(first(Role::core).enemy.health == 7);
    CHECK(find<Warden>().position.z - body.position.z == Approx(92).margin(5));
}

TEST_CASE_METHOD(Arena, "lingering before the boss earns fuel, but in the end no points") {
    const auto earned_in = [&](int seconds) {
        const int score = game.status().score;
        body.position = {-20, 3, body.position.z};
        hold(60 * seconds, {Button::fire});
        return game.status().score - score;
    };
    CHECK(earned_in(75) > 0);
    const int refills = heard["fuel"];
    CHECK(earned_in(20) == 0);
    CHECK(heard["fuel"] > refills);
}
