// Enemies and bosses that are only data, the wards that they hunt, and how they all arrive.
#include "sortie.hpp"

using namespace halfspace;
using namespace halfspace::flight;

namespace {

constexpr const char* rules = R"(
[arrival]
range = 390
leash = 700
interval = 1
[wildfire]
spread = 0.001
[water]
loads = 1
damage = 50
[wards]
barge = { armour = 30, radius = 20, speed = 10 }
)";

// The positions of its enemies.
enum Kind : std::uint8_t { wasp, ram, drum, ghost, ember };

constexpr const char* enemies = R"(
[enemies]
wasp = { size = [20, 20, 20], health = 10, points = 70, drops = [{ item = "crate" }], weapon = { warning = 1, reload = 9, speed = 300, shot = "shell" } }
ram = { size = [20, 20, 20], points = 1, footing = "sea", hunts_wards = true, ram = 30, moves = [{ chase = 60 }] }
drum = { size = [9, 9, 9], points = 1, falls = true, moves = [{ velocity = [0, -30, 0] }] }
ghost = { size = [9, 9, 9], points = 1, footing = "land", lurks = true }
ember = { size = [9, 9, 9], points = 1, footing = "land", molten = true, health = 50 }

[bosses.kite]
title = "KITE"
footing = "air"
patience = 20
parts = [
  { name = "sail", size = [30, 30, 30], health = 10, points = 100 },
  { name = "tail", at = [0, 60, 0], size = [30, 30, 30], health = 10, points = 200 },
]
phases = [
  { targets = "sail", announcement = 0.1, moves = [{ velocity = [0, 0, 1] }] },
  { targets = "tail", announcement = 0.1, bring = ["drum"] },
]
)";

Assets with_wave(const std::string& keys, const std::string& site = "village") {
    return with_tables(rules, "site = '" + site + "'\nwaves = [{ orders = '', " + keys + " }]",
                       enemies);
}

void shoot(Sortie& sortie, Vec3 point) {
    sortie.world.objects.add(Shot{50}, {.position = point, .team = Team::player, .lifetime = 1});
    sortie.run(1);
}

} // namespace

TEST_CASE("an enemy that is only data warns, fires, is shot down and leaves a crate that repairs") {
    Sortie sortie(true, with_wave("aim = 'rearm'"));
    sortie.place({1500, 200, 0});
    const Handle enemy = sortie.add_raider(wasp, {1500, 200, 300});
    sortie.run(50);
    CHECK(sortie.now().menaces(*sortie.world.objects.body(enemy)));
    CHECK(sortie.world.objects.count<Shot>() == 0);
    REQUIRE(sortie.run_until(90, [&] { return sortie.armour() == 90; }));
    REQUIRE(sortie.run_until(90, [&] { return sortie.world.status.score == 70; }, trigger));
    CHECK(sortie.run_until(200, [&] { return sortie.armour() == 100; }));
}

TEST_CASE("enemies arrive within range, reserves keep up the crowd, and stragglers come on again") {
    Sortie sortie(
        true,
        with_wave(
            "crowd = 3, bring = ['mortar'], reserves = ['balloon', 'ember', 'ghost', 'scout']"));
    sortie.start({.seed = GENERATE(1U, 2U, 3U)});
    World& world = sortie.world;
    const auto all_near = [&] {
        return all_of(world.objects, [&](const OneOf<Turret, Raider> auto&, const Body& body) {
            return length(body.position - world.body().position) < 400;
        });
    };
    CHECK(all_near());
    sortie.run(150);
    CHECK(sortie.now().enemies() == 3);
    CHECK(sortie.now().reserves_left() == 2);
    sortie.place({-world.body().position.x, 90, world.body().position.z > 0 ? -700.F : 700.F},
                 -level(world.body().position));
    CHECK_FALSE(all_near());
    CHECK(sortie.run_until(61, all_near));
}

TEST_CASE("ships follow the coast and are hunted, and the mission is lost with the last") {
    Sortie sortie(true, with_wave("aim = 'rearm', bring = ['barge']", "coast"));
    sortie.start();
    sortie.run(600);
    const Body& barge = *least(sortie.world.objects, [](const Ward&, const Body&) { return 0; });
    CHECK(sortie.now().ground.surface(barge.position) == 0);
    CHECK(length(barge.position - sortie.world.progress.site) > 100);
    sortie.add_raider(ram, barge.position * 1.2F);
    REQUIRE(sortie.run_until(600, [&] { return sortie.world.status.over; }));
    CHECK(std::string(sortie.game->outcome().cause) == "ALL SHIPS LOST");
}

TEST_CASE("what lurks shows by the light of a fire, which what falls starts") {
    Sortie sortie(true, with_wave("aim = 'rearm'"));
    const Vec3 spot = sortie.deep_forest().at(100);
    sortie.place(spot + Vec3{0, 300, -300});
    const Raider& lurker = *sortie.world.objects.get<Raider>(sortie.add_raider(ghost, spot));
    sortie.run(30);
    CHECK(lurker.hidden);
    sortie.add_raider(drum, spot + Vec3{30, 0, 0});
    CHECK(sortie.run_until(200, [&] { return !lurker.hidden; }));
    CHECK(sortie.world.fire.burning > 0);
}

TEST_CASE("only water hurts what is molten") {
    Sortie sortie(true, with_wave("aim = 'rearm'"));
    const Handle vent = sortie.add_raider(ember, sortie.deep_forest().at(0));
    sortie.run(1);
    const Vec3 spot = sortie.world.objects.body(vent)->position;
    shoot(sortie, spot);
    CHECK(sortie.now().enemies() == 1);
    sortie.world.objects.add(Bomb{Load::water},
                             {.position = spot - skyward * 8, .team = Team::player});
    sortie.run(1);
    CHECK(sortie.now().enemies() == 0);
}

TEST_CASE("a boss falls part by part, phase by phase, and wins if it is left alone") {
    Sortie sortie(true, with_wave("aim = 'boss', boss = 'kite'"));
    sortie.start();
    World& world = sortie.world;
    const auto hit = [&](float height) {
        sortie.run(10);
        shoot(sortie, world.objects.body(world.boss.hull)->position + skyward * height);
    };
    hit(60);
    CHECK(world.objects.count<Part>() == 2);
    hit(0);
    CHECK(world.objects.count<Part>() == 1);
    CHECK(sortie.run_until(2, [&] { return sortie.now().enemies() == 1; }));
    hit(60);
    CHECK(world.status.score == 100 + 2 * 200);
    CHECK(sortie.run_until(300, [&] { return world.progress.medal > 0; }));

    sortie.start();
    sortie.run(20 * 60 + 1);
    CHECK(std::string(sortie.game->outcome().cause) == "OUT OF TIME");
}
