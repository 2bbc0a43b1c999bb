// Squads, strangers, colours, the dash and bosses, each under rules of its own.
#include "field.hpp"
#include "support/faults.hpp"

using namespace halfspace;
using namespace halfspace::invaders;

namespace {

const std::string scoring = "[colors]\nset = 4\nfever = 300\nblast = 20\n"
                            "[dash]\nticks = 10\nrest = 40\nspeed = 240\ngraze = 17\npoints = 50\n"
                            "grazes = 2\n";

std::string wave(const std::string& keys = "") {
    return "[[waves]]\nnews = ''\nbomb_gap = 60\nbombs = 0\nshields = 0\n" + keys + "\n";
}

std::string squad(const std::string& grid, const std::string& keys = "moves = [{}]") {
    return "[[waves.squads]]\nat = [0, 0, -80]\n" + keys + "\ngrid = '''\n" + grid + "\n'''\n";
}

// One that a grid calls x, drawn as a keg.
std::string stranger(const std::string& keys) {
    return "[strangers.keg]\nsymbol = 'x'\nsize = [12, 12, 12]\npoints = 70\n" + keys + "\n";
}

// A wave that stands still.
struct Range : Field {
    explicit Range(const std::string& grid, const std::string& tables = "")
        : Field(with_rules(scoring + tables, wave() + squad(grid))) {}

    // Counting from the front left, among those that are left.
    void shoot(std::size_t index, std::size_t seat = 0) {
        plant_shot(all<Creature>().at(index), 0, seat);
        wait(1);
    }
    void shoot_first(int count, std::size_t seat = 0) {
        for (; count > 0; --count) {
            shoot(0, seat);
        }
    }
    // One real shot, and time for it to arrive.
    void fire_from(float x) {
        cannon().position.x = x;
        wait(1, trigger);
        wait(39);
    }
    Cannon& gun(std::size_t seat = 0) { return *objects.get<Cannon>(cannon(seat).self); }
    [[nodiscard]] int left() const { return objects.count<Creature>(); }
};

const std::string boss_rules = R"([bosses.slab]
title = "SLAB"
patience = 30
crater = 3
parts = [{ name = "core", model = "boss_core", size = [10, 10, 10], health = 3, points = 500 }]
phases = [{ targets = "core", announcement = 0 }]
hull.cell = [4, 4, 4]
hull.inks.o = { color = "violet", height = 3 }
hull.mirror = true
hull.pixels = '''
oooo
oooo
ooo.
ooo.
oooo
oooo
oooo
oooo
'''
)";

} // namespace

TEST_CASE("a squad is laid out from its grid, follows its path and may come as a pair") {
    Field field(
        with_rules("", wave() + "[[waves.squads]]\nat = [-50, 0, -80]\npair = true\n"
                                "moves = [{ velocity = [6, 0, 0] }]\ngrid = '''\nb..\n..a\n'''\n"));
    REQUIRE(field.all<Creature>().size() == 4);
    const float moved = 6 * to_float(field.world.ticks) / 60;
    CHECK(field.creature(0).home.x == Approx(-50 + 17 + moved));
    CHECK(field.creature(1).home.x == Approx(-50 - 17 + moved));
    CHECK(field.creature(1).home.z == -98);
    CHECK(field.creature(1).rank == Rank::soldier);
    CHECK(field.creature(2).home.x == Approx(-field.creature(0).home.x));
}

TEST_CASE("a lead makes a snake, and a spin makes a wheel") {
    Field snake(with_rules("", wave() + squad("aaa", "spacing = [0, 0]\nlead = [0.5, 0]\n"
                                                     "moves = [{ velocity = [20, 0, 0] }]")));
    CHECK(snake.creature(2).home.x - snake.creature(0).home.x == Approx(20));
    Field wheel(with_rules("", wave() + squad("a.a", "spin = 45\nmoves = [{}]")));
    wheel.wait(120 - wheel.world.ticks);
    CHECK(wheel.creature(0).home.x == Approx(0).margin(0.01));
    CHECK(std::abs(wheel.creature(0).home.z + 80) == Approx(17));
}

TEST_CASE("the next squad comes when it is due, or at once if the field is clear") {
    Field field(with_rules("", wave() + squad("a") + squad("bb", "after = 5\nmoves = [{}]") +
                                   squad("ccc", "after = 60\nmoves = [{}]")));
    field.wait(299 - field.world.ticks);
    CHECK(field.objects.count<Creature>() == 1);
    field.wait(1);
    CHECK(field.objects.count<Creature>() == 3);
    field.thin_to(0);
    field.wait(1);
    CHECK(field.objects.count<Creature>() == 3);
    CHECK(field.world.battle.cleared == 0);
}

TEST_CASE("stragglers flee from a squad that comes early, but not from one that is due") {
    const bool early = GENERATE(false, true);
    const std::string next = early ? "after = 600\nmoves = [{}]" : "moves = [{}]";
    Assets assets = with_rules("", wave() + squad("aaaa") + squad("bbbbb", next));
    assets.set("invaders/rules.toml", test::replaced(assets.text("invaders/rules.toml"), "[march]",
                                                     "[march]\nstragglers = 3"));
    Field field(assets);
    CHECK(field.objects.count<Creature>() == (early ? 4 : 9));
    field.objects.remove(field.all<Creature>().front());
    for (int tick = 0; tick < 15 * ticks_per_second; ++tick) {
        field.cannon().position.x = 1000;
        field.wait(1);
    }
    CHECK(field.objects.count<Creature>() == (early ? 5 : 8));
    CHECK(field.world.status.score == 0);
}

TEST_CASE("a keg blows up its neighbours, and other kegs") {
    Range range("aaxxaa", stranger("blast = 20"));
    range.shoot(2);
    CHECK(range.left() == 2);
    CHECK(range.world.status.score == 2 * 70 + 2 * 10);
}

TEST_CASE("a splitter leaves two that part ways, and that cannot land") {
    Range range("a.....x", stranger("drops = [{ enemy = 'mite', count = 2 }]") +
                               "[strangers.mite]\nsize = [8, 8, 8]\npoints = 5\n"
                               "moves = [{ velocity = [10, 0, 60] }]\n");
    range.shoot(1);
    range.wait(30);
    const std::vector<Handle> all = range.all<Creature>();
    REQUIRE(all.size() == 3);
    CHECK(range.objects.body(all[1])->velocity.x ==
          Approx(-range.objects.body(all[2])->velocity.x));
    range.wait(120);
    CHECK(range.left() == 1);
    CHECK_FALSE(range.world.status.over);
}

TEST_CASE("a mirror sends a shot back while its glass is up") {
    Range range("x.a", stranger("reflects = 3"));
    range.shoot(0);
    CHECK(range.left() == 2);
    CHECK(range.objects.count<Bomb>() == 1);
    range.objects.remove_all<Bomb>();
    range.wait(80);
    range.shoot(0);
    CHECK(range.left() == 1);
}

TEST_CASE("shots pass through a ghost while it is faded") {
    Range range("a\nx", stranger("fades = 3"));
    range.fire_from(0);
    REQUIRE(range.left() == 1);
    CHECK(range.creature(0).is_stranger());
    range.wait(40);
    range.fire_from(0);
    CHECK(range.left() == 0);
}

TEST_CASE("a warden shields the next columns, but not its own, until it is shot") {
    Range range(".x..\naaaa", stranger("guards = 27"));
    range.shoot(0);
    range.shoot(2);
    CHECK(range.left() == 5);
    range.shoot(3);
    range.shoot(1);
    CHECK(range.left() == 3);
    range.shoot(2);
    range.wait(2);
    range.shoot(0);
    CHECK(range.left() == 1);
}

TEST_CASE("a medic raises the fallen in their place, and they pay nothing") {
    Range range("a.x", stranger("mends = 2"));
    const Vec3 home = range.creature(0).home;
    range.shoot(0);
    range.wait(60);
    REQUIRE(range.left() == 2);
    CHECK(range.creature(0).home == home);
    range.shoot(0);
    CHECK(range.world.status.score == 10);
    range.shoot(0);
    CHECK(range.left() == 0);
}

TEST_CASE("a drummer doubles the speed of a squad") {
    Field field(with_rules(stranger("hastens = true"),
                           wave() + squad("a.x", "moves = [{ velocity = [0, 0, 1] }]")));
    for (const double speed : {2, 1}) {
        const float from = field.creature(0).home.z;
        field.wait(60);
        CHECK(field.creature(0).home.z - from == Approx(speed).margin(0.01));
        field.thin_to(1);
        field.wait(2);
    }
}

TEST_CASE("a thief's net steals a cannon, and shooting the thief wins it back as a twin") {
    Range range("x.a", stranger("weapon = { warning = 1, reload = 9, speed = 90, aim = 'at', "
                                "shot = 'net' }"));
    range.wait(300);
    CHECK(range.world.status.lives == 2);
    REQUIRE(range.creature(0).has_captive);
    range.wait(90);
    range.shoot(0);
    CHECK(range.world.status.lives == 3);
    range.wait(1, trigger);
    CHECK(range.objects.count<Shot>() == 2);
}

TEST_CASE("a weapon warns, and fires bouncers, clusters, lances or creatures") {
    const auto armed = [](const std::string& keys) {
        auto range = std::make_unique<Range>(
            "x", stranger("weapon = { warning = 1, reload = 60, lifetime = 9, " + keys + " }") +
                     "[strangers.wasp]\nsize = [8, 8, 8]\npoints = 0\n");
        range->cannon().position.x = -100;
        CHECK(range->count_cues(130, "charge") == 1);
        range->wait(60);
        return range;
    };
    const auto bouncer = armed("speed = 60, aim = [9, 0, 1], shot = 'bouncer'");
    bouncer->wait(130);
    CHECK(bouncer->objects.body(bouncer->all<Bomb>().at(0))->velocity.x < 0);
    const auto cluster = armed("speed = 15, aim = [0, 0, 1], shot = 'cluster'");
    cluster->wait(90);
    CHECK(cluster->objects.count<Bomb>() == 3);
    const auto lance = armed("speed = 15, aim = [0, 0, 1], shot = 'lance'");
    lance->plant_shot(lance->all<Bomb>().at(0));
    lance->wait(1);
    CHECK(lance->objects.count<Bomb>() == 1);
    CHECK(armed("speed = 0, launches = 'wasp'")->left() == 2);
}

TEST_CASE("four of a colour in a row give its weapon, and another colour spoils the set") {
    const auto [grid, power] =
        GENERATE(std::pair{"aaaab", Power::bomb}, std::pair{"bbbba", Power::spread},
                 std::pair{"cccca", Power::beam});
    Range range(grid);
    range.shoot_first(3);
    CHECK(range.gun().power_left == 0);
    range.shoot(0);
    CHECK(range.gun().power == power);
    CHECK(range.gun().power_left > 0);

    Range spoilt("aaabaaa");
    spoilt.shoot_first(6);
    CHECK(spoilt.gun().power_left == 0);

    Range with_stranger("aaxaab", stranger(""));
    with_stranger.shoot_first(5);
    CHECK(with_stranger.gun().power_left > 0);
}

TEST_CASE("a beam takes a column, a bomb a clump and a spread a row") {
    const auto [power, kills] = GENERATE(std::pair{Power::rapid, 1}, std::pair{Power::beam, 5},
                                         std::pair{Power::bomb, 4}, std::pair{Power::spread, 3});
    Range range("aaa\naaa\naaa\naaa\naaa");
    range.gun().power = power;
    range.gun().power_left = 5;
    range.fire_from(0);
    CHECK(15 - range.left() == kills);
}

TEST_CASE("two sets in a row start a fever, which doubles points and fire") {
    Range broken("aaaacbbbbcc");
    broken.shoot_first(10);
    broken.world.chain.snap();
    CHECK(broken.world.fever == 0);

    Range range("aaaabbbbaa");
    range.shoot_first(8);
    CHECK(range.world.fever > 0);
    const int before = range.world.status.score;
    range.shoot(0);
    CHECK(range.world.status.score - before == 20);
    range.cannon().position.x = -118;
    range.gun().power_left = 0;
    range.wait(25, trigger);
    CHECK(range.objects.count<Shot>() == 3);
    range.wait(60);
    CHECK(range.world.chain.links == 9);
    range.wait(300);
    CHECK(range.world.fever == 0);
}

TEST_CASE("a chain multiplies points and the music's layers, and a miss or a wreck breaks it") {
    Range range("ababababababa");
    range.shoot_first(10);
    CHECK(range.world.status.score == 150);
    CHECK(range.game->ambience().intensity == 2);
    range.shoot(0);
    CHECK(range.world.status.score == 170);
    SECTION("miss") {
        range.fire_from(-118);
    }
    SECTION("wreck") {
        range.plant_bomb(range.cannon().position);
        range.wait(1);
    }
    CHECK(range.world.chain.links == 0);
    CHECK(range.world.chain.longest == 11);
}

TEST_CASE("a dash is short and safe, must rest, and pays for a few close bombs") {
    const std::size_t seat = GENERATE(0U, 1U);
    Range range("a");
    range.begin({.chosen = {1}});
    const Input dash = Input{}.set(Button::action).set(Button::left);
    const Input press = seat == 0 ? dash : Input{}.set_second(dash);
    const Vec3 from = range.cannon(seat).position;
    range.plant_bomb(from + Vec3{-20, 0, 0});
    range.plant_bomb(from + Vec3{-20, 0, -20});
    range.wait(1, press);
    range.wait(20);
    CHECK(range.cannon(seat).position.x == Approx(from.x - 40));
    CHECK(range.world.status.deaths == 0);
    CHECK(range.world.seats.at(seat).points == 50);

    range.wait(1, press);
    CHECK_FALSE(range.gun(seat).dash.under_way(range.game->rules.dash));
    range.wait(30);
    for (const float z : {-8.F, -10.F, -12.F}) {
        range.plant_bomb(range.cannon(seat).position + Vec3{0, 0, z});
    }
    range.wait(1, press);
    CHECK(range.world.status.score == 100);
}

TEST_CASE("each of two players collects a set of their own") {
    Range range("aaabbbbac");
    range.begin({.chosen = {1}});
    range.shoot_first(3, 0);
    range.shoot_first(4, 1);
    range.shoot(0, 0);
    CHECK(range.gun(0).power == Power::bomb);
    CHECK(range.gun(1).power == Power::spread);
}

TEST_CASE("shots carve a tunnel through a boss to its core, and a beaten boss gives a cannon") {
    Field field(with_rules(boss_rules, wave("boss = 'slab'") + wave() + squad("a")));
    const VoxelBossState& boss = field.world.battle.boss;
    const auto fire = [&] {
        field.wait(1, trigger);
        field.wait(39);
    };
    REQUIRE(boss.hull.count() == 180);
    fire();
    CHECK(boss.hull.count() < 180);
    CHECK(boss.hull.height(32, 19) + boss.hull.height(31, 19) < 6);
    CHECK(boss.hull.height(28, 19) == 3);
    CHECK(boss.fight.health[0] == 3);
    for (int shots = 0; shots < 20 && field.world.battle.cleared == 0; ++shots) {
        fire();
    }
    CHECK(boss.fight.health[0] == 0);
    CHECK(field.world.status.lives == 4);
    field.wait(300);
    CHECK(field.world.status.level == 2);
    CHECK(field.objects.count<Boss>() == 0);
}

TEST_CASE("a boss that is left alone lands") {
    Field field(with_rules(boss_rules, wave("boss = 'slab'")));
    field.wait(30 * 60);
    CHECK(field.world.status.over);
    CHECK(std::string(field.game->outcome().cause) == "THEY LANDED");
}

TEST_CASE("an ending follows the last wave, and the next round brings other kinds") {
    Field field(with_rules("[rounds]\nending = 300\npromotion = 50\n" + stranger(""),
                           wave() + squad("aaaaaaaaaaaaa\naaaaaaaaaaaaa\naaaaaaaaaaaaa")));
    field.thin_to(0);
    CHECK(field.count_cues(300, "inferno") > 10);
    CHECK(field.count_cues(100, "firework") > 5);
    CHECK(field.game->ambience().tune == "ending");
    CHECK_FALSE(field.game->outcome().won);
    field.wait(30);
    CHECK(field.world.status.level == 2);
    CHECK(field.game->outcome().won);
    CHECK_FALSE(
        all_of(field.objects, [](const Creature& one, auto&) { return one.enemy.health == 1; }));
}

TEST_CASE("a score attack plays its own list of waves, and ends after three minutes") {
    Assets assets = with_rules("score_attack = [2]", wave() + squad("a") + wave() + squad("b.b"));
    Field field(assets);
    field.begin({.chosen = {GENERATE(std::uint8_t{0}, std::uint8_t{1}), 1}});
    CHECK(field.objects.count<Creature>() == 2);
    field.wait(180 * 60 - 1 - field.world.ticks);
    CHECK_FALSE(field.world.status.over);
    field.wait(1);
    CHECK(field.world.status.over);
    CHECK(std::string(field.game->outcome().cause) == "TIME UP");
    CHECK(info().choices[1].ranked_apart);
}

TEST_CASE("a wrong squad, stranger or hull is refused with its cause") {
    const auto fault = [](const std::string& tables, const std::string& waves) {
        return fault_of([&] { return info().create(with_rules(tables, waves)); });
    };
    using Catch::Matchers::Contains;
    CHECK_THAT(fault("", wave() + squad("a?")), Contains("'?'"));
    CHECK_THAT(fault("", wave() + squad("..")), Contains("from 1 to 128"));
    CHECK_THAT(fault("", wave() + squad("aaaa", "lead = [9, 0]")), Contains("20 seconds"));
    CHECK_THAT(fault(test::replaced(stranger(""), "'x'", "'a'"), ""), Contains("already stands"));
    CHECK_THAT(fault(stranger("model = 'kegg'"), ""), Contains("did you mean 'keg'"));
    CHECK_THAT(fault(test::replaced(boss_rules, "violet", "violent"), ""), Contains("violet"));
}

TEST_CASE("a saved world with a creature or a boss that the rules lack is refused") {
    Range range("ax", stranger(""));
    std::vector<std::uint8_t> bytes;
    range.game->save(bytes);
    REQUIRE(range.game->load(bytes));
    SECTION("kind") {
        range.creature(1).enemy.kind = 1;
    }
    SECTION("squad") {
        range.creature(0).squad = 1;
    }
    SECTION("member") {
        range.creature(0).member = 2;
    }
    SECTION("fallen") {
        range.world.battle.fallen = {.member = 2};
    }
    SECTION("boss") {
        range.objects.add(Boss{}, {});
    }
    range.game->save(bytes);
    CHECK_FALSE(range.game->load(bytes));
}
