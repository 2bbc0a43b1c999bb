// Wildfire and water, and the flying that builds the multiplier.
#include "sortie.hpp"

using namespace halfspace;
using namespace halfspace::flight;

namespace {

constexpr const char* fire_rules = R"(
[wildfire]
spread = 0.15
wind = 0.2
slope = 4
burn_time = 10
wet_time = 30
[water]
loads = 2
height = 20
fill_time = 0.5
splash = 70
[roll]
time = 0.5
rest = 2
sidestep = 20
[stunts]
treetops = 40
interval = 0.5
gap_links = 2
gap_score = 500
)";

// Burns a fire for some seconds, with nothing else going on.
void burn(const FireFront& front, int seconds) {
    Random random{5};
    for (std::uint32_t tick = 0; tick < 60U * static_cast<unsigned>(seconds); ++tick) {
        front.spread(tick, 1, random);
    }
}

// The mean of the places where fire has been.
Vec3 middle_of_scar(const Ground& ground, Vec3 start) {
    Vec3 sum;
    int count = 0;
    each_post_within(start, 500, [&](Post post, float) {
        if (ground.scars.fate(post) != Fate::untouched) {
            sum += post.at(ground.height(post));
            ++count;
        }
    });
    return sum / to_float(count);
}

void double_tap(Sortie& sortie, Button side, int gap) {
    sortie.run(4, Input{}.set(side));
    sortie.run(gap);
    sortie.run(1, Input{}.set(side));
}

} // namespace

TEST_CASE("fire runs with the wind") {
    const Vec3 wind = GENERATE(Vec3{10, 0, 0}, Vec3{-10, 0, 0}, Vec3{0, 0, 10});
    Sortie sortie(true, with_tables(fire_rules));
    const Vec3 start = sortie.deep_forest().at(0);
    sortie.world.fire.wind = sortie.world.fire.forecast = wind;
    sortie.front().light(start, 20);
    burn(sortie.front(), 10);
    CHECK(sortie.world.scars.trees_lost > 40);
    CHECK(dot(middle_of_scar(sortie.now().ground, start) - start, wind / 10) > 20);
}

TEST_CASE("in a calm, fire runs uphill") {
    Assets assets = fixed_rules();
    assets.set("flight/rules.toml", assets.text("flight/rules.toml") + fire_rules);
    Sortie sortie(true, assets);
    const Ground ground = sortie.now().ground;
    int fires = 0;
    float climb = 0;
    each_post_within({}, 900, [&](Post post, float) {
        const Vec3 start = post.at(ground.height(post));
        const Vec3 uphill{
            ground.height({post.x + 2, post.z}) - ground.height({post.x - 2, post.z}), 0,
            ground.height({post.x, post.z + 2}) - ground.height({post.x, post.z - 2})};
        if (post.x % 8 == 0 && post.z % 8 == 0 && ground.island[post].wooded() &&
            length(uphill) > 16) {
            sortie.world.scars = {};
            sortie.world.fire = {};
            sortie.front().light(start, 20);
            burn(sortie.front(), 8);
            climb += dot(middle_of_scar(ground, start) - start, normalized(uphill));
            ++fires;
        }
    });
    REQUIRE(fires > 10);
    CHECK(climb / to_float(fires) > 8);
}

TEST_CASE("fire does not cross a firebreak") {
    const bool dug = GENERATE(false, true);
    Sortie sortie(true, with_tables(fire_rules));
    const Vec3 start = sortie.deep_forest().at(0);
    for (int crater = 0; crater < 10 && dug; ++crater) {
        sortie.world.objects.add(
            Bomb{}, {.position = start + rotation({36.F * to_float(crater)}).forward * 85,
                     .team = Team::player});
    }
    sortie.place({1500, 300, 0});
    sortie.run(2);
    sortie.front().light(start, 20);
    burn(sortie.front(), 60);
    CHECK((sortie.world.fire.burning == 0) == dug);
}

TEST_CASE("water lands on its sight, saves the trees that burn there, and keeps fire off") {
    Sortie sortie(true, with_tables(fire_rules));
    const Post post = sortie.deep_forest();
    const Vec3 spot = post.at(sortie.now().ground.height(post));
    sortie.front().light(spot, 20);
    // It is let go from straight above.
    sortie.place(spot + skyward * 100, {0, -1, 0.01F});
    CHECK(sortie.now().release() == Release::bomb);
    sortie.run(3);
    REQUIRE(sortie.now().release() == Release::water);
    sortie.run(1, release);
    CHECK(sortie.world.pilot.tank.loads == 1);
    sortie.place({1500, 200, 0});
    REQUIRE(sortie.run_until(200, [&] { return sortie.world.fire.burning == 0; }));
    CHECK(sortie.world.scars.trees_lost == 0);
    CHECK(sortie.world.career.trees_saved >= 5);
    sortie.front().light(spot, 20);
    CHECK(sortie.world.fire.burning == 0);
}

TEST_CASE("a dive at the sea or a lake levels out and fills the tank, and height does not") {
    Sortie sortie(true, edited("flight/rules.toml", "[assist]", "[assist]\nskim = 10",
                               with_tables(fire_rules)));
    const bool diving = GENERATE(false, true);
    const bool lake = GENERATE(false, true);
    const Vec3 water = sortie.now().ground.island.lakes()[1];
    sortie.world.pilot.tank.loads = 0;
    sortie.place(lake ? water + Vec3{0, 45, -110} : Vec3{1500, 80, -200});
    sortie.run(lake ? 190 : 400, Input{}.set(Button::up, diving));
    CHECK(sortie.world.pilot.tank.loads == (diving ? 2 : 0));
    CHECK(sortie.world.status.deaths == 0);
}

TEST_CASE("a village that the fire reaches is warned of, and then lost") {
    Sortie sortie(
        true, with_tables(fire_rules,
                          "site = 'village'\nhomes = 5\nwaves = [{ orders = '', aim = 'douse' }]"));
    sortie.start();
    const Vec3 village = sortie.world.progress.site;
    for (const float x : {-90.F, 90.F}) {
        sortie.front().light(village + Vec3{x, 0, 0}, 25);
    }
    sortie.run(31);
    CHECK(sortie.world.fire.near_homes);
    CHECK(sortie.now().homes_gone() == 0);
    REQUIRE(sortie.run_until(4000, [&] { return sortie.world.status.over; }));
    CHECK(std::string(sortie.game->outcome().cause) == "THE VILLAGE BURNT");
}

TEST_CASE("a bomb on a village fells its trees, but takes no home") {
    Sortie sortie(
        true, with_tables(fire_rules,
                          "site = 'village'\nhomes = 1\nwaves = [{ orders = '', aim = 'rearm' }]"));
    sortie.start();
    Scars& scars = sortie.world.scars;
    scars.dig(sortie.now().ground.island, sortie.world.progress.site, 150, 9);
    sortie.run(1);
    CHECK(scars.trees_lost > 0);
    CHECK(scars.homes_lost == 0);
    CHECK_FALSE(sortie.world.status.over);
}

TEST_CASE("a wave of fire ends only when that is out") {
    Sortie sortie(
        true,
        with_tables(
            fire_rules,
            "site = 'village'\nwind = 5\nwaves = [{ orders = '', aim = 'douse', fires = 1 }]"));
    sortie.start();
    sortie.run(120);
    CHECK(sortie.world.progress.medal == 0);
    CHECK(sortie.front().douse({}, 3000) > 0);
    sortie.run(1);
    CHECK(sortie.world.progress.medal == 3);
}

TEST_CASE("a fire that is left to burn out flares up again, until water has been used") {
    Sortie sortie(
        true, with_tables("[wildfire]\nspread = 0.0001\nburn_time = 1\nquota = 1",
                          "site = 'village'\nwaves = [{ orders = '', aim = 'douse', fires = 1 }]"));
    sortie.start();
    sortie.run(400);
    CHECK(sortie.world.progress.medal == 0);
    CHECK(sortie.front().douse({}, 3000) > 0);
    sortie.run(1);
    CHECK(sortie.world.progress.medal > 0);
}

TEST_CASE("lightning and lava start fires") {
    const std::string hazard = GENERATE("none", "lightning", "lava");
    Sortie sortie(true, with_tables(fire_rules,
                                    "waves = [{ orders = '', aim = 'hold', time = 60, hazard = '" +
                                        hazard + (hazard == "none" ? "' }]" : "', every = 1 }]")));
    sortie.place({0, 300, -300});
    sortie.run(540);
    CHECK((sortie.world.fire.burning > 0) == (hazard != "none"));
}

TEST_CASE(
    "a double tap rolls aside and breaks a lock; a slow one, or a second roll too soon, does not") {
    Sortie sortie(true, with_tables(fire_rules));
    World& world = sortie.world;
    const int gap = GENERATE(5, 30);
    sortie.place({1500, 200, 0});
    const Handle missile = world.objects.add(
        Missile{.target = world.pilot.plane},
        {.position = {1500, 200, -400}, .velocity = {0, 0, 100}, .team = Team::enemy});
    double_tap(sortie, Button::right, gap);
    CHECK(static_cast<bool>(world.objects.get<Missile>(missile)->target) == (gap == 30));
    world.objects.add(Shot{9}, {.position = world.body().position, .team = Team::enemy});
    sortie.run(30);
    CHECK(sortie.armour() == (gap == 30 ? 91 : 100));
    CHECK((world.body().position.x < 1485) == (gap == 5));
    double_tap(sortie, Button::left, 5);
    CHECK((world.pilot.stunts.rolling > 0) == (gap == 30));
}

TEST_CASE("flying under the treetops builds the multiplier") {
    Sortie sortie(false, with_tables(fire_rules));
    const float height = GENERATE(30.F, 60.F);
    const Post post = sortie.deep_forest();
    sortie.place(post.at(sortie.now().ground.height(post) + height) - Vec3{0, 0, 40});
    sortie.run(65);
    CHECK(sortie.world.pilot.chain.multiplier(sortie.rules.scoring.chain) == (height < 40 ? 3 : 1));
}

TEST_CASE("an arch's gap builds the multiplier once, and its rock is solid") {
    Sortie sortie(false, with_tables(fire_rules));
    const Pose arch = sortie.now().ground.island.arches()[0].pose;
    const auto pass = [&](float height) {
        sortie.place(arch * Vec3{0, height, -20}, arch.rotation.forward);
        sortie.run(30);
    };
    pass(35);
    CHECK(sortie.world.status.score == 3 * 500);
    pass(35);
    CHECK(sortie.world.status.score == 3 * 500);
    pass(80);
    CHECK(sortie.world.flying());
    pass(56);
    CHECK_FALSE(sortie.world.flying());
}

TEST_CASE("a barrage warns, and then hits what stays above it") {
    Sortie sortie(true, with_tables("", "waves = [{ orders = '', aim = 'rearm', barrage = 150 }]"));
    const float height = GENERATE(100.F, 200.F);
    sortie.place({1500, height, 0});
    sortie.run(barrage_warning);
    CHECK(sortie.armour() == 100);
    sortie.run(30);
    CHECK(sortie.armour() == (height > 150 ? 92 : 100));
}
