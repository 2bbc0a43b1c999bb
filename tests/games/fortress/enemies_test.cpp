// Enemies that are made of data alone, and the links between targets.
#include "range.hpp"
#include "support/canvas.hpp"
#include "support/catch.hpp"

using namespace halfspace;
using namespace halfspace::fortress;

namespace {

const Extras linked{.rules = R"(
[targets.dish]
size = [8, 8, 8]
points = 1
guides = 100

[targets.gun]
size = [8, 8, 8]
points = 1
guided = true
weapon = { warning = 0.5, reload = 60, speed = 45, range = [0, 100] }

[targets.dynamo]
size = [8, 8, 8]
points = 1
powers = 100

[targets.drum]
size = [8, 8, 8]
points = 10
blast = 15

[targets.lamp]
size = [8, 4, 8]
points = 1
beam = 1
alarm = 5

[targets.guard]
size = [8, 8, 8]
points = 1
sleeps = true
weapon = { warning = 0.5, reload = 60, speed = 45, range = [0, 100] }

[targets.flames]
size = [8, 8, 8]
points = 0
hide = "flame"

[targets.post]
size = [8, 8, 8]
points = 0
hide = "armour"
)",
                    .legend = R"(
A.targets = ["dish"]
G.targets = ["gun"]
Y.targets = ["dynamo"]
B.targets = ["drum"]
l.targets = ["lamp"]
E.targets = ["guard"]
M.targets = ["flames"]
N.targets = ["post"]
"}" = { period = 1, on = 1, warning = 1, wall = "~~~~~~~~~~" })"};

} // namespace

TEST_CASE("a mod makes a new enemy, with its own model, moves, weapon and drops, and no code") {
    Assets assets = range_assets({{1, "..Q.."}},
                                 {.rules = R"(
[targets.moth]
size = [10, 8, 8]
health = 2
points = 777
keeps_pace = true
moves = [{ to = [0, 0, -180], seconds = 1, fires = false }, { velocity = [0, 1, 0], seconds = 5 }]
weapon = { warning = 0.5, reload = 9, speed = 20, fan = [2, 1], spread = [40, 0] }
drops = [{ item = "fuel" }, { enemy = "grub", count = 2 }]

[targets.grub]
size = [2, 2, 2]
points = 1
keeps_pace = true
moves = [{ velocity = [0, 20, 0], seconds = 1 }]
)",
                                  .legend = "Q = { enemy = 'moth', formation = [[0, 23, 0]] }"});
    const std::string models = "fortress/models.toml";
    assets.set(models, assets.text(models) + "\n" +
                           "[moth]\nparts = [{ box = [9, 7, 7], color = 'gem 0', glow = true }]");
    Range range(assets, {});
    range.hold(90);
    const Body moth = range.all("moth").at(0);
    CHECK(moth.position.z - range.body.position.z == Approx(90).margin(1));
    CHECK(moth.velocity.y == Approx(1));

    range.hold(30);
    CHECK(range.world.objects.count<Bolt>() == 2);
    Canvas canvas(320, 240);
    canvas.photograph(range.game, View{.hud = false});
    CHECK(canvas.count(range.game.art.palette.color("gem 0")) > 200);
    range.ship.fuel = 1000;
    range.hold(50, {Button::fire});
    CHECK(range.game.status().score == 777);
    CHECK(range.all("grub").size() == 2);
    range.hold(200);
    CHECK(range.all("grub").empty());
    CHECK(range.ship.fuel == 1000 - 250 + 600);
}

TEST_CASE("a radar that is shot blinds the guns that it guides, and no others") {
    const bool shoot = GENERATE(false, true);
    Range range({{10, "..A.."}, {19, "G...."}, {21, "G...."}}, {}, linked);
    range.body.position.y = 3;
    range.ship.shield = 9999;
    range.hold(shoot ? 30 : 0, {Button::fire});
    range.hold(300);
    CHECK(range.heard["enemy_shot"] == (shoot ? 1 : 2));
}

TEST_CASE("a generator that is shot drops its field, and a rewind does not raise that again") {
    const bool shoot = GENERATE(false, true);
    Range range({{10, "Y...."}, {18, "..}.."}}, {}, linked);
    range.body.position = {-20, 3, 0};
    range.hold(shoot ? 30 : 0, {Button::fire});
    range.body.position.x = 0;
    CHECK(in_the_way(range.world, range.rules, 18, {0, 3}) == !shoot);
    range.hold(300);
    CHECK(range.game.status().deaths == (shoot ? 0 : 1));
    range.ship.fuel = 1;
    range.wait_until([&] { return range.heard["respawn"] > 0; });
    CHECK(in_the_way(range.world, range.rules, 18, {0, 3}) == !shoot);
}

TEST_CASE("a tank takes its neighbours with it, one after another") {
    Range range({{10, "..B.."}, {11, ".B..."}, {12, "B...."}, {13, ".R..B"}}, {}, linked);
    range.body.position.y = 8;
    range.hold(1, {Button::fire});
    range.wait_until([&] { return range.world.stats.kills > 0; });
    CHECK(range.world.stats.kills == 1);
    range.hold(30);
    CHECK(range.all("drum").size() == 1);
    CHECK(range.game.status().score == 3 * 10 + 100);
}

TEST_CASE("sentries sleep until a searchlight finds the ship") {
    const bool seen = GENERATE(false, true);
    Range range({{10, "..l.."}, {22, "E...."}}, {}, linked);
    range.body.position.x = seen ? 0 : 15;
    range.hold(260);
    CHECK(range.heard["siren"] == (seen ? 1 : 0));
    CHECK(range.heard["enemy_shot"] == (seen ? 1 : 0));
}

TEST_CASE("shots go through flames and stop at armour, and each kills the ship") {
    const auto [symbols, cause] =
        GENERATE(std::pair{"..M..", "BURNT UP"}, std::pair{"..N..", "COLLISION"});
    Range range({{8, symbols}, {12, "..F.."}}, {}, linked);
    range.body.position.y = 3;
    range.hold(120, {Button::fire});
    CHECK(range.all("tank").empty() == (symbols[2] == 'M'));
    CHECK(range.game.status().deaths == 1);
    CHECK(std::string(range.game.outcome().cause) == cause);
}

TEST_CASE("after the ending each gun fires as it dies, with more bolts in each round") {
    const int round = GENERATE(0, 1, 3);
    Assets assets = range_assets({{14, "..G.."}}, linked);
    std::string rules = assets.text("fortress/rules.toml");
    assets.set("fortress/rules.toml",
               rules.insert(rules.find("[level]") + 7, "\nending = 100\nrevenge = 1"));
    Range range(assets, {.level = 1 + 3 * round});
    range.body.position.y = 3;
    range.hold(1, {Button::fire});
    range.wait_until([&] { return range.world.stats.kills > 0; });
    CHECK(range.world.objects.count<Bolt>() == round);
}

TEST_CASE("after the ending guns are tougher, each burst has strays, and there is less fuel") {
    const int round = GENERATE(0, 2);
    Assets assets = range_assets({{14, "G...."}, {15, "..F.."}}, linked);
    std::string rules = assets.text("fortress/rules.toml");
    assets.set("fortress/rules.toml",
               rules.insert(rules.find("[level]") + 7,
                            "\nending = 100\nstrays = 2\ntoughness_gain = 1\nround_fuel = 0.5"));
    Range range(assets, {.level = 1 + 3 * round});
    CHECK(range.first(Role::plain).enemy.health == 1 + round);
    range.wait_until([&] { return range.heard["enemy_shot"] > 0; });
    CHECK(range.world.objects.count<Bolt>() == 1 + 2 * round);
    range.ship = {.fuel = 1000, .shield = 999};
    range.body.position.y = 3;
    range.hold(40, {Button::fire});
    CHECK(range.ship.fuel == 1000 - 40 + (round == 0 ? 180 : 45));
}
