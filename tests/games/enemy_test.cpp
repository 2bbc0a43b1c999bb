// Enemies, bosses and chains as data, each with rules of the test's own.
#include "game/boss.hpp"
#include "game/chain.hpp"
#include "support/catch.hpp"
#include "support/faults.hpp"

using namespace halfspace;

namespace {

EnemyNames names() {
    return {.enemies = {"wasp", "mine"}, .shots = {"bolt", "beam"}, .items = {"fuel"}};
}

template <class Read>
auto read(const std::string& text, Read read_table) {
    const Toml file = Toml::parse(text, "rules.toml");
    auto result = read_table(file["it"], names());
    file.reject_unknown_keys();
    return result;
}

EnemyKind enemy_with(const std::string& keys) {
    return read("[it]\nsize = [1, 1, 1]\npoints = 5\n" + keys, read_enemy);
}

Weapon weapon_with(const std::string& keys) {
    return read("[it]\nwarning = 0.5\nreload = 1\nspeed = 10\n" + keys, read_weapon);
}

bool near(Vec3 a, Vec3 b) {
    return length(a - b) < 0.05F;
}

struct Arena {
    EnemyKind kind;
    Enemy enemy = make_enemy(kind, 0);
    Body body{};
    Surroundings around{.target = {0, 0, 100}};

    // The ticks, from 1, in which it did a deed.
    std::vector<int> run(int ticks, Deed wanted = Deed::fires) {
        std::vector<int> found;
        for (int tick = 1; tick <= ticks; ++tick) {
            if (act(enemy, body, kind, around) == wanted) {
                found.push_back(tick);
            }
            advance(body);
        }
        return found;
    }
};

std::vector<Round> volley_of(const std::string& keys, Surroundings around = {.target = {0, 0, 50}},
                             Trigger trigger = {.fired = 1, .volleys = 1}) {
    Random random{1};
    const Volley volley = fire(weapon_with(keys), trigger, {}, around, random);
    return {volley.begin(), volley.end()};
}

const char* const crab = R"(
[it]
title = "CRAB"
patience = 10
parts = [
  { name = "shell", size = [9, 9, 9] },
  { name = "claw", at = [5, 0, 0], size = [2, 2, 2], health = 2 },
  { name = "sting", on = "claw", size = [1, 1, 1], health = 9 },
  { name = "eye", shielded_by = "claw", size = [1, 1, 1], health = 1 },
  { name = "heart", size = [1, 1, 1], health = 3 },
]
[[it.phases]]
announcement = 1
targets = "eye"
attacks = [
  { from = "claw", warning = 0.5, reload = 9, speed = 1 },
  { from = "shell", after = "claw", warning = 0.5, reload = 9, speed = 1 },
]
[[it.phases]]
announcement = 0
targets = ["heart"]
open = 1
shut = 1
moves = [{ to = [0, 7, 0], seconds = 1 }]
)";

enum Part : std::uint8_t { shell, claw, sting, eye, heart };

struct Duel {
    BossKind kind = read(crab, read_boss);
    BossFight fight{kind};
    BossState state = fight.begin(0);
    Body body{};

    // The parts that fired.
    std::vector<std::size_t> run(int ticks) {
        std::vector<std::size_t> fired;
        for (int tick = 0; tick < ticks; ++tick) {
            fight.tick(state, body, {}, [&](const BossAttack& attack, Deed deed, auto&, Vec3) {
                if (deed == Deed::fires) {
                    fired.push_back(attack.from);
                }
            });
            advance(body);
        }
        return fired;
    }
};

} // namespace

TEST_CASE("an enemy goes through its moves, with the drift, and then leaves") {
    Arena arena{
        enemy_with("moves = [{ to = [10, 4, 0], seconds = 1 }, "
                   "{ velocity = [0, 0, -6], seconds = 0.5 }, { to = [0, 0, 0], seconds = 1 }]")};
    const bool mirrored = GENERATE(false, true);
    arena.enemy.place.mirrored = mirrored;
    arena.around.drift = {0, 0, 2};
    arena.run(60);
    CHECK(near(arena.body.position, {mirrored ? -10.F : 10.F, 4, 2}));
    arena.run(30);
    CHECK(near(arena.body.position, {mirrored ? -10.F : 10.F, 4, 0}));
    CHECK(arena.run(60, Deed::leaves).empty());
    CHECK(near(arena.body.position, {0, 0, 5}));
    CHECK(arena.run(1, Deed::leaves).size() == 1);
}

TEST_CASE("a move can circle, line up with the target, chase it, and be repeated") {
    Arena circling{enemy_with("moves = [{ sway = [3, 3, 0], phase = [0, 90, 0], period = 2 }]")};
    circling.run(30);
    CHECK(near(circling.body.position, {3, -3, 0}));

    Arena seeking{enemy_with("moves = [{ seek = [2, 0, 0] }]")};
    seeking.around.target = {3, 9, 9};
    seeking.run(60);
    CHECK(near(seeking.body.position, {2, 0, 0}));
    seeking.run(60);
    CHECK(near(seeking.body.position, {3, 0, 0}));

    Arena chasing{enemy_with("moves = [{ chase = 1, turn = 45 }]")};
    chasing.body.velocity = {1, 0, 0};
    chasing.run(60);
    CHECK(degrees_between(chasing.body.velocity, {1, 0, 0}) == Approx(45).margin(0.5));

    Arena looping{enemy_with("moves = [{ velocity = [1, 0, 0], seconds = 1 }, "
                             "{ velocity = [0, 1, 0], seconds = 1, repeat = true }]")};
    looping.run(240);
    CHECK(near(looping.body.position, {1, 3, 0}));
}

TEST_CASE("a weapon warns before every burst, and again if it loses its target") {
    const char* const keys =
        "weapon = { warning = 0.5, reload = 1, burst = 2, gap = 0.1, speed = 9, range = [0, 200] }";
    CHECK(Arena{enemy_with(keys)}.run(140) == std::vector{31, 37, 127, 133});
    CHECK(Arena{enemy_with(keys)}.run(140, Deed::warns) == std::vector{1, 97});

    Arena arena{enemy_with(keys)};
    CHECK(arena.run(29).empty());
    arena.around.target.z = 201;
    CHECK(arena.run(100).empty());
    arena.around = {.target = {0, 0, 100}, .reload = 2};
    CHECK(arena.run(190) == std::vector{31, 37, 187});

    CHECK(Arena{enemy_with(std::string(keys) + "\nmoves = [{ fires = false }]")}.run(99).empty());
}

TEST_CASE("a volley leads its target, or makes a fan, a curtain with a hole, or a ring") {
    const Surroundings crossing{.target = {0, 0, 40}, .target_velocity = {6, 0, 0}};
    CHECK(near(volley_of("", crossing).at(0).velocity, {6, 0, 8}));
    CHECK(near(volley_of("aim = 'at'", crossing).at(0).velocity, {0, 0, 10}));
    CHECK(near(volley_of("aim = [0, 0, -2]", {.drift = {1, 0, 0}}).at(0).velocity, {1, 0, -10}));

    const std::vector<Round> fan = volley_of("fan = [3, 1]\nspread = [30, 0]");
    REQUIRE(fan.size() == 3);
    CHECK(near(fan[0].velocity, {-5, 0, 8.66F}));
    CHECK(near(fan[2].velocity, {5, 0, 8.66F}));

    const std::vector<Round> curtain = volley_of("fan = [5, 2]\nspacing = [4, 6]\nhole = 2");
    REQUIRE(curtain.size() == 6);
    CHECK(near(curtain[3].position - curtain[0].position, {0, 6, 0}));

    const std::vector<Round> ring = volley_of("ring = 4\ncone = 90");
    REQUIRE(ring.size() == 4);
    CHECK(near(ring[1].velocity, {0, 10, 0}));
    const Vec3 spun =
        volley_of("ring = 4\ncone = 90\nspin = 45", {.target = {0, 0, 9}}, {.volleys = 2})[1]
            .velocity;
    CHECK(degrees_between(spun, ring[1].velocity) == Approx(45).margin(0.1));
}

TEST_CASE("an enemy has health, a model and drops") {
    const EnemyKind kind = enemy_with(
        "health = 3\ndrops = [{ item = 'fuel' }, { enemy = 'Mine', count = 2, chance = 0 }]");
    CHECK(kind.model == "it");
    Enemy enemy = make_enemy(kind, 0);
    CHECK_FALSE(enemy.hurt(2));
    CHECK(enemy.hurt(2));
    Random random{7};
    CHECK(kind.drops.at(0).comes(random));
    CHECK(random.state == 7);
    CHECK_FALSE(kind.drops.at(1).comes(random));
    CHECK((kind.drops[1].is_enemy && kind.drops[1].what == 1 && kind.drops[1].count == 2));
}

TEST_CASE("a slip in an enemy or a boss is refused with its line and cause") {
    using Catch::Matchers::Contains;
    const auto [keys, cause] = GENERATE(table<std::string, std::string>(
        {{"moves = [{ to = [1, 1, 1] }]", "needs the 'seconds'"},
         {"moves = [{}, { seconds = 1 }]", "never reached"},
         {"drops = [{ enemy = 'wosp' }]", "wasp"},
         {"weapon = { warning = 1, reload = 1, speed = 1, fan = [7, 7] }", "at most 48"},
         {"weapon = { warning = 1, reload = 1, speed = 1, aim = [0, 0, 0] }", "no direction"}}));
    const std::string text = keys;
    CHECK_THAT(fault_of([&] { return enemy_with(text); }),
               Contains("rules.toml:4") && Contains(cause));

    std::string unbeatable = crab;
    unbeatable.replace(unbeatable.find("health = 2"), 10, "health = 0");
    CHECK_THAT(fault_of([&] { return read(unbeatable, read_boss); }), Contains("can be broken"));
}

TEST_CASE("a boss holds its fire and takes no harm while a phase is announced") {
    Duel duel;
    CHECK_FALSE(duel.fight.hit(duel.state, claw, 1).hurt);
    CHECK(duel.run(75).empty());
    CHECK(duel.fight.warning(duel.state, claw) == 0.5F);
    CHECK(duel.run(20) == std::vector<std::size_t>{claw});
    CHECK(duel.fight.vulnerable(duel.state) == (1U << claw | 1U << sting));
}

TEST_CASE("a part that breaks takes others with it, bares others, and changes the attacks") {
    Duel duel;
    duel.run(61);
    CHECK(duel.fight.hit(duel.state, claw, 1).broken == 0);
    CHECK(duel.fight.hit(duel.state, claw, 5).broken == (1U << claw | 1U << sting));
    CHECK(duel.run(60) == std::vector<std::size_t>{shell});
    CHECK(duel.fight.health(duel.state) == 1);
    CHECK(duel.fight.hit(duel.state, eye, 1).phase_ended);
    CHECK(duel.fight.health(duel.state) == 0.75F);

    duel.run(60);
    CHECK(near(duel.body.position, {0, 7, 0}));
    CHECK_FALSE(duel.fight.hit(duel.state, heart, 3).hurt);
    duel.run(60);
    CHECK(duel.fight.hit(duel.state, heart, 3).phase_ended);
    CHECK(duel.fight.beaten(duel.state));
    CHECK(duel.fight.standing(duel.state) == 1U << shell);
}

TEST_CASE("a boss that is left alone runs out of patience") {
    Duel duel;
    duel.run(599);
    CHECK(duel.fight.time_left(duel.state) == 1);
    duel.run(9);
    CHECK(duel.fight.time_left(duel.state) == 0);
}

TEST_CASE("a chain multiplies by steps up to its limit, and lapses only if it has a time") {
    const ChainRules rules{.time = GENERATE(0, 3), .step = 2, .limit = 3};
    Chain chain;
    CHECK_FALSE(chain.add(rules));
    CHECK(chain.add(rules));
    CHECK(chain.multiplier(rules) == 2);
    chain.add(rules, 9);
    chain.tick(rules);
    chain.tick(rules);
    CHECK(chain.multiplier(rules) == 3);
    chain.tick(rules);
    CHECK(chain.multiplier(rules) == (rules.time == 0 ? 3 : 1));
    CHECK(chain.longest == 11);
}
