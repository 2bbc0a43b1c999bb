// The arcade on a touch screen.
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
