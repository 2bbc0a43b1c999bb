// Missions and what lies between them, the files, and the picture.
#include "sortie.hpp"
#include "support/canvas.hpp"
#include "support/effort.hpp"
#include "support/faults.hpp"

#include <map>
#include <set>

using namespace halfspace;
using namespace halfspace::flight;

namespace {

std::vector<Color> photograph(const Game& game, const View& view) {
    return Canvas(320, 240).photograph(game, view);
}

} // namespace

TEST_CASE("the share of the forest that is left decides the medal or the loss") {
    // The third mission asks for 76, 84 and 90 hundredths.
    const auto [alive, medal] =
        GENERATE(std::pair{75, 0}, std::pair{77, 1}, std::pair{85, 2}, std::pair{91, 3});
    Sortie sortie;
    World& world = sortie.world;
    sortie.game->start({.level = 3});
    world.progress.wave = 2;
    each_target(world, [&](const Body& body) { world.objects.remove(body.self); });
    world.scars.trees_lost = sortie.now().ground.island.trees() * (100 - alive) / 100 - 1;
    sortie.run(1);
    CHECK(world.progress.medal == medal);
    CHECK(world.status.score == (medal > 0 ? alive * 30 + medal * 1000 : 0));
    CHECK((world.progress.ending == Ending::forest_lost) == (medal == 0));
}

TEST_CASE("endless defence goes round its waves with more each time, and free flight is safe") {
    Sortie sortie;
    World& world = sortie.world;
    sortie.run(test::effort(10'000, 1000));
    CHECK(world.status == Status{.score = world.status.score, .lives = 3});

    sortie.game->start({.chosen = {0, 0, 1}});
    std::vector<int> sizes;
    for (int wave = 0; wave < 7; ++wave) {
        sizes.push_back(sortie.now().enemies());
        each_target(world, [&](const Body& body) { world.objects.remove(body.self); });
        sortie.run(1);
    }
    CHECK(sizes == std::vector{2, 3, 3, 3, 3, 4, 6});
}

TEST_CASE("an island keeps its scars for the next mission, whose forest is counted afresh") {
    Sortie sortie(true, with_tables("", "waves = [{ orders = '', aim = 'hold', time = 1 }]"));
    sortie.start();
    const Post post = sortie.deep_forest();
    sortie.world.scars.dig(sortie.now().ground.island, post.at(0), 90, 10);
    CHECK(sortie.now().ground.forest() < 1);
    REQUIRE(sortie.run_until(600, [&] { return sortie.world.status.level == 2; }));
    CHECK(sortie.world.scars.depth(post) == 10);
    CHECK(sortie.now().ground.forest() == 1);
}

TEST_CASE("between missions one of three upgrades is picked, by action or by the clock") {
    std::string upgrades = "[run]\nchoice = 4\n";
    for (const std::string perk : {"guns", "armour", "tank", "splash"}) {
        upgrades += "[[upgrade]]\nname = 'A'\nhint = 'B'\nby = 1\nimproves = '" + perk + "'\n";
    }
    Sortie sortie(true, with_tables(upgrades, "waves = [{ orders = '', aim = 'hold', time = 1 }]"));
    const Career& career = sortie.world.career;
    const bool chosen = GENERATE(false, true);
    sortie.start({.seed = GENERATE(1U, 2U, 3U)});
    REQUIRE(sortie.run_until(600, [&] { return career.choosing > 0; }));
    const auto offers = career.offers;
    CHECK(std::set(offers.begin(), offers.end()).size() == 3);
    sortie.run(30, trigger);
    sortie.run(5, Input{}.set(Button::left, chosen));
    CHECK(sortie.world.status.level == 1);
    sortie.run(chosen ? 1 : 240, chosen ? release : Input{});
    CHECK(sortie.world.status.level == 2);
    const std::size_t taken = offers[chosen ? 0 : 1];
    for (std::size_t perk = 0; perk < 4; ++perk) {
        CHECK(career.perks[perk] == (perk == taken ? 1 : 0));
    }
    CHECK(sortie.armour() == (taken == 1 ? 200 : 100));
    CHECK(sortie.world.pilot.tank.loads == (taken == 2 ? 1 : 0));
    sortie.run(1, trigger);
    CHECK(all_of(sortie.world.objects, [&](const Shot& shot, const Body&) {
        return shot.damage == (taken == 0 ? 10 : 5);
    }));
}

TEST_CASE("the autopilot picks the upgrade that helps most against fire") {
    std::string upgrades;
    for (const std::string perk : {"roll", "splash", "blast"}) {
        upgrades += "[[upgrade]]\nname = 'A'\nhint = 'B'\nby = 1\nimproves = '" + perk + "'\n";
    }
    Sortie sortie(true, with_tables("[run]\nchoice = 4\n" + upgrades,
                                    "waves = [{ orders = '', aim = 'hold', time = 1 }]"));
    sortie.start({.seed = GENERATE(range(1U, 7U))});
    for (int tick = 0; tick < 900 && sortie.world.status.level == 1; ++tick) {
        sortie.game->tick(sortie.game->autopilot());
    }
    CHECK(sortie.world.career[Perk::splash] == 1);
}

TEST_CASE("a mission that is not won within its limit is lost") {
    Sortie sortie(true, with_tables("", "limit = 2\nwaves = [{ orders = '', aim = 'rearm' }]"));
    sortie.start();
    sortie.run(119);
    CHECK_FALSE(sortie.world.status.over);
    sortie.run(1);
    CHECK(std::string(sortie.game->outcome().cause) == "OUT OF TIME");
}

TEST_CASE("the ending shows the island as it was left, before the run is won") {
    Sortie sortie(
        true, with_tables("[run]\nending = 3",
                          "site = 'village'\nwaves = [{ orders = '', aim = 'hold', time = 1 }]"));
    sortie.start({.level = 2});
    REQUIRE(sortie.run_until(600, [&] { return sortie.world.career.finale == 30; }));
    CHECK_FALSE(sortie.world.status.over);
    const auto whole = photograph(*sortie.game, {.hud = false});
    sortie.world.scars.dig(sortie.now().ground.island, sortie.world.progress.site, 120, 5);
    CHECK(photograph(*sortie.game, {.hud = false}) != whole);
    sortie.run(160);
    CHECK(sortie.game->outcome().won);
}

TEST_CASE("a ring that is passed takes with it those that were missed") {
    Sortie sortie;
    sortie.world.objects.each([&](const Ring& ring, const Body& body) {
        if (ring.order == 2) {
            sortie.place(body.position);
        }
    });
    sortie.run(1);
    CHECK(sortie.world.objects.count<Ring>() == 8 - 3);
    CHECK(sortie.world.status.score == 50);
}

TEST_CASE("every island has thousands of trees, hills, a level runway and sea all round") {
    const Rules rules = usual_rules();
    Island island(rules.geography);
    const auto scars = std::make_unique<Scars>();
    const Ground ground{island, *scars};
    for (int seed = 1; seed <= test::effort(40, 2); ++seed) {
        CAPTURE(seed);
        island.become(rules.geography, static_cast<std::uint64_t>(seed));
        CHECK(island.trees() > 5000);
        float peak = 0;
        float rim = sea_bed;
        each_post_within({}, 2 * map_reach, [&](Post post, float) {
            peak = std::max(peak, island[post].height);
            const bool edge = post.x % map_cells == 0 || post.z % map_cells == 0;
            rim = edge ? std::max(rim, island[post].height) : rim;
        });
        CHECK(peak > 100);
        CHECK(rim == sea_bed);
        CHECK(ground.surface(Airstrip::centre + Vec3{20, 0, -176}) == 12);
        CHECK(std::all_of(island.clearings().begin(), island.clearings().end(),
                          [&](Vec3 site) { return ground.surface(site) > 3; }));
    }
}

TEST_CASE("chunks of different detail share every edge, so there is no crack") {
    // Low hills, so that no slope is left out for facing away from the eye.
    const Assets assets = edited("flight/rules.toml", "hills = 170", "hills = 20");
    const Sortie sortie(true, assets);
    const Situation now = sortie.now();
    const Art& art = sortie.game->art;
    const View view;
    const Effects effects;
    Canvas canvas;
    canvas.list.look({.attitude = {.pitch = -90}, .height = 3000});
    draw_terrain({{{canvas.list, view, art, effects, 0}, now.world, now.rules, art},
                  now,
                  art.days[0],
                  {230, 260, 310},
                  1,
                  0.9F},
                 Sunlight{});

    using Corner = std::array<float, 3>;
    std::map<std::pair<Corner, Corner>, int> edges;
    const auto vertices = canvas.list.finish()[0].vertices;
    for (std::size_t i = 0; i < vertices.size(); ++i) {
        const raster::Vertex& a = vertices[i];
        const raster::Vertex& b = vertices[i / 3 * 3 + (i + 1) % 3];
        ++edges[{{a.x, a.y, a.z}, {b.x, b.y, b.z}}];
    }
    int unshared = 0;
    std::set<float> strides;
    for (const auto& [edge, count] : edges) {
        const auto& [from, to] = edge;
        if (from[1] > 4 && to[1] > 4 && from[2] > -350 && length({from[0], 0, from[2]}) < 750) {
            unshared += count == 1 && edges.count({to, from}) == 1 ? 0 : 1;
            strides.insert(to[0] - from[0]);
        }
    }
    CHECK(unshared == 0);
    CHECK(strides.count(16) + strides.count(32) + strides.count(64) == 3);
}

TEST_CASE("frames cover the screen at any attitude, within the budget of triangles") {
    Sortie sortie(false, {});
    Canvas canvas(320, 180);
    for (int pitch = -90; pitch <= 90; pitch += 30) {
        const Rotation axes = rotation({40, to_float(pitch), to_float(pitch) * 2.3F});
        sortie.world.plane().motion.axes = sortie.world.pilot.gaze = axes;
        for (const std::size_t camera : {0U, 1U}) {
            sortie.game->render(canvas.list, {.camera = camera});
            canvas.paint();
            CHECK(canvas.count(Canvas::blank) == 0);
        }
    }
    Canvas desktop(640, 360);
    sortie.game->start({.level = 2});
    std::uint64_t triangles = 0;
    const int frames = test::effort(30, 3);
    for (int frame = 0; frame < frames; ++frame) {
        for (int tick = 0; tick < 150; ++tick) {
            sortie.game->tick(sortie.game->autopilot());
        }
        sortie.game->render(desktop.list, {});
        triangles += desktop.paint().submitted;
    }
    CHECK(triangles < 12'000U * static_cast<unsigned>(frames));
}

TEST_CASE("each mission has a sky of its own, and each part of a view shows") {
    Sortie sortie(true, {});
    std::set<Color> skies;
    for (int level = 1; level <= 10; ++level) {
        sortie.game->start({.level = level});
        skies.insert(photograph(*sortie.game, {.hud = false})[300] & 0xf0f0f0);
    }
    CHECK(skies.size() == 10);

    sortie.game->start({});
    sortie.run(200);
    const Marker ghost{sortie.world.body().position + Vec3{10, 0, 30}, {}, true};
    std::set<std::vector<Color>> pictures;
    for (const View& view : {View{}, View{.camera = 1}, View{.ghost = ghost}, View{.hud = false},
                             View{.hints = false}}) {
        pictures.insert(photograph(*sortie.game, view));
    }
    CHECK(pictures.size() == 5);
}

TEST_CASE("a fault in a file is reported with its place") {
    const auto fault = [](const char* path, const char* from, const char* to) {
        const Assets assets = edited(path, from, to);
        return fault_of([&] { return std::make_unique<Flight>(assets); });
    };
    const auto says = [](const std::string& message, const char* file, const char* cause) {
        UNSCOPED_INFO(message);
        return message.rfind(file, 0) == 0 && message.find(cause) != std::string::npos;
    };
    CHECK(says(fault("flight/aircraft.toml", "min_speed = 20", "min_speed = 0"),
               "flight/aircraft.toml:", "min_speed"));
    CHECK(says(fault("flight/missions.toml", "[\"scout\"", "[\"scuot\""),
               "flight/missions.toml:", "scout"));
    CHECK(says(fault("flight/missions.toml", "[70, 90, 95]", "[70, 99, 96]"),
               "flight/missions.toml:12:", "must rise"));
    CHECK(says(fault("flight/missions.toml", "], time = 45", "]"),
               "flight/missions.toml:", "needs a time"));
}

TEST_CASE("a snapshot whose indexes or counters are out of range is refused") {
    const std::array<void (*)(World&), 12> tamperings{
        [](World& world) { world.plane().type = 200; },
        [](World& world) { world.pilot.plane = {}; },
        [](World& world) { world.status.level = 0; },
        [](World& world) { world.progress.wave = -1; },
        [](World& world) { world.progress.medal = 4; },
        [](World& world) { world.objects.add(Turret{99}, {}); },
        [](World& world) { world.objects.add(Raider{.enemy = {.kind = 99}}, {}); },
        [](World& world) { world.objects.add(Ward{99}, {}); },
        [](World& world) { world.objects.add(Part{}, {}); },
        [](World& world) { world.boss.hull = world.objects.add(Hull{}, {}); },
        [](World& world) { world.career.choosing = 1; },
        [](World& world) { world.mode = Mode::lesson; }};
    Sortie sortie;
    std::vector<std::uint8_t> bytes;
    for (const auto tamper : tamperings) {
        sortie.game->start({});
        tamper(sortie.world);
        sortie.game->save(bytes);
        CHECK_FALSE(sortie.game->load(bytes));
    }
}
