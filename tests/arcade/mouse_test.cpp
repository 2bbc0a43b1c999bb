// The menus by mouse alone. tests/hosts/sdl/mouse_test.cpp checks in a window that it lands right.
#include "arcade/video/fit.hpp"
#include "player.hpp"
#include "support/catch.hpp"

using namespace halfspace;
using namespace halfspace::test;

namespace {

// Columns of a picture of 320x240: in the menus at its side, and on the parts of a card's row.
constexpr int side_menu = 250;
constexpr int row_label = 90;
constexpr int less_arrow = 224;
constexpr int more_arrow = 297;

class Clicker : public Player {
public:
    using Player::Player;

    // The player sees a frame, and then acts for one tick.
    void act(Mouse deed) {
        draw();
        deed.at = deed.at ? deed.at : hands.mouse.at;
        hands.mouse = deed;
        wait(1);
        hands.mouse = {.at = deed.at};
    }

    void move_to(int x, int y) {
        act({.at = Vec2{to_float(x) + 0.5F, to_float(y) + 0.5F}, .moved = true});
    }

    void click() { act({.click = true}); }
    void right_click() { act({.back = true}); }
    [[nodiscard]] bool at(const std::string& part) const {
        return place().find(part) != std::string::npos;
    }

    // Goes down a column until the row is chosen because the mouse is on it, and returns the y.
    int hover(const std::string& row, int x = row_label) {
        bool was_elsewhere = false;
        for (int step = 0; step < 480; step += 4) {
            move_to(x, step % 240);
            if (was_elsewhere && at(": " + row)) {
                return step % 240;
            }
            was_elsewhere = !at(": " + row);
        }
        throw std::runtime_error("the mouse finds no row " + row + " near " + place());
    }

    void click_on(const std::string& row, int x = row_label) {
        hover(row, x);
        click();
    }
};

} // namespace

TEST_CASE("a place in a window is found in the picture, whatever the scale, bars and density") {
    CHECK(to_picture(fit_window({1280, 720}), {101, 51}) == Vec2{50.5F, 25.5F});
    CHECK(to_picture(fit_window({4096, 2160}), {2, 2160}) == Vec2{0, 360});
    CHECK(to_picture(fit_window({360, 1920}), {180, 239}) == Vec2{180, -1});
    CHECK(to_picture(fit_window({1000, 500}, 240, Scaling::fit), {250, 125}) == Vec2{120, 60});
    // Windows of 1280x720 and 720x1280 points, at 200% and 150%.
    CHECK(to_picture(fit_window({2560, 1440}), {1280, 180}, {2, 2}) == Vec2{640, 90});
    CHECK(to_picture(fit_window({1080, 1920}), {360, 640}, {1.5F, 1.5F}) == Vec2{180, 320});
}

TEST_CASE_METHOD(Clicker, "a click works the row under it, and a right click goes back") {
    hover("OPTIONS", side_menu);
    click();
    click_on("SOUND");
    CHECK(at("SOUND: "));
    right_click();
    CHECK(at("OPTIONS: "));
    move_to(5, 5);
    const std::string before = place();
    click();
    CHECK(place() == before);
    right_click();
    CHECK(place() == "TOY: OPTIONS");
}

TEST_CASE_METHOD(Clicker, "the keys take over from a mouse that lies still") {
    hover("HIGH SCORES", side_menu);
    tap("down");
    act({});
    CHECK(place() == "TOY: HALFSPACE CUP");
    // A finger does not hover: it lands and chooses at once.
    click();
    CHECK(at("HIGH SCORES: "));
}

TEST_CASE_METHOD(Clicker, "a second click before the next frame does not land on the new page") {
    click_on("OPTIONS", side_menu);
    hands.mouse.click = true;
    wait(1);
    CHECK(place() == "OPTIONS: GAME");
}

TEST_CASE_METHOD(Clicker, "arrows and the wheel change a value, and the arrows hold still") {
    choose({"OPTIONS", "PICTURE"});
    const int y = hover("OVERLAY");
    move_to(less_arrow, y);
    for (const Overlay overlay : {Overlay::overdraw, Overlay::wireframe, Overlay::times}) {
        click();
        CHECK(app->settings().overlay == overlay);
    }
    move_to(more_arrow, y);
    click();
    CHECK(app->settings().overlay == Overlay::wireframe);

    hover("RESOLUTION");
    act({.wheel = 1});
    CHECK(app->settings().resolution == 480);
    act({.wheel = -1});
    act({.wheel = -1});
    CHECK(app->settings().resolution == 240);
}

TEST_CASE_METHOD(Clicker, "a long list holds still under the mouse, and the wheel scrolls it") {
    choose({"OPTIONS", "CONTROLS", "KEYBOARD"});
    hover("screenshot");
    for (int tick = 0; tick < 5; ++tick) {
        act({});
    }
    CHECK(at(": screenshot"));
    act({.wheel = -1});
    act({});
    CHECK(at(": overlay"));
    for (int notch = 0; notch < 30; ++notch) {
        act({.wheel = -1});
    }
    click_on("RESET TO DEFAULTS");
    CHECK(app->message() == "BUTTONS RESET");
}

TEST_CASE_METHOD(Clicker, "a click on a game's name chooses it, and passing over it does not") {
    move_to(185, 208);
    CHECK(place() == "TOY: PLAY");
    click();
    CHECK(place() == "TOP: PLAY");
    move_to(135, 208);
    click();
    CHECK(place() == "TOY: PLAY");
    wait(21 * 60);
    REQUIRE(place() == "TOY: DEMO");
    move_to(5, 5);
    CHECK(place() == "TOY: PLAY");
}

TEST_CASE_METHOD(Clicker, "the cursor shows in the menus, but not in play or when it lies still") {
    CHECK_FALSE(app->wants_cursor());
    hover("PLAY", side_menu);
    CHECK(app->wants_cursor());
    wait(3 * 60);
    CHECK_FALSE(app->wants_cursor());
    click();
    CHECK(app->wants_cursor());
    click_on("START");
    move_to(5, 5);
    right_click();
    CHECK(place() == "PLAYING TOY");
    CHECK_FALSE(app->wants_cursor());
}

TEST_CASE("the click that resumes a run does not steer, and the next one does") {
    GameInfo steered = toys()[0];
    steered.controls.mouse_steers = true;
    Clicker player({&steered, 1});
    player.choose({"PLAY", "START"});
    player.tap("start");
    player.hover("RESUME", side_menu);
    for (const float expected : {0.0F, -10.0F}) {
        player.hands.mouse_left = true;
        player.click();
        player.wait(9);
        player.hands.mouse_left = false;
        player.wait(1);
        CHECK(player.place() == "PLAYING TOY");
        CHECK(player.look().world.position.x == expected);
    }
}

TEST_CASE_METHOD(Clicker, "a run is rewound for as long as the button is held") {
    choose({"PLAY", "START"});
    wait(200);
    tap("start");
    hover("HOLD TO REWIND", side_menu);
    hands.mouse_left = true;
    click();
    wait(20);
    hands.mouse_left = false;
    const int reached = look().world.ticks;
    CHECK(reached <= 180);
    wait(20);
    CHECK(look().world.ticks == reached);
}

TEST_CASE_METHOD(Clicker, "initials are entered by mouse, and their replay is wound by its bar") {
    choose({"PLAY", "START"});
    finish(7);
    REQUIRE(place() == "GAME OVER: INITIAL 1 OF AAA");
    move_to(160, 120);
    click();
    click();
    click();
    move_to(160, 165);
    click();
    move_to(198, 140);
    act({.wheel = 1});
    CHECK(place() == "GAME OVER: INITIAL 3 OF ACB");
    click_text("DONE");
    REQUIRE(saved().size() == 1);
    CHECK(saved()[0].initials == "ACB");

    click_on("WATCH REPLAY");
    move_to(5, 5);
    click();
    CHECK(at("PAUSED"));
    move_to(86, 213);
    hands.mouse_left = true;
    click();
    CHECK(look().world.ticks == Approx(Toy::length / 4).margin(4));
    move_to(234, 20);
    CHECK(look().world.ticks == Approx(Toy::length * 3 / 4).margin(4));
    hands.mouse_left = false;
    act({.wheel = 1});
    click();
    CHECK(at("200%"));
    click_text("MENU");
    click_on("SAVE REPLAY");
    CHECK(downloads.size() == 1);
    right_click();
    right_click();
    CHECK(at("GAME OVER: "));
}
