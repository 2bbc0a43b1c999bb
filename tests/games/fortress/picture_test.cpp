#include "range.hpp"
#include "support/canvas.hpp"
#include "support/catch.hpp"
#include "support/effort.hpp"

using namespace halfspace;
using namespace halfspace::fortress;

namespace {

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

int differences(const Canvas& one, const Canvas& other) {
    int count = 0;
    for (int y = 0; y < one.list.height(); ++y) {
        for (int x = 0; x < one.list.width(); ++x) {
            count += one.at(x, y) == other.at(x, y) ? 0 : 1;
        }
    }
    return count;
}

} // namespace

TEST_CASE("objects are made and removed out of sight, on any usual screen") {
    Range range;
    for (const auto& [width, height] : {std::pair{240, 480}, {240, 240}, {640, 360}, {1280, 360}}) {
        Canvas canvas(width, height);
        range.game.render(canvas.list, {});
        const auto sees_row = [&](int row) {
            return canvas.list.sees(row_position(row) - Vec3{25, 0, 10},
                                    row_position(row) + Vec3{25, 28, 10});
        };
        INFO(width << "x" << height);
        CHECK(sees_row(12));
        CHECK_FALSE(sees_row(rows_ahead));
        CHECK_FALSE(sees_row(-rows_behind - 1));
    }
}

TEST_CASE_METHOD(Range, "the usual view is orthographic, at yaw 45 and pitch 30") {
    Canvas canvas(320, 240);
    game.render(canvas.list, {});
    const Attitude attitude = attitude_towards(canvas.list.facing().forward);
    CHECK(attitude.yaw == Approx(45));
    CHECK(attitude.pitch == Approx(-30));
    CHECK(canvas.list.relative_depth({0, 0, 200}) == Approx(1));
}

TEST_CASE_METHOD(Range, "in every camera left is left and climbing is up, and changes are smooth") {
    const std::size_t camera = GENERATE(0U, 1U, 2U);
    Canvas canvas(640, 360);
    const Vec3 ahead = body.position + Vec3{0, 0, 60};
    const auto place = [&](Vec3 point) { return canvas.list.project(point).value_or(Vec2{}); };
    Vec2 before;
    for (int step = 0; step <= 40; ++step) {
        canvas.list.begin(640, 360);
        game.render(canvas.list, {.camera = (camera + 1) % 3,
                                  .previous_camera = camera,
                                  .camera_blend = to_float(step) / 40});
        const Vec2 now = place(ahead);
        CHECK(place(ahead + Vec3{5, 0, 0}).x < now.x - 4);
        CHECK(place(ahead + Vec3{0, 5, 0}).y < now.y - 4);
        CHECK((step == 0 || length({now.x - before.x, now.y - before.y, 0}) < 12));
        before = now;
    }
}

TEST_CASE("a wall that has been passed lets the ship show through") {
    const View view{.camera = GENERATE(0U, 1U), .hud = false};
    const auto ship_pixels = [&](const Lanes& placed) {
        Range range(placed);
        range.body.position = {0, 10, 100};
        Canvas canvas(640, 360);
        show(canvas, range.game, view);
        return canvas.count(white);
    };
    const int in_the_open = ship_pixels({});
    CHECK(in_the_open > 100);
    CHECK(ship_pixels({{8, "..W.."}}) > in_the_open * 3 / 4);
}

TEST_CASE_METHOD(Range, "climbing lifts the ship and the altimeter, and leaves the shadow behind") {
    Canvas canvas(640, 360);
    constexpr raster::Rect near_ship{110, 110, 80, 190};
    constexpr raster::Rect on_floor{110, 282, 70, 30};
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
    // 20 cos 30 units, at 360 pixels to 98; and half of the altimeter's 116 dots.
    CHECK(low[0].y - high[0].y == Approx(63.6).margin(1));
    CHECK(low[1] == high[1]);
    CHECK(low[2].y - high[2].y == Approx(58).margin(1));
}

TEST_CASE_METHOD(Range, "the fuel gauge shows what is left") {
    Canvas canvas(320, 240);
    const Color green = game.art.palette.color("green 3");
    show(canvas, game);
    const int full = canvas.count(green);
    ship.fuel /= 2;
    show(canvas, game);
    CHECK(full > 0);
    CHECK(canvas.count(green) == full / 2);
}

TEST_CASE_METHOD(Range, "the ship has from 80 to 250 triangles") {
    CHECK(game.art.models["ship"].face_count() >= 80);
    CHECK(game.art.models["ship"].face_count() <= 250);
}

TEST_CASE("the altimeter shows the gap of the next wall") {
    Range range({{12, "..W.."}});
    Canvas canvas(640, 360);
    range.body.position.x = 15;
    show(canvas, range.game);
    // The gap is from 13 to 29, on a gauge from 3 at row 349 to 43 at row 229.
    const Color green = range.game.art.palette.color("green 3");
    CHECK(middle_of(canvas, green, {0, 225, 25, 130}).y == Approx(349 - 3 * 18).margin(4));
}

TEST_CASE_METHOD(Range, "the view's options change the picture") {
    const auto picture = [&](const View& view) {
        Canvas canvas(320, 240);
        show(canvas, game, view);
        return canvas.pixels;
    };
    const auto plain = picture({});
    CHECK((picture({.hud = false}) != plain));
    CHECK((picture({.ghost = Marker{{0, 23, 40}, {}, true}}) != plain));
    CHECK((picture({.ghost = Marker{{0, 23, -20}, {}, true}}) != plain));
    CHECK((picture({.ghost = Marker{{0, 23, 40}, {}, false}}) == plain));
    CHECK((picture({.reduce_shake = true}) == plain));
    ship.fuel = 1;
    wait_until([&] { return ship.wrecked > 0; });
    CHECK((picture({.reduce_shake = true}) != picture({})));
    CHECK((picture({.reduce_flashing = true}) != picture({})));
}

TEST_CASE("hints name the device's buttons, and can be turned off") {
    Range range({{10, "..a.."}});
    range.hold(200);
    const auto picture = [&](const View& view) {
        Canvas canvas(320, 240);
        show(canvas, range.game, view);
        return canvas.pixels;
    };
    const ButtonNames pad{{"N", "S", "W", "E", "A", "B"}};
    CHECK((picture({.buttons = pad}) != picture({})));
    CHECK((picture({.buttons = pad, .hints = false}) == picture({.hints = false})));
}

TEST_CASE("a small picture, which takes short cuts, has no holes in any stage") {
    Fortress game{Assets{}};
    game.start({});
    Canvas narrow(240, 240);
    Canvas wide(428, 240);
    for (int tick = 0; tick < 80000 && game.status().level < 7; ++tick) {
        game.tick(game.autopilot());
        if (tick % test::effort(97, 4999) == 0) {
            CAPTURE(tick);
            Canvas& canvas = tick % 2 == 0 ? narrow : wide;
            show(canvas, game);
            REQUIRE(canvas.count(Canvas::blank) == 0);
        }
    }
    CHECK(game.status().level == 7);
}

TEST_CASE("each stage has a sky of its own, and one turns into the next without a jump") {
    Range range;
    Canvas canvas(160, 90);
    // The mean colour along the top of the picture, in which there is only sky.
    const auto sky_at = [&](float z) {
        range.body.position.z = z;
        show(canvas, range.game, {.camera = 1, .hud = false});
        Vec3 sum;
        for (std::size_t i = 0; i < 160 * 12; ++i) {
            const Color color = canvas.pixels[i];
            sum += Vec3{to_float(color >> 16U & 255U), to_float(color >> 8U & 255U),
                        to_float(color & 255U)};
        }
        return sum / (160 * 12);
    };
    const std::array skies{sky_at(3000), sky_at(4200), sky_at(5100)};
    CHECK(length(skies[0] - skies[1]) > 20);
    CHECK(length(skies[1] - skies[2]) > 20);
    CHECK(length(skies[2] - skies[0]) > 20);
    Vec3 last = sky_at(3740);
    for (int z = 3741; z < 4020; ++z) {
        const Vec3 now = sky_at(to_float(z));
        CAPTURE(z);
        CHECK(length(now - last) < 8);
        last = now;
    }
}

TEST_CASE_METHOD(Range, "a line across the way shows where the best run ended") {
    Canvas canvas(320, 240);
    const auto gold = [&](float z) {
        show(canvas, game, {.ghost_end = Marker{{0, 23, z}}});
        return canvas.count(game.art.hues.fire[4]);
    };
    CHECK(gold(60) > gold(2000) + 150);
}

TEST_CASE("in space a bolt has a mark below it, and a white heart when it is level with the ship") {
    Range range({}, {.stage = 2});
    const Handle bolt = range.world.objects.add(
        Bolt{}, ball(range.body.position + Vec3{0, 0, 60}, 1.4F, Team::enemy, {0, 0, -40}));
    Canvas canvas(640, 360);
    const auto pixels_at = [&](float height, Color color) {
        range.world.objects.body(bolt)->position.y = height;
        show(canvas, range.game, {.hud = false});
        return canvas.count(color);
    };
    const Color stalk = range.game.art.hues.fire[1];
    CHECK(pixels_at(36, stalk) > pixels_at(10, stalk) + 40);
    CHECK(pixels_at(23, white) > pixels_at(36, white) + 10);
}

TEST_CASE("from behind the ship, a fortress's name leaves the far end of the way in view") {
    Range range;
    range.hold(10);
    DrawList list{Assets{}};
    list.begin(426, 240);
    const std::size_t camera = GENERATE(1U, 2U);
    range.game.render(list, {.camera = camera, .previous_camera = camera});
    CHECK(list.text_boxes().size() > 2);
    CHECK(list.is_free({160, 50, 106, 80}));
}

TEST_CASE("a boss's gauge does not cover the ship in the chase camera") {
    Range range(Assets{}, {.stage = 5});
    range.hold(200);
    DrawList list{Assets{}};
    list.begin(320, 240);
    range.game.render(list, {.camera = 1, .previous_camera = 1});
    REQUIRE(range.world.fight.age > 0);
    CHECK(list.is_free({100, 150, 120, 50}));
}

TEST_CASE("a target that has been passed does not fill the chase camera's picture") {
    Range range({{5, "..F.."}});
    Canvas canvas(320, 240);
    Body& tank = *range.world.objects.body(range.all("tank").at(0).self);
    tank.position.z += 1000;
    Canvas without(320, 240);
    show(without, range.game, {.camera = 1, .previous_camera = 1, .hud = false});
    const auto pixels_at = [&](float ahead) {
        tank.position = range.body.position + Vec3{9, 8, ahead};
        show(canvas, range.game, {.camera = 1, .previous_camera = 1, .hud = false});
        return differences(canvas, without);
    };
    CHECK(pixels_at(10) > 100);
    CHECK(pixels_at(-18) == 0);
}

TEST_CASE("a satellite passes under the Leviathan, not through it") {
    Range range(Assets{}, {.level = 3, .stage = 5});
    range.ship.shield = 1000;
    range.wait_until([&] { return range.world.fight.age > 0 && !range.all("satellite").empty(); });
    Vec3 hull;
    range.world.objects.each(
        [&](const Part& part, const Body& body) { hull = part.index == 0 ? body.position : hull; });
    Body& satellite = *range.world.objects.body(range.all("satellite").at(0).self);
    range.ship.shield = 0;
    range.body.position.y = 4;
    satellite.position.z += 1000;
    Canvas without(640, 360);
    show(without, range.game, {.camera = 2, .previous_camera = 2, .hud = false});
    Canvas canvas(640, 360);
    const auto pixels_at = [&](Vec3 place) {
        satellite.position = place;
        show(canvas, range.game, {.camera = 2, .previous_camera = 2, .hud = false});
        return differences(canvas, without);
    };
    // From low astern, as much of it shows as if it flew below the keel.
    const int below = pixels_at(hull - Vec3{0, 22, 0});
    REQUIRE(below > 200);
    CHECK(pixels_at(hull) > below * 2 / 3);
}

TEST_CASE("no text lies in the corner where walls come in") {
    Range range;
    range.hold(200);
    DrawList list{Assets{}};
    list.begin(320, 240);
    range.game.render(list, {});
    CHECK(list.text_boxes().size() > 2);
    CHECK(list.is_free({160, 0, 160, 100}));
}

TEST_CASE("the scenery of open space lies below the way, or well to the side of it") {
    const Assets assets;
    const ModelSet models = load_models(assets, "fortress/scenery.toml", load_palette(assets));
    for (const char* name : {"rock", "boulder", "rubble", "deep_rock", "hulk", "berg"}) {
        CAPTURE(name);
        CHECK(Mesh(models[name], load_palette(assets)).bounds().high.y < -10);
    }
}

TEST_CASE("no text of the campaign is cut off or lies on other text") {
    Fortress game({});
    game.start({});
    DrawList list{Assets{}};
    View view;
    constexpr std::array widths{240, 320, 426, 540};
    int faults = 0;
    for (std::size_t tick = 1, frame = 0; game.status().level < 7 && !game.status().over; ++tick) {
        game.tick(game.autopilot({.for_score = true}));
        if (tick % static_cast<std::size_t>(test::effort(31, 1999)) != 0) {
            continue;
        }
        view.camera = ++frame % 3;
        view.buttons.names.fill(frame % 5 < 2 ? "RIGHT SHOULDER" : "B");
        list.begin(widths.at(frame % widths.size()), 240);
        game.render(list, view);
        const auto boxes = list.text_boxes();
        for (const raster::Rect& a : boxes) {
            const auto meets = [&](const raster::Rect& b) { return overlap(a, b); };
            if ((a.x < 0 || a.x + a.width > list.width() ||
                 std::count_if(boxes.begin(), boxes.end(), meets) > 1) &&
                ++faults < 5) {
                FAIL_CHECK("tick " << tick << ", " << list.width() << " wide, at " << a.x << ", "
                                   << a.y);
            }
        }
    }
    CHECK(game.status().level == 7);
}
