// Whole runs, the files, and the picture.
#include "sortie.hpp"
#include "support/canvas.hpp"
#include "support/effort.hpp"
#include "support/faults.hpp"

#include <deque>
#include <map>
#include <set>

using namespace halfspace;
using namespace halfspace::flight;

namespace {

// The ticks until a mission is won or the run is over.
template <class Player>
int play_mission(Flight& game, Player player) {
    int ticks = 0;
    for (; ticks < 40'000 && !game.status().over && game.world().progress.debrief != 1; ++ticks) {
        game.tick(player());
    }
    return ticks;
}

std::vector<Color> photograph(const Game& game, const View& view) {
    return Canvas(320, 240).photograph(game, view);
}

} // namespace

TEST_CASE("the autopilot wins all six missions with six buttons, the first within 15,000 ticks") {
    const auto game = std::make_unique<Flight>(Assets{});
    for (int seed = 1; seed <= test::effort(3, 1); ++seed) {
        game->start({.seed = static_cast<std::uint64_t>(seed),
                     .chosen = {static_cast<std::uint8_t>(seed - 1)}});
        unsigned buttons = 0;
        const auto pilot = [&] {
            const Input input = game->autopilot();
            buttons |= input.buttons;
            return input;
        };
        const int missions = test::effort(6, 1);
        for (int level = 1; level <= missions; ++level) {
            CAPTURE(seed, level);
            const int ticks = play_mission(*game, pilot);
            REQUIRE(game->world().progress.medal > 0);
            CHECK(game->status().level == level);
            CHECK((level > 1 || ticks < 15'000));
            CHECK_FALSE(game->outcome().won);
            for (int tick = 0; tick < 300; ++tick) {
                game->tick(pilot());
            }
        }
        CHECK(game->outcome().won == (missions == 6));
        CHECK(game->status().over == (missions == 6));
        CHECK(buttons < 1U << button_count);
    }
}

TEST_CASE("the lesson can be won with full controls, and by a late and clumsy pilot") {
    const auto game = std::make_unique<Flight>(Assets{});
    game->start({.chosen = {0, 1}});
    play_mission(*game, [&] { return game->autopilot(); });
    CHECK(game->world().progress.medal > 0);

    game->start({});
    std::deque<Input> nerves(15);
    Random random{4};
    play_mission(*game, [&] {
        Input input = game->autopilot();
        input.x = static_cast<std::int8_t>(input.x * (4 + random.below(6)) / 10);
        input.y = static_cast<std::int8_t>(input.y * (1 + random.below(4)) / 10);
        nerves.push_back(input);
        nerves.pop_front();
        return nerves.front();
    });
    CHECK(game->world().progress.medal > 0);
}

TEST_CASE("an idle pilot loses every mission and endless defence, sooner on hard than on easy") {
    const auto game = std::make_unique<Flight>(Assets{});
    const auto survives = [&](const Setup& setup) {
        CAPTURE(setup.level, setup.seed);
        game->start(setup);
        const int ticks = play_mission(*game, [] { return Input{}; });
        CHECK(game->status().over);
        CHECK_FALSE(game->outcome().won);
        return ticks;
    };
    for (int level = 1; level <= test::effort(6, 1); ++level) {
        survives({.level = level});
    }
    CHECK(survives({.difficulty = Difficulty::hard, .chosen = {0, 0, 1}}) <
          survives({.difficulty = Difficulty::easy, .chosen = {0, 0, 1}}));
}

TEST_CASE("the share of the forest that is left decides the medal or the loss") {
    // The third mission asks for 76, 84 and 90 hundredths.
    const auto [alive, medal] =
        GENERATE(std::pair{75, 0}, std::pair{77, 1}, std::pair{85, 2}, std::pair{91, 3});
    Sortie sortie;
    World& world = sortie.world;
    sortie.game->start({.level = 3});
    world.progress.wave = 2;
    each_enemy(world, [&](const Arms&, const Body& body) { world.objects.remove(body.self); });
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
        each_enemy(world, [&](const Arms&, const Body& body) { world.objects.remove(body.self); });
        sortie.run(1);
    }
    CHECK(sizes == std::vector{2, 3, 3, 3, 3, 4, 6});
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
    Island island(usual_rules().geography);
    const auto scars = std::make_unique<Scars>();
    const Ground ground{island, *scars};
    for (int seed = 1; seed <= test::effort(40, 2); ++seed) {
        CAPTURE(seed);
        island.become(static_cast<std::uint64_t>(seed));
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
    Sortie sortie(false);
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
    Sortie sortie;
    std::set<Color> skies;
    for (int level = 1; level <= 6; ++level) {
        sortie.game->start({.level = level});
        skies.insert(photograph(*sortie.game, {.hud = false})[300] & 0xf0f0f0);
    }
    CHECK(skies.size() == 6);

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
    const std::array<void (*)(World&), 6> tamperings{
        [](World& world) { world.plane().type = 200; },
        [](World& world) { world.pilot.plane = {}; },
        [](World& world) { world.status.level = 0; },
        [](World& world) { world.progress.wave = -1; },
        [](World& world) { world.progress.medal = 4; },
        [](World& world) { world.objects.add(Turret{99}, {}); }};
    Sortie sortie;
    std::vector<std::uint8_t> bytes;
    for (const auto tamper : tamperings) {
        sortie.game->start({});
        tamper(sortie.world);
        sortie.game->save(bytes);
        CHECK_FALSE(sortie.game->load(bytes));
    }
}
