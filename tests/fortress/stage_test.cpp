// The stage that ships: how it plays and how it looks.
#include "fortress/spawn.hpp"
#include "range.hpp"
#include "support/canvas.hpp"
#include "support/catch.hpp"

using namespace halfspace;
using namespace halfspace::fortress;

namespace {

// The error from loading the game with one change to one of its files.
std::string error_after(const std::string& path, const std::string& from, const std::string& to) {
    Assets assets = range_assets({{2, "..F.."}});
    std::string text = assets.text(path);
    assets.set(path, text.replace(text.find(from), from.size(), to));
    try {
        const Fortress game(assets);
    } catch (const std::runtime_error& error) {
        return error.what();
    }
    return "no error";
}

void show(Canvas& canvas, const Fortress& game, const View& view = {}) {
    game.render(canvas.list, view);
    canvas.paint();
}

// The middle of the pixels of one colour within some rows and columns.
Vec2 middle_of(const Canvas& canvas, Color color, raster::Rect area) {
    Vec2 sum;
    int count = 0;
    for (int y = area.y; y < area.y + area.height; ++y) {
        for (int x = area.x; x < area.x + area.width; ++x) {
            if (canvas.at(x, y) == color) {
                sum = sum + Vec2{to_float(x), to_float(y)};
                ++count;
            }
        }
    }
    REQUIRE(count > 0);
    return sum * (1 / to_float(count));
}

} // namespace

TEST_CASE("the autopilot clears the stage with the d-pad and fire, and loses no ship") {
    Fortress game({});
    for (std::uint64_t seed = 1; seed <= 20; ++seed) {
        game.start({seed});
        int fullest = 0;
        bool used_stick = false;
        for (int tick = 0; tick < 4300 && game.status().level == 1; ++tick) {
            const Input input = game.autopilot();
            used_stick = used_stick || input.x != 0 || input.y != 0;
            game.tick(input);
            int objects = 0;
            game.world().objects.each([&](const auto&, const Body&) { ++objects; });
            fullest = std::max(fullest, objects);
        }
        INFO("seed " << seed);
        CHECK(game.status().level == 2);
        CHECK(game.status().deaths == 0);
        CHECK(game.status().score > 10000);
        CHECK_FALSE(used_stick);
        CHECK(fullest < 80);
    }
}

TEST_CASE("the stage can be cleared at top speed") {
    Fortress game({});
    game.start({.level = 6});
    for (int tick = 0; tick < 2600 && !game.status().over; ++tick) {
        game.tick(game.autopilot());
    }
    CHECK(game.status().level == 7);
}

TEST_CASE("the first twenty seconds teach every control, and spare a ship that does nothing") {
    Fortress game({});
    std::string hints;
    for (int row = 0; row < 20 * 4; ++row) {
        hints += game.data().stage.row(row).hint;
    }
    for (const char* word : {"{up}", "{down}", "{left}", "{right}", "{fire}", "FUEL", "WALL"}) {
        CHECK(hints.find(word) != std::string::npos);
    }
    Canvas keys(320, 240);
    Canvas pad(320, 240);
    show(keys, game);
    show(pad, game, {.buttons = {{"N", "S", "W", "E", "A", "B"}}});
    CHECK((keys.pixels != pad.pixels));
    for (int tick = 0; tick < 19 * 60; ++tick) {
        game.tick({});
    }
    CHECK(game.status().deaths == 0);
}

TEST_CASE("objects are made and removed out of sight, on any usual screen") {
    const Fortress game({});
    const Scene scene({}, game.data());
    for (const auto& [width, height] : {std::pair{240, 480}, {240, 240}, {640, 360}, {1280, 360}}) {
        Canvas canvas(width, height);
        canvas.list.look(scene.camera(0, canvas.list.aspect()));
        const auto sees_row = [&](int row) {
            const Vec3 centre = cell_position(rail_column, row);
            return canvas.list.sees(centre - Vec3{25, 0, 10}, centre + Vec3{25, 28, 10});
        };
        INFO(width << "x" << height);
        CHECK(sees_row(12));
        CHECK_FALSE(sees_row(rows_ahead));
        CHECK_FALSE(sees_row(-rows_behind - 1));
    }
}

TEST_CASE_METHOD(Range, "the view is yaw 45 and pitch 30") {
    const Camera camera = Scene({}, game.data()).camera(0, 1);
    CHECK(camera.attitude.yaw == 45);
    CHECK(camera.attitude.pitch == -30);
    CHECK(camera.field_of_view == 0);
}

TEST_CASE_METHOD(Range, "climbing lifts the ship and the altimeter, and leaves the shadow behind") {
    Canvas canvas(640, 360);
    constexpr raster::Rect near_ship{130, 130, 70, 190};
    constexpr raster::Rect on_floor{130, 276, 70, 30};
    constexpr raster::Rect altimeter{0, 230, 40, 130};
    const auto at_height = [&](float height) {
        body.position.y = height;
        show(canvas, game);
        return std::array{middle_of(canvas, white, near_ship),
                          middle_of(canvas, Light{}.shadow, on_floor),
                          middle_of(canvas, white, altimeter)};
    };
    const auto low = at_height(20);
    const auto high = at_height(40);
    // 20 cos 30 units, at 360 pixels to 108; and half of the altimeter's 116 dots.
    CHECK(low[0].y - high[0].y == Approx(57.7).margin(1));
    CHECK(low[1] == high[1]);
    CHECK(low[2].y - high[2].y == Approx(58).margin(1));
}

TEST_CASE_METHOD(Range, "the fuel gauge shows what is left") {
    Canvas canvas(320, 240);
    const Color green = game.data().palette.color("green 3");
    show(canvas, game);
    const int full = canvas.count(green);
    ship.fuel /= 2;
    show(canvas, game);
    CHECK(full > 0);
    CHECK(canvas.count(green) == full / 2);
}

TEST_CASE_METHOD(Range, "the ship has from 80 to 250 triangles") {
    CHECK(game.data().models["ship"].face_count() >= 80);
    CHECK(game.data().models["ship"].face_count() <= 250);
}

TEST_CASE("a snapshot of a world that could not be run is refused") {
    Range range({{5, "..F.."}});
    SECTION("no ship") {
        range.world.player = {};
    }
    SECTION("a score about to overflow") {
        range.world.status.score = 2147483647;
    }
    SECTION("an unknown target") {
        range.world.objects.get<Target>(range.find<Target>().self)->type = 99;
    }
    SECTION("a ship far beyond the rows that have been made") {
        range.body.position.z = 1e9F;
    }
    std::vector<std::uint8_t> bytes;
    range.game.save(bytes);
    CHECK_FALSE(Fortress({}).load(bytes));
}

TEST_CASE("mistakes in the map name their line") {
    const std::string path = "fortress/stage.toml";
    const std::string row = "..#####..... ....F.......";
    const std::string place = "fortress/stage.toml:21: ";
    const std::string form = "a row is 12 floors, a space and 12 things";
    CHECK(error_after(path, row, "..#####..... ....Z.......") ==
          place + "'Z' is not in [things]; " + form);
    CHECK(error_after(path, row, "..#####.... ....F.......") ==
          place + "' ' is not in [floors]; " + form);
    CHECK(error_after(path, row, row + ".") == place + form);
    CHECK(error_after(path, row, "..#####..... F...........") ==
          place + "a target must be in the lanes, columns 3 to 7");
    CHECK(error_after(path, row, "..##.##..... ............") ==
          place + "the lanes, columns 3 to 7, need a floor and cannot hold scenery");
}

TEST_CASE("the rules file is what the game obeys") {
    Assets assets;
    std::string text = assets.text("fortress/rules.toml");
    assets.set("fortress/rules.toml", text.replace(text.find("lives = 3"), 9, "lives = 5"));
    CHECK(Fortress(assets).status().lives == 5);
    CHECK(error_after("fortress/rules.toml", "lives = 3", "lives = 0").find("ship.lives") !=
          std::string::npos);
}
