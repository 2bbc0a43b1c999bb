// The classic march, under the first edition's rules.
#include "field.hpp"
#include "support/canvas.hpp"
#include "support/faults.hpp"

#include <set>

using namespace halfspace;
using namespace halfspace::invaders;

TEST_CASE_METHOD(Field, "five rows of eleven are worth 10, 10, 20, 20 and 30") {
    const std::vector<Handle> creatures = all<Creature>();
    REQUIRE(creatures.size() == 55);
    hold_bombs();
    for (std::size_t i = 0; i < creatures.size(); ++i) {
        const int before = world.status.score;
        plant_shot(creatures[i]);
        wait(1);
        CHECK(world.status.score - before == std::array{10, 10, 20, 20, 30}[i / 11]);
    }
    // 44 shots fired of which 11 hit: 25%, at 3 points each.
    world.battle.shots = 44;
    world.battle.hits = 11;
    wait(1);
    CHECK(world.status.score == 990 + 75);
    wait(112);
    CHECK(world.status.level == 2);
    CHECK(objects.count<Creature>() == 55);
}

TEST_CASE_METHOD(Field, "one creature steps in a tick, so the march and its beat quicken") {
    hold_bombs();
    wait(3);
    CHECK(creature(2).home.x == Approx(-51 + 2.6));
    CHECK(creature(3).home.x == -34);
    CHECK(game->art.index.clips.frame(creature(2).animation).picture !=
          game->art.index.clips.frame(creature(3).animation).picture);
    wait(52);
    CHECK(count_cues(110, "beat") == 2);
    CHECK(creature(0).home.x == Approx(-85 + 3 * 2.6));
    thin_to(10);
    CHECK(count_cues(110, "beat") == 11);
    CHECK(creature(0).home.x == Approx(-85 + 14 * 2.6));
}

TEST_CASE_METHOD(Field, "at the edge they all drop and turn, and a landing ends the run") {
    hold_bombs();
    // The right column starts at 85, and passes 112 with its eleventh step of 2.6.
    wait(11 * 55);
    CHECK(creature(0).home.z == -74);
    wait(2 * 55);
    CHECK(creature(0).home.z == -67);
    CHECK(creature(54).home.z == -67 - 4 * 18);
    CHECK(creature(0).home.x == Approx(-85 + 10 * 2.6));

    creature(0).home = {-100, hover, -8};
    wait(1);
    CHECK(world.status.over);
    CHECK(world.status.lives == 0);
}

TEST_CASE_METHOD(Field, "two shots that hit one target in one tick kill it once") {
    hold_bombs();
    const Handle target = all<Creature>().at(5);
    const bool armoured = GENERATE(false, true);
    creature(5).enemy.health = armoured ? 2 : 1;
    plant_shot(target);
    plant_shot(target);
    wait(1);
    CHECK(objects.count<Creature>() == 54);
    CHECK(world.status.score == 10);
    CHECK(world.battle.hits == (armoured ? 2 : 1));
}

TEST_CASE_METHOD(Field, "a hit is within the sum of the radii, 5.6 and 1.3") {
    const float gap = GENERATE(6.85F, 6.95F);
    plant_shot(all<Creature>().at(5), gap);
    wait(1);
    CHECK(world.status.score == (gap < 6.9F ? 10 : 0));
}

TEST_CASE_METHOD(Field, "shots have an owner, a team, a lifetime and a cooldown") {
    hold_bombs();
    cannon().position.x = -118;
    wait(1, trigger);
    const Handle first = all<Shot>().at(0);
    CHECK(objects.body(first)->owner == cannon().self);
    CHECK(objects.body(first)->team == Team::player);
    wait(23, trigger);
    CHECK(objects.count<Shot>() == 1);
    wait(1, trigger);
    CHECK(objects.count<Shot>() == 2);
    wait(12);
    CHECK(objects.body(first) != nullptr);
    wait(1);
    CHECK(objects.body(first) == nullptr);
    CHECK(world.status.deaths == 0);
}

TEST_CASE_METHOD(Field, "at most three bombs fall, and one is aimed") {
    begin({.level = 7, .difficulty = Difficulty::hard});
    std::size_t most = 0;
    for (int tick = 0; tick < 200; ++tick) {
        cannon().age = 0;
        world.march.bomb_wait = 0;
        wait(1);
        const std::vector<Handle> bombs = all<Bomb>();
        most = std::max(most, bombs.size());
        for (const Handle bomb : bombs) {
            REQUIRE((bomb == world.march.aimed_bomb || objects.body(bomb)->velocity.x == 0));
        }
    }
    CHECK(most == 3);

    // No column is above 110, yet the aimed bomb gets there.
    begin({.level = 4});
    world.march.bomb_wait = 0;
    objects.remove(all<VoxelWall>().at(3));
    cannon().position.x = 110;
    wait(1);
    hold_bombs();
    wait(100);
    CHECK(world.status.deaths == 1);
    CHECK(world.status.lives == 2);
}

TEST_CASE_METHOD(Field, "four shields wear away until shots pass, and come back with a wave") {
    hold_bombs();
    REQUIRE(objects.count<VoxelWall>() == 4);
    constexpr int whole = 4 * (6 + 10 + 14 + 5 * 16 + 10 + 8);
    CHECK(voxels() == whole);
    cannon().position.x = 28;
    wait(20, trigger);
    CHECK(voxels() < whole);
    CHECK(voxels() > whole - 14);
    CHECK(world.status.score == 0);
    wait(300, trigger);
    CHECK(world.status.score > 0);
    CHECK(voxels() > whole - 60);
    thin_to(0);
    wait(120);
    CHECK(voxels() == whole);
}

TEST_CASE_METHOD(Field, "there is one extra life, at 1,500") {
    world.status.score = 1480;
    for (const int lives : {3, 4, 4}) {
        plant_shot(all<Creature>().at(0));
        wait(1);
        CHECK(world.status.lives == lives);
    }
}

TEST_CASE_METHOD(Field, "a saucer crosses, and pays from 50 to 300") {
    std::set<int> paid;
    for (std::uint64_t seed = 1; seed <= 40; ++seed) {
        begin({.seed = seed});
        world.battle.clock = 899;
        wait(2);
        CHECK(game->ambience().engine == "saucer");
        plant_shot(all<Saucer>().at(0));
        wait(1);
        paid.insert(world.status.score);
    }
    CHECK(paid == std::set{50, 100, 150, 200, 250, 300});
}

TEST_CASE_METHOD(Field, "a diver warns, is worth double, and returns if it misses") {
    begin({.level = 2});
    hold_bombs();
    world.battle.clock = 299;
    wait(1);
    const Body* diver = least(objects, [](const Creature& one, auto&) { return -one.diving; });
    const float z = diver->position.z;
    wait(45);
    CHECK(diver->position.z == Approx(z).margin(0.1));
    wait(25);
    CHECK(diver->position.z > z + 20);
    SECTION("shot") {
        plant_shot(diver->self);
        wait(1);
        CHECK(world.status.score == 20);
    }
    SECTION("dodged") {
        cannon().position.x = diver->position.x < 0 ? edge : -edge;
        for (int tick = 0; tick < 200; ++tick) {
            // On its way back through the sky it drops no bombs, which would fly over everything.
            cannon().age = 0;
            world.march.bomb_wait = diver->position.y > hover + 1 ? 0 : 1000;
            for (const Handle bomb : all<Bomb>()) {
                REQUIRE(objects.body(bomb)->position.y < hover + 1);
                objects.remove(bomb);
            }
            wait(1);
        }
        CHECK(diver->position.z == Approx(z).margin(0.1));
        CHECK(objects.count<Creature>() == 55);
    }
}

TEST_CASE_METHOD(Field, "armour comes with the third wave, and takes a hit") {
    CHECK(creature(54).enemy.health == 1);
    begin({.level = 3});
    CHECK(creature(43).enemy.health == 1);
    for (const int score : {0, 30}) {
        plant_shot(all<Creature>().at(44));
        wait(1);
        CHECK(world.status.score == score);
    }
}

TEST_CASE_METHOD(Field, "power-ups double the fire, triple it, or mend the shields") {
    hold_bombs();
    const auto shots_in_36_ticks = [&] {
        cannon().position.x = -118;
        wait(36, trigger);
        const int shots = objects.count<Shot>();
        wait(40);
        return shots;
    };
    const auto give = [&](Power power) {
        objects.add(Gift{power}, ball(cannon().position, 7));
        wait(1);
    };
    thin_to(1);
    creature(0).home = {-50, hover, -900};
    CHECK(shots_in_36_ticks() == 2);
    give(Power::rapid);
    CHECK(shots_in_36_ticks() == 3);
    for (const Handle shield : all<VoxelWall>()) {
        objects.remove(shield);
    }
    give(Power::spread);
    CHECK(shots_in_36_ticks() == 6);
    wait(480);
    CHECK(shots_in_36_ticks() == 2);
    give(Power::repair);
    CHECK(voxels() == 512);
}

TEST_CASE_METHOD(Field, "two players have their own cannons and points, and share their lives") {
    wait(10, Input{}.set(Button::fire_2));
    CHECK(objects.count<Cannon>() + objects.count<Shot>() == 1);

    begin({.chosen = {1}});
    hold_bombs();
    wait(20, Input{}.set(Button::left).set(Button::right_2));
    CHECK(cannon(0).position.x == Approx(-56 - 35));
    CHECK(cannon(1).position.x == Approx(56 + 35));
    plant_shot(all<Creature>().at(54), 0, 1);
    wait(1);
    CHECK(world.seats[0].points == 0);
    CHECK(world.seats[1].points == 30);

    // Of four lives, two are in play: the third loss leaves the first player alone.
    for (const int cannons : {2, 2, 1}) {
        plant_bomb(cannon(1).position);
        plant_bomb(cannon(1).position);
        wait(200);
        CHECK(objects.count<Cannon>() == cannons);
    }
    CHECK(world.status.lives == 1);
    plant_bomb(cannon(0).position);
    wait(1);
    CHECK(world.status.over);
}

TEST_CASE_METHOD(Field, "a cannon can outrun the last creature") {
    for (const Difficulty difficulty : {Difficulty::easy, Difficulty::normal, Difficulty::hard}) {
        begin({.difficulty = difficulty});
        hold_bombs();
        thin_to(1);
        wait(1);
        const float from = creature(0).home.x;
        wait(60);
        CHECK(creature(0).home.x - from > 50);
        CHECK(creature(0).home.x - from < game->rules.speed);
    }
}

TEST_CASE_METHOD(Field, "a bomb takes half a second to hit, from any height and at any pace") {
    const int level = GENERATE(1, 30);
    for (int z = -14; z > -100; z -= 7) {
        begin({.level = level, .difficulty = Difficulty::hard});
        hold_bombs();
        wait(60);
        thin_to(1);
        objects.remove_all<VoxelWall>();
        objects.body(all<Creature>().at(0))->position = creature(0).home = {0, hover, to_float(z)};
        world.march.bomb_wait = 0;
        wait(1);
        hold_bombs();
        REQUIRE(objects.count<Bomb>() == 1);
        int ticks = 0;
        for (; world.status.deaths == 0 && ticks < 200; ++ticks) {
            creature(0).home = {60, hover, -100};
            wait(1);
        }
        CAPTURE(level, z);
        CHECK(ticks >= 30);
        CHECK(ticks < 200);
    }
}

TEST_CASE_METHOD(Field, "a hint covers neither the formation nor the cannon") {
    const std::size_t camera = GENERATE(0U, 1U);
    wait(30);
    for (const auto& [width, height] : {std::pair{640, 360}, {320, 240}, {240, 240}}) {
        Canvas canvas(width, height);
        const std::vector<Color> plain =
            canvas.photograph(*game, View{.camera = camera, .hints = false});
        const std::vector<Color> advised = canvas.photograph(*game, View{.camera = camera});
        CHECK((plain != advised));
        game->render(canvas.list, {.camera = camera});
        objects.each([&](const OneOf<Creature, Cannon> auto&, const Body& body) {
            const Vec2 dot = canvas.list.project(body.position).value_or(Vec2{});
            for (const int down : {-4, 0, 4}) {
                const int index = (round_to_int(dot.y) + down) * width + round_to_int(dot.x);
                const auto at = static_cast<std::size_t>(index);
                CHECK(plain.at(at) == advised.at(at));
            }
        });
    }
}

TEST_CASE_METHOD(Field, "the whole field shows, within its triangles, from each camera") {
    const std::size_t camera = GENERATE(0U, 1U);
    for (const auto& [width, height] : {std::pair{640, 360}, {320, 240}, {240, 240}}) {
        for (const int level : {1, 2, 3, 4}) {
            begin({.level = level});
            Canvas canvas(width, height);
            game->render(canvas.list, {.camera = camera});
            for (const Vec3 corner : {Vec3{-edge - 5, 0, 6}, Vec3{edge + 5, hover, -166}}) {
                const Vec2 place = canvas.list.project(corner).value_or(Vec2{-1, -1});
                CHECK((place.x >= 0 && place.x <= to_float(width)));
                CHECK((place.y >= 0 && place.y <= to_float(height)));
            }
            std::size_t corners = 0;
            for (const raster::Draw& draw : canvas.list.finish()) {
                corners += draw.vertices.size();
            }
            CHECK(corners / 3 < (height < 300 ? 5600U : 7000U));
        }
    }
}

TEST_CASE_METHOD(Field, "a wrong file or saved world is refused") {
    Assets assets = with_rules();
    std::string text = assets.text("invaders/rules.toml");
    assets.set("invaders/rules.toml", text.replace(text.find("gap = 900"), 9, "gap = 0"));
    CHECK_THAT(fault_of([&] { return info().create(assets); }),
               Catch::Matchers::StartsWith("invaders/rules.toml:42: saucer.gap"));

    const int fault = GENERATE(0, 1, 2);
    world.status.level = fault == 0 ? 0 : 1;
    creature(0).turn = fault == 1 ? 2'000'000'000 : 0;
    objects.body(all<Creature>().at(0))->self.slot = fault == 2 ? 999 : 0;
    std::vector<std::uint8_t> bytes;
    game->save(bytes);
    CHECK_FALSE(game->load(bytes));
}
