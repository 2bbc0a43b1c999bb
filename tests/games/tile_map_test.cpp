// A level from a text map, its walls, and the camera that follows.
#include "draw/draw_list.hpp"
#include "game/follow_camera.hpp"
#include "game/tick.hpp"
#include "game/tile_map.hpp"
#include "math/random.hpp"
#include "support/catch.hpp"
#include "support/effort.hpp"
#include "support/faults.hpp"

using namespace halfspace;

namespace {

// Its cells are 10 wide, and its first row is on line 2.
TileMap tiles(const std::string& rows) {
    return {Toml::parse("map = '''\n" + rows + "'''", "level.toml")["map"], 10, "#.@o", "#"};
}

// Two rooms with no door between them, and no wall round them but the map's edge.
constexpr const char* two_rooms = "@...#..\n"
                                  ".##.#.o\n"
                                  "..o.#..\n";

std::optional<Bump> move_among(const TileMap& map, Body& body) {
    advance(body);
    return map.push_back(body);
}

} // namespace

TEST_CASE("a map lies round the origin, with its first row farthest") {
    const TileMap map = tiles(two_rooms);
    CHECK(map.corner() == Vec3{35, 0, 15});
    CHECK(map.only('@') == Vec3{-30, 0, -10});
    CHECK(map.places('o') == std::vector<Vec3>{{30, 0, 0}, {-10, 0, 10}});
    CHECK(map.at({-26, 9, -14}) == '@');
    CHECK(map.is_wall({10, 0, 0}));
    CHECK_FALSE(map.is_wall({34.9F, 0, 0}));
    CHECK(map.is_wall({35.1F, 0, 0}));
}

TEST_CASE("a map's faults name their lines") {
    CHECK(fault_of([] { return tiles("@.\n.@\n").only('@'); }) ==
          "level.toml:3: the map may have at most 1 of '@'");
    CHECK(fault_of([] { return tiles("..\n").only('@'); }) ==
          "level.toml:2: the map needs at least 1 of '@'");
    CHECK(fault_of([] { return tiles("..\n.x\n"); }).starts_with("level.toml:3: cell 2 is 'x'"));
    CHECK(fault_of([] { return tiles(std::string(129, '.')); }) ==
          "level.toml:2: a map has at most 128 rows and columns");
}

TEST_CASE("a body slides along a wall of many cells, and loses only its speed into it") {
    const TileMap map = tiles("##########\n..........\n..........\n");
    const Shape shape = GENERATE(sphere(3), box({6, 6, 6}), sphere(0));
    Body body{.position = {-45, 7, 0}, .velocity = {60, 0, -120}, .shape = shape};
    std::optional<Bump> first;
    for (int tick = 0; tick < 80; ++tick) {
        const std::optional<Bump> bump = move_among(map, body);
        first = first ? first : bump;
        body.velocity.z = -120;
    }
    CHECK(first.value_or(Bump{}).normal == Vec3{0, 0, 1});
    CHECK(first.value_or(Bump{}).speed == 120);
    CHECK(body.velocity.x == 60);
    CHECK(std::abs(body.position.x - 35) < 0.01F);
    CHECK(body.position.y == 7);
    CHECK(std::abs(body.position.z - (-5 + shape.radius + shape.half.z)) < 0.35F);
}

TEST_CASE("nothing leaves its room, at any speed or size") {
    const TileMap map = tiles(GENERATE(true, false) ? two_rooms : "@..#...\n..#....\n.#.....\n");
    const Shape shape = GENERATE(sphere(0), sphere(2), sphere(4.9F), sphere(14), box({8, 1, 3}));
    Body body{.position = map.only('@'), .shape = shape};
    Random random;
    int bumps = 0;
    for (int tick = 0; tick < test::effort(2000, 200); ++tick) {
        body.velocity = flattened(random.in_sphere(), skyward) * (tick % 3 == 0 ? 1e5F : 400);
        bumps += int{move_among(map, body).has_value()};
        REQUIRE(map.route(body.position, map.only('@')).has_value());
    }
    CHECK(bumps > 50);
}

TEST_CASE("walls stop the kinds of object that have a bump, and no others") {
    struct Ball {
        int bumps = 0;
    };
    struct Spirit {};
    struct Logic {
        static void bump(Ball& ball, Body& body, Bump bump) {
            ++ball.bumps;
            body.velocity += bump.normal * bump.speed;
        }
    } logic;
    const TileMap map = tiles("....#....\n");
    Objects<4, Ball, Spirit> objects;
    const Handle solid = objects.add(Ball{}, ball({-20, 0, 0}, 2, Team::neutral, {60, 0, 0}));
    const Handle spirit = objects.add(Spirit{}, ball({-20, 0, 0}, 2, Team::neutral, {60, 0, 0}));
    for (int tick = 0; tick < 30; ++tick) {
        objects.tick(logic);
        map.push_back(objects, logic);
    }
    CHECK(objects.get<Ball>(solid)->bumps == 1);
    CHECK(objects.body(solid)->velocity == Vec3{-60, 0, 0});
    CHECK(objects.body(spirit)->position.x > 9);
}

TEST_CASE("a route is the shortest, and a body that follows it arrives") {
    const TileMap map = tiles("@#...\n"
                              ".#.#.\n"
                              ".#.#.\n"
                              "...#o\n");
    const Vec3 goal = map.only('o') + Vec3{1, 0, -1};
    CHECK(map.route(map.only('@'), goal).value_or(Route{}).cells == 13);
    Body body = ball(map.only('@'), 4);
    for (int tick = 0; tick < 140; ++tick) {
        body.velocity = map.route(body.position, goal).value_or(Route{}).way * 60;
        move_among(map, body);
    }
    CHECK(length(body.position - goal) < 1.5F);

    CHECK_FALSE(tiles(two_rooms).route({-30, 0, -10}, {30, 0, 0}).has_value());
    CHECK_FALSE(map.route({1e9F, 0, 0}, goal).has_value());
}

TEST_CASE("of the largest map, the cells in view are visited once and few others") {
    std::string rows;
    for (int row = 0; row < TileMap::max_side; ++row) {
        rows += std::string(TileMap::max_side, '.') + "\n";
    }
    const TileMap map = tiles(rows);
    CHECK(map.route({-635, 0, -635}, {635, 0, 635}).value_or(Route{}).cells == 254);

    DrawList list{Assets{}};
    list.begin(320, 240);
    list.look({.focus = {200, 0, -90}, .attitude = {180, -55}, .field_of_view = 30});
    std::vector<Vec3> visited;
    map.each_in_view(list, 10, [&](char, Vec3 middle) { visited.push_back(middle); });
    int on_screen = 0;
    for (const Vec3 middle : map.places('.')) {
        const Vec2 dot = list.project(middle).value_or(Vec2{-1, -1});
        if (dot.x >= 0 && dot.x <= 320 && dot.y >= 0 && dot.y <= 240) {
            ++on_screen;
            REQUIRE(std::count(visited.begin(), visited.end(), middle) == 1);
        }
    }
    CHECK(on_screen > 100);
    CHECK(static_cast<int>(visited.size()) < 2 * on_screen);
}

TEST_CASE("a camera leads, lags, has slack, and keeps to its range") {
    const auto after = [](int ticks, const Following& how) {
        const Body body = ball({100, 40, 0}, 1, Team::player, {50, 0, 0});
        FollowCamera camera{{0, 40, 0}};
        for (int tick = 0; tick < ticks; ++tick) {
            camera.follow(&body, how);
            camera.follow(nullptr, how);
        }
        return camera.focus;
    };
    CHECK(length(after(1, {.lead = 1, .lag = 0}) - Vec3{150, 40, 0}) < 0.01F);
    CHECK(std::abs(after(60, {.lead = 0, .lag = 1}).x - 63) < 0.5F);
    CHECK(std::abs(after(600, {.lead = 0, .slack = 30}).x - 70) < 0.01F);
    CHECK(length(after(600, {.range = {80, -5, 80}}) - Vec3{80, 0, 0}) < 0.01F);
}
