// The arcade on a touch screen.
#include "arcade/session/split_race.hpp"
#include "games/games.hpp"
#include "player.hpp"
#include "support/catch.hpp"

using namespace halfspace;
using namespace halfspace::test;

namespace {

struct Finger : Player {
    explicit Finger(std::span<const GameInfo> games = toys()) : Player(games) {
        hands = {.in_use = Device::touch, .fingertip = 33};
        wait(1);
    }

    // Taps each text in turn, turning pages to find it, and too slowly for a double click.
    void press(std::initializer_list<std::string> texts, Vec2 offset = {}) {
        for (const std::string& text : texts) {
            for (int page = 0; page < 9 && words(size).find("|" + text + "|") == std::string::npos;
                 ++page) {
                click_text("MORE >", size);
            }
            click_text(text, size, offset);
            wait(30);
        }
    }

    // The middle of the first or a later line with this text, in pixels.
    Vec2 spot_of(const std::string& text, int skipped = 0) {
        const float dot = to_float(std::max(std::min(size.width, size.height) / 240, 1));
        for (const auto& [line, box] : read(size)) {
            if (line == text && skipped-- == 0) {
                return Vec2{to_float(2 * box.x + box.width), to_float(2 * box.y + box.height)} *
                       (dot / 2);
            }
        }
        throw std::runtime_error("there is no " + text + " in " + words(size));
    }

    // Puts fingers down together, and lifts them after this many ticks.
    void touch(const std::vector<TouchPoint>& fingers, int ticks) {
        for (int tick = 0; tick < ticks; ++tick) {
            for (std::size_t index = 0; index < fingers.size(); ++index) {
                hands.fingers.at(index) =
                    TouchPoint{fingers[index].from, fingers[index].at, tick == 0};
            }
            hands.mouse = {.at = fingers[0].at, .click = tick == 0};
            wait(1);
        }
        hands.fingers = {};
    }

    void begin_race(Size screen_size) {
        press({"PLAY", "RACE FOR TWO", "START"});
        size = screen_size;
        wait(SplitRace::countdown - 30);
    }

    Size size{240, 240};
};

} // namespace

TEST_CASE("cards name only the buttons that a touch screen has") {
    for (const GameInfo& game : all_games()) {
        Finger finger({&game, 1});
        finger.press({"PLAY"});
        const std::string card = finger.words();
        CAPTURE(card);
        CHECK(finger.shows("|HOLD|REWIND|"));
        for (const char* name :
             {"|X|", "|Y|", "|J|", "|O|", "TRIGGER", "SHOULDER", "|PAUSE|", "--"}) {
            CHECK(card.find(name) == std::string::npos);
        }
    }
}

TEST_CASE_METHOD(Finger, "the buttons on the screen do what they say, however a pad is bound") {
    disk.files["settings.toml"] = "version = 2\n[pad]\nfire = 'x'\nrewind = 'a'\n";
    switch_on();
    press({"PLAY", "START"});
    hold("a", 9);
    CHECK(look().world.status.score == 9);
    hold("x", 2);
    CHECK(look().world.status.score == 3);
    CHECK(look().view.buttons[Button::fire] == "a");
}

TEST_CASE("a choice that needs more buttons is not offered to a finger, nor played") {
    using Case = std::pair<const char*, const char*>;
    for (const auto& [name, choice] : {Case{"invaders", "players"}, Case{"flight", "controls"}}) {
        Player player({find_game(name), 1});
        player.choose({"PLAY", choice});
        player.hands.in_use = Device::touch;
        player.wait(1);
        CHECK_THROWS(player.find(choice));
        player.choose({"START"});
        player.wait(1);
        player.app->close();
        // A player who is new to Flight is given its lesson.
        CHECK(player.runs.at(0).setup.chosen ==
              (std::string_view(name) == "flight" ? Chosen{0, 0, 3} : Chosen{}));
        player.switch_on();
        CHECK(remembered(player.app->settings(), *find_game(name)) != Chosen{});
    }
}

TEST_CASE_METHOD(Finger, "a finger is offered no options for keys or pads") {
    press({"OPTIONS", "CONTROLS"});
    CHECK(shows("|AUTO-FIRE|"));
    for (const char* row : {"KEYBOARD", "PAD", "DEAD ZONE", "RUMBLE", "MORE"}) {
        CHECK_FALSE(shows(row));
    }
}

TEST_CASE_METHOD(Finger, "a finger on HOLD TO REWIND rewinds until it is lifted") {
    press({"PLAY", "START"});
    wait(170);
    tap("start");
    click_text("HOLD TO REWIND", size);
    hands.mouse.held = true;
    wait(20);
    hands.mouse.held = false;
    wait(20);
    CHECK(look().world.ticks == 140);
    CHECK(place() == "PAUSED: HOLD TO REWIND");
}

TEST_CASE_METHOD(Finger, "the d-pad on the screen goes the way it points where rows share a line") {
    press({"OPTIONS"});
    draw(size);
    using Step = std::pair<const char*, std::string>;
    for (const auto& [way, row] : {Step{"down", "SOUND"},
                                   {"right", "PICTURE"},
                                   {"up", "CONTROLS"},
                                   {"left", "GAME"},
                                   {"left", "GAME"}}) {
        tap(way);
        CHECK(place() == "OPTIONS: " + row);
    }
}

TEST_CASE_METHOD(Finger, "B on the screen leaves a replay") {
    press({"PLAY", "START"});
    finish(0);
    press({"WATCH REPLAY"});
    tap("b");
    CHECK(place() == "GAME OVER: WATCH REPLAY");
}

TEST_CASE_METHOD(Finger, "a whole visit is made by taps that are off by nearly half a fingertip") {
    // 44 CSS pixels on phones upright and sideways, at 240 lines and at 360.
    using Case = std::pair<Size, int>;
    std::tie(size, hands.fingertip) = GENERATE(
        values<Case>({{{240, 240}, 33}, {{390, 390}, 44}, {{352, 240}, 40}, {{508, 360}, 41}}));
    const float reach = to_float(GENERATE(-1, 1) * (hands.fingertip / 2 - 2));
    const Vec2 off{reach, reach};
    press({"TOP", "TOY", "OPTIONS", "PICTURE", "OVERLAY", "BACK", "BACK", "PLAY", "START"}, off);
    CHECK(app->settings().overlay == Overlay::times);
    for (int step = 0; step < 3; ++step) {
        hands.keys.pressed.set(code_of("f3"));
        wait(1);
    }
    hold("a", 5);
    tap("start");
    press({"END RUN", "YES", "+", "+", "-"}, off);
    CHECK(place() == "RUN ENDED: INITIAL 1 OF BAA");
    press({"DONE", "HIGH SCORES", "BAA", "PAUSE", "MENU", "SAVE REPLAY"}, off);
    CHECK(downloads.size() == 1);
    wait(300);
    press({"STOP WATCHING", "BACK", "MENU"}, off);
    CHECK(place() == "TOY: PLAY");
}

TEST_CASE_METHOD(Finger, "every row of the title is on the screen, clear of the games") {
    size = GENERATE(Size{240, 240}, Size{426, 240});
    hands.fingertip = GENERATE(22, 33, 37, 60);
    Finger all(all_games());
    all.hands = hands;
    all.switch_on({.mods = {[] { return std::vector<std::string>{}; },
                            [](const std::string&) { return ModSource{}; }}});
    all.size = size;
    all.wait(1);
    const std::string shown = all.words(size);
    CAPTURE(size.width, hands.fingertip, shown);
    CHECK(shown.find("MORE") == std::string::npos);
    for (const char* row : {"PLAY", "DAILY RUN", "HIGH SCORES", "CAREER", "HALFSPACE CUP", "MODS",
                            "OPTIONS", "QUIT"}) {
        CHECK(all.spot_of(row).y + to_float(std::min(hands.fingertip, 38)) <=
              all.spot_of("PIPE").y);
    }
    all.click_text("QUIT", size);
    CHECK(all.app->done());
}

TEST_CASE_METHOD(Finger, "two race by touch alone, each with a pad in their own half") {
    const Size screen_size =
        GENERATE(Size{240, 240}, Size{426, 240}, Size{1024, 768}, Size{240, 426});
    CAPTURE(screen_size.width, screen_size.height);
    CHECK_FALSE(app->splits_screen());
    begin_race(screen_size);
    CHECK(app->splits_screen());

    // Upright, the second player's half is at the top and turned round.
    const bool upright = size.height > size.width;
    const auto seconds = [&](Vec2 at) { return upright ? Vec2{240, 205} - at : at; };
    const auto on = [](Vec2 at) { return TouchPoint{at, at}; };
    const Vec2 first_a = spot_of("A");
    const Vec2 second_a = seconds(spot_of("A", 1));
    const Vec2 second_b = seconds(spot_of("B", 1));
    const float inset = size.width > 500 ? 50 : 25;
    const Vec2 first_stick{inset, first_a.y};
    const Vec2 stick{inset + (upright ? 0 : to_float(size.width) / 2), spot_of("A", 1).y};
    // Each thumb slides far off its d-pad, the first into the other half.
    touch({on(first_a),
           {first_stick, first_stick + Vec2{600, 0}},
           on(second_b),
           {seconds(stick), seconds(stick - Vec2{0, 600})}},
          10);
    touch({on(second_a)}, 4);
    draw(size);
    // The second player's picture is drawn last.
    const ToyFrame second = toy_frame();
    CHECK(second.world.position == Vec3{0, 10, 0});
    CHECK(second.world.actions == 10);
    CHECK(second.view.buttons[Button::fire] == "a");
    REQUIRE(second.view.ghost);
    CHECK(second.view.ghost->position == Vec3{10, 0, 0});

    const Vec2 pause = GENERATE(0, 1) == 0 ? spot_of("PAUSE") : seconds(spot_of("PAUSE", 1));
    touch({on(pause)}, 1);
    draw(size);
    touch({on(pause)}, 1);
    CHECK(place() == "PAUSED: RESUME");
    size = {240, 240};
    wait(30);
    press({"RESUME"});
    wait(Toy::length + 200);
    CHECK(place() == "PLAYER 1 WINS: REMATCH");
    CHECK((shows("|10 (1 WON)|") && shows("|4 (0 WON)|")));
    press({"END RACE"});
    CHECK_FALSE(app->splits_screen());
}

TEST_CASE_METHOD(Finger, "face to face, the far half is the near one turned round") {
    begin_race({240, 426});
    const Image& picture = draw(size);
    const auto is_grey = [&](int x, int y) {
        return picture.pixels()[static_cast<std::size_t>(y) * 240 + static_cast<std::size_t>(x)] ==
               Toy::grey;
    };
    // Beside the middle of the near d-pad, the same place of the far one, and where it is not.
    CHECK_FALSE(is_grey(60, 207 + 165));
    CHECK_FALSE(is_grey(239 - 60, 204 - 165));
    CHECK(is_grey(60, 165));
}

TEST_CASE_METHOD(Finger, "a host with no touch pad of its own gets one in the picture") {
    press({"PLAY", "START"});
    CHECK_FALSE(shows("|PAUSE|"));
    switch_on({.has_touch_pad = false});
    wait(1);
    press({"PLAY", "START"});
    const auto on = [&](const char* text) { return TouchPoint{spot_of(text), spot_of(text)}; };
    hands.mouse_right = true;
    touch({on("A")}, 9);
    CHECK_FALSE(app->devices().mouse_right);
    touch({{{200, 20}, {200, 20}}}, 1);
    CHECK(app->devices().mouse_right);
    touch({on("REWIND")}, 2);
    draw(size);
    CHECK(toy_frame().world.status.score == 4);
    // One that was down already, as on RESUME, does not pause.
    hands.fingers[0] = on("PAUSE");
    wait(2);
    CHECK(app->playing());
    touch({on("PAUSE")}, 1);
    CHECK(place() == "PAUSED: RESUME");
}
