// The end of a run: its cause and figures, initials, and its replay.
#include "player.hpp"
#include "records/replay/replay_file.hpp"
#include "support/catch.hpp"

using namespace halfspace;
using namespace halfspace::test;

namespace {

// At the initials for a score of 7.
struct Signer : Player {
    Signer() {
        choose({"PLAY", "START"});
        finish(7);
        hands.in_use = Device::keyboard;
    }

    void type(std::string_view letters) {
        for (const char letter : letters) {
            hands.typed = letter;
            tap({&letter, 1});
            wait(1);
        }
    }

    [[nodiscard]] std::string entry() const { return place().substr(place().find("INITIAL ") + 8); }
};

} // namespace

TEST_CASE_METHOD(Player, "the cause and the game's rows show once the crash has been seen") {
    choose({"PLAY", "START"});
    wait(1);
    hold("b", 3);
    wait(Toy::length - 4);
    REQUIRE(place() == "GAME OVER");
    wait(crash_ticks - 1);
    CHECK(words() == "|");
    CHECK(look().view.hud);
    wait(1);
    CHECK(shows("|OUT OF TIME|000000|"));
    CHECK(shows("|ACTIONS|3|"));

    choose({"WATCH REPLAY"});
    wait(Toy::length + crash_ticks - 1);
    CHECK(place().find("END") != std::string::npos);
    CHECK(words() == "|");
    wait(1);
    CHECK(shows("|OUT OF TIME|000000|ACTIONS|3|"));
}

TEST_CASE_METHOD(Player, "tapping fire as the run ends skips nothing, however long it goes on") {
    choose({"PLAY", "START"});
    const int gap = GENERATE(0, 9, 30);
    for (int tick = 0; tick < Toy::length + 600; tick += gap + 1) {
        tap("a");
        wait(gap);
    }
    CHECK(place() == "GAME OVER");
    CHECK(shows("|OUT OF TIME|"));
    wait(40);
    CHECK(place() == "GAME OVER: INITIAL 1 OF AAA");
}

TEST_CASE_METHOD(Signer,
                 "a tap on the words accepts nothing, and one on a letter only selects it") {
    hands.in_use = GENERATE(Device::keyboard, Device::touch);
    hands.fingertip = 33;
    wait(1);
    click_text("ENTER YOUR INITIALS");
    CHECK(entry() == "1 OF AAA");
    click_text("A", {320, 240}, {38, 0});
    CHECK(entry() == "2 OF AAA");
}

TEST_CASE_METHOD(Signer, "a tap of R types it, and holding it rewinds as the card teaches") {
    SECTION("tapped") {
        type("rbr");
        CHECK(entry() == "3 OF RBR");
    }
    SECTION("rolled into the next letter") {
        hands.typed = 'r';
        push("r");
        wait(3);
        type("o");
        CHECK(entry() == "3 OF ROA");
    }
    SECTION("held") {
        hands.typed = 'r';
        push("r");
        wait(19);
        CHECK(entry() == "1 OF AAA");
        wait(1);
        CHECK(place() == "PAUSED: RESUME");
        CHECK(look().world.ticks == Toy::length - 300);
        CHECK(saved().at(0).initials == "AAA");
    }
}

TEST_CASE_METHOD(Signer, "Backspace erases the letter that was typed last, and never rewinds") {
    type("bcd");
    for (const char* left : {"3 OF BC ", "2 OF B  ", "1 OF    ", "1 OF    "}) {
        hold("backspace", 30);
        CHECK(entry() == left);
    }
    type("ef");
    tap("backspace");
    CHECK(entry() == "2 OF E  ");
}

TEST_CASE_METHOD(Signer, "a double click on DONE does not fall through to the menu") {
    hands.mouse = {.at = Vec2{0, 0}, .moved = true};
    wait(1);
    click_text("DONE");
    wait(10);
    for (const bool deliberate : {false, true}) {
        draw();
        hands.mouse.click = true;
        wait(30);
        CHECK(place().starts_with("GAME OVER: ") == !deliberate);
    }
}

TEST_CASE_METHOD(Signer, "the latest score can be renamed, at once or after a restart") {
    tap("enter");
    hold("space", 3);
    finish(0);
    tap("escape");
    choose({"EDIT INITIALS"});
    type("bob");
    tap("enter");
    CHECK(saved().at(1).initials == "BOB");
    switch_on();
    choose({"HIGH SCORES", "RENAME LATEST"});
    CHECK(place() == "RENAME: INITIAL 1 OF BOB");
    type("eve");
    tap("enter");
    find("2 EVE 3");
    REQUIRE(saved().size() == 2);
    CHECK(saved()[0].initials == "AAA");
    CHECK(saved()[1].initials == "EVE");
}

TEST_CASE_METHOD(Signer, "the replay that is saved is the one on the screen") {
    tap("enter");
    hold("space", 3);
    finish(0);
    tap("escape");
    const auto download = [this] {
        REQUIRE(downloads.size() == 1);
        CHECK(app->message() == "SAVED " + downloads.begin()->first);
        return decode_replay(std::exchange(downloads, {}).begin()->second, "");
    };
    choose({"SAVE REPLAY"});
    CHECK(download() == runs.at(1));

    switch_on();
    CHECK(app->replay_on_screen() == runs[1]);
    choose({"HIGH SCORES"});
    CHECK(app->replay_on_screen() == runs[0]);
    choose({"1 AAA 7"});
    tap("x");
    choose({"SAVE REPLAY"});
    CHECK(download() == runs[0]);
    app->save_replay();
    CHECK(download() == runs[0]);
}

TEST_CASE_METHOD(Signer, "a replay that is opened over a run leaves the run waiting") {
    tap("enter");
    wait(50);
    if (GENERATE(false, true)) {
        app->interrupt();
    }
    const Replay first = runs.at(0);
    CHECK_THROWS(app->watch({.game = "unknown"}));
    app->watch(first);
    app->watch(first);
    CHECK(place().starts_with("REPLAY"));
    tap("escape");
    choose({"RESUME"});
    CHECK(look().world.ticks == 50);
    CHECK(runs.size() == 1);
}
