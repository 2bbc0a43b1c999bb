// Each option has its effect, and still has it after a restart.
#include "arcade/video/fit.hpp"
#include "arcade/video/screen.hpp"
#include "player.hpp"
#include "support/catch.hpp"

using namespace halfspace;
using namespace halfspace::test;

namespace {

struct Tinkerer : Player {
    // Changes an option, and restarts without any warning to the arcade.
    void set(const std::string& section, const std::string& row, const char* way = "right",
             int steps = 1) {
        choose({"OPTIONS", section});
        find(row);
        for (int step = 0; step < steps; ++step) {
            tap(way);
        }
        switch_on();
    }

    void start() { choose({"PLAY", "START"}); }

    int loudest() {
        std::vector<std::int16_t> samples(48000);
        wait(1);
        app->mix(samples);
        app->mix(samples);
        return *std::max_element(samples.begin(), samples.end());
    }
};

int count(const Image& picture, Color color) {
    return static_cast<int>(std::count(picture.pixels().begin(), picture.pixels().end(), color));
}

} // namespace

TEST_CASE_METHOD(Tinkerer, "game speed slows the run, drops no press, and marks it") {
    set("GAME", "GAME SPEED", "left", 10);
    start();
    tap("a");
    wait(99);
    CHECK(look().world.ticks == 50);
    app->close();
    CHECK(saved({.game = "toy", .assisted = true}).at(0).points == 1);
}

TEST_CASE_METHOD(Tinkerer, "the game is told of hints, flashing and shake") {
    for (const char* row : {"HINTS", "REDUCE FLASHING", "REDUCE SHAKE"}) {
        set("GAME", row);
    }
    start();
    const View view = look().view;
    CHECK((!view.hints && view.reduce_flashing && view.reduce_shake));
}

TEST_CASE_METHOD(Tinkerer, "a stick at rest does not drift, and the dead zone can be changed") {
    const bool narrowed = GENERATE(false, true);
    set("CONTROLS", "DEAD ZONE", "left", narrowed ? 3 : 0);
    hands.stick_x = hands.stick_y = Devices::stick_reach / 5;
    wait(100);
    CHECK(place() == "TOY: PLAY");
    start();
    wait(10);
    CHECK((look().world.position.x > 0) == narrowed);
    const float before = look().world.position.x;
    hands.stick_x = -32768;
    wait(10);
    CHECK(look().world.position.x == Approx(before - 10));
}

TEST_CASE_METHOD(Tinkerer, "a stick or a held direction steps once, and then repeats") {
    hands.stick_y = -Devices::stick_reach;
    wait(20);
    CHECK(place() == "TOY: DAILY RUN");
    wait(10);
    CHECK(place() == "TOY: HIGH SCORES");
}

TEST_CASE_METHOD(Tinkerer, "invert Y swaps up and down in play and in its hints") {
    set("CONTROLS", "INVERT Y");
    start();
    hold("up", 5);
    hands.stick_y = Devices::stick_reach;
    wait(3);
    CHECK(look().world.position.y == -8);
    CHECK(look().view.buttons[Button::up] == "down");
}

TEST_CASE_METHOD(Tinkerer, "auto-fire presses fire again and again, but never retries") {
    set("CONTROLS", "AUTO-FIRE");
    start();
    wait(2 * Toy::length);
    CHECK(look().world.status.score == Toy::length / 2);
    CHECK(place().starts_with("GAME OVER"));
}

TEST_CASE_METHOD(Tinkerer, "rumble is as strong as the player likes") {
    const int steps = GENERATE(0, 5, 10);
    set("CONTROLS", "RUMBLE", "left", steps);
    start();
    rumbles.clear();
    wait(1);
    tap("b");
    CHECK(rumbles == (steps == 10 ? std::vector<float>{} : std::vector{steps == 0 ? 0.5F : 0.25F}));
}

TEST_CASE_METHOD(Tinkerer, "the volumes quieten what they name") {
    const int usual = loudest();
    REQUIRE(usual > 500);
    const std::string row = GENERATE("VOLUME", "MUSIC", "EFFECTS");
    set("SOUND", row, "left", 10);
    CHECK(loudest() == (row == "EFFECTS" ? usual : 0));
    tap("down");
    std::vector<std::int16_t> samples(4800);
    app->mix(samples);
    CHECK((*std::max_element(samples.begin(), samples.end()) == 0) == (row == "VOLUME"));
}

TEST_CASE_METHOD(Tinkerer, "the window's options reach the host, and all can be reset") {
    for (const char* row : {"RESOLUTION", "SCALING", "FULLSCREEN", "VSYNC", "CRT"}) {
        set("PICTURE", row);
    }
    CHECK((app->settings() == Settings{.resolution = 480,
                                       .scaling = Scaling::fit,
                                       .fullscreen = true,
                                       .vsync = false,
                                       .crt = true}));
    choose({"OPTIONS", "RESET ALL", "RESET THEM"});
    switch_on();
    CHECK((app->settings() == Settings{}));
}

TEST_CASE_METHOD(Tinkerer, "a host can hide any option that does nothing on it") {
    using Case = std::tuple<Option, const char*, const char*>;
    const auto [option, section, row] =
        GENERATE(values<Case>({{Option::keyboard, "CONTROLS", "|KEYBOARD|"},
                               {Option::pad, "CONTROLS", "|PAD|"},
                               {Option::dead_zone, "CONTROLS", "|DEAD ZONE|"},
                               {Option::rumble, "CONTROLS", "|RUMBLE|"},
                               {Option::resolution, "PICTURE", "|RESOLUTION|"},
                               {Option::scaling, "PICTURE", "|SCALING|"},
                               {Option::fullscreen, "PICTURE", "|FULLSCREEN|"},
                               {Option::vsync, "PICTURE", "|VSYNC|"},
                               {Option::crt, "PICTURE", "|CRT FILTER|"}}));
    choose({"OPTIONS", section});
    CHECK(shows(row));
    switch_on({.hidden_options = {option}});
    choose({"OPTIONS", section});
    CHECK_FALSE(shows(row));
}

TEST_CASE("resolution and scaling decide the picture and its place") {
    CHECK(fit_window({1920, 1080}, 1080) == Fit{{1920, 1080}, 1, 0, 0});
    CHECK(fit_window({1920, 1080}, 240) == Fit{{480, 270}, 4, 0, 0});
    CHECK(fit_window({1366, 768}, 360, Scaling::fit) == Fit{{640, 360}, 2, 0, 0, {1366, 768}});
    CHECK(fit_window({400, 700}, 240, Scaling::fit) == Fit{{240, 420}, 1, 0, 0, {400, 700}});
    CHECK(fit_window({640, 360}, 1080, Scaling::fit).picture == Size{640, 360});
    CHECK(fit_window({16000, 2800}, 2160).picture.width <= raster::max_size);
}

TEST_CASE_METHOD(Tinkerer, "a new binding works, and is named as the player's layout has it") {
    hands.in_use = Device::keyboard;
    choose({"OPTIONS", "CONTROLS", "KEYBOARD", "fire"});
    tap("a");
    CHECK(place() == "KEYBOARD: fire q, z, enter");
    switch_on();
    start();
    hold("a", 4);
    hold("space", 9);
    CHECK(look().world.status.score == 4);
    CHECK(look().world.position.x == 0);
    CHECK(look().view.buttons[Button::fire] == "q");
    hands.in_use = Device::pad;
    wait(1);
    CHECK(look().view.buttons[Button::fire] == "a");
}

TEST_CASE_METHOD(Tinkerer, "no bindings can lock the player out of resetting them") {
    hands.in_use = GENERATE(Device::keyboard, Device::pad);
    const bool pad = hands.in_use == Device::pad;
    const std::string device = pad ? "PAD" : "KEYBOARD";
    choose({"OPTIONS", "CONTROLS", device});
    for (const auto& [control, button] : {std::pair{"up", "down"},
                                          {"left", pad ? "a" : "enter"},
                                          {"back", "up"},
                                          {"pause", pad ? "b" : "space"}}) {
        choose({control});
        tap(button);
    }
    switch_on();
    REQUIRE((app->settings() != Settings{}));
    choose({"OPTIONS", "CONTROLS", device, "RESET"});
    back_out();
    CHECK((app->settings() == Settings{}));
}

TEST_CASE_METHOD(Tinkerer, "waiting for a button gives up, and none is taken that play needs") {
    choose({"OPTIONS", "CONTROLS", "PAD", "overlay"});
    SECTION("in time") {
        wait(300);
    }
    SECTION("the only way up") {
        tap("up");
        CHECK_FALSE(app->message().empty());
    }
    CHECK(place() == "PAD: overlay -");
    CHECK((app->settings() == Settings{}));
}

TEST_CASE_METHOD(Tinkerer, "screenshots get names of their own, and leave out the message") {
    start();
    const std::string plain = std::to_string(draw().hash());
    for (const std::string name : {"2031-04-09-001.png", "2031-04-09-002.png"}) {
        tap("share");
        CHECK(std::to_string(draw().hash()) != plain);
        CHECK(disk.files["screenshots/" + name] == plain);
        CHECK(app->message() == "SAVED screenshots/" + name);
    }
    disk.full = true;
    tap("share");
    draw();
    CHECK(app->message() == "the screenshot is not saved: no space left");
}

TEST_CASE_METHOD(Tinkerer, "the overlay goes through times, wireframe and overdraw") {
    hands.in_use = Device::keyboard;
    start();
    const int sky = count(draw(), Toy::grey);
    const int triangle = count(draw(), white);
    REQUIRE(triangle > 5000);

    tap("f3");
    const std::uint64_t blank_meter = draw().hash();
    CHECK(count(draw(), Toy::grey) < sky - 4000);
    app->time_frame(0.005F, 0.016F);
    CHECK(draw().hash() != blank_meter);
    tap("f3");
    CHECK(count(draw(), Toy::grey) == 0);
    CHECK(count(draw(), white) < triangle / 5);
    tap("f3");
    CHECK(count(draw(), heat_colors[2]) == Approx(triangle).epsilon(0.1));
    tap("f3");
    CHECK(count(draw(), Toy::grey) == sky);
}

TEST_CASE("the CRT filter draws scan lines, and keeps the picture about as bright") {
    Image flat({6, 4});
    std::fill_n(static_cast<Color*>(flat.target().pixels), 24, Toy::grey);
    const auto [scale, factor] =
        GENERATE(table<int, int>({{1, 1}, {2, 2}, {3, 3}, {5, 5}, {6, 3}}));
    CrtFilter filter;
    const Image& tube = filter.apply(flat, scale);
    REQUIRE(tube.size() == Size{6 * factor, 4 * factor});
    const auto gap = static_cast<std::size_t>(std::max(factor - 1, 1) * tube.size().width);
    CHECK((tube.pixels()[gap] & 0xff) < (tube.pixels()[0] & 0xff) * 8 / 10);
    double blue = 0;
    for (const Color pixel : tube.pixels()) {
        blue += pixel & 0xff;
    }
    CHECK(blue / static_cast<double>(tube.pixels().size()) == Approx(0x80).epsilon(0.1));
}
