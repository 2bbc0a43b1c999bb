// From the title through a run to its score and its replay, with a d-pad and two buttons.
#include "math/random.hpp"
#include "player.hpp"
#include "support/allocations.hpp"
#include "support/catch.hpp"

using namespace halfspace;
using namespace halfspace::test;

TEST_CASE_METHOD(Player, "two presses start a run, one retries it, and each run is kept") {
    tap("a");
    tap("a");
    REQUIRE(place() == "PLAYING TOY");
    finish(30);
    CHECK(place() == "GAME OVER: INITIAL 1 OF AAA");
    tap("a");
    REQUIRE(place() == "PLAYING TOY");
    CHECK(look().world.ticks == 0);
    finish(0);
    CHECK(place() == "GAME OVER: RETRY");
    tap("a");
    CHECK(place() == "PLAYING TOY");

    REQUIRE(runs.size() == 2);
    CHECK(runs[0].ticks() == Toy::length);
    CHECK(runs[0].setup.seed != runs[1].setup.seed);
    REQUIRE(saved().size() == 1);
    CHECK(saved()[0].points == 30);
}

TEST_CASE_METHOD(Player, "a direction that is still held from play does not work a menu") {
    choose({"PLAY", "START"});
    push("down");
    wait(30);
    SECTION("the pause menu") {
        app->interrupt();
        wait(22);
        CHECK(place() == "PAUSED: RESUME");
    }
    SECTION("the initials") {
        push("a");
        wait(Toy::length + 100);
        CHECK(place() == "GAME OVER: INITIAL 1 OF AAA");
    }
}

TEST_CASE_METHOD(Player, "initials are kept, and their score opens its replay after a restart") {
    choose({"PLAY", "START"});
    finish(42);
    SECTION("by d-pad") {
        for (const char* button :
             {"up", "a", "up", "up", "a", "down", "down", "down", "down", "a"}) {
            tap(button);
        }
    }
    SECTION("typed, on keys that also steer and fire") {
        hands.in_use = Device::keyboard;
        for (const char* key : {"b", "c", "9"}) {
            hands.typed = *key;
            push("z");
            tap(key);
        }
        tap("enter");
    }
    CHECK(place() == "GAME OVER: RETRY");
    switch_on();
    choose({"HIGH SCORES", "1 BC9 42"});
    wait(Toy::length);
    CHECK(place() == "REPLAY: 0:16 END, SCORE 42");
    CHECK(app->message().empty());
    CHECK(app->settings().initials == "BC9");
}

TEST_CASE_METHOD(Player, "no way out of a run loses its score") {
    choose({"PLAY", "START"});
    hold("a", 25);
    const std::string way = GENERATE("close", "close paused", "close at the end", "RESTART", "END");
    CAPTURE(way);
    if (way == "close at the end") {
        finish(0);
    } else if (way != "close") {
        app->interrupt();
    }
    if (way.starts_with("close")) {
        app->close();
        CHECK(app->done());
    } else {
        choose({way, "YES"});
        tap("b");
    }
    REQUIRE(saved().size() == 1);
    CHECK(saved()[0].points == 25);
}

TEST_CASE_METHOD(Player, "the pause button resumes though a direction is pressed with it") {
    choose({"PLAY", "START"});
    tap("start");
    REQUIRE(place() == "PAUSED: RESUME");
    push("left");
    tap("start");
    CHECK(place().starts_with("PLAYING"));
}

TEST_CASE_METHOD(Player, "a paused run stands still and needs no frames") {
    choose({"PLAY", "START"});
    SECTION("both buttons") {
        pause();
    }
    SECTION("start") {
        tap("start");
    }
    SECTION("the focus lost, twice") {
        app->interrupt();
        app->interrupt();
    }
    wait(2);
    REQUIRE(place() == "PAUSED: RESUME");
    const ToyWorld before = look().world;
    wait(100);
    CHECK_FALSE(app->wants_frame());
    CHECK(look().world.ticks == before.ticks);

    hold("b", 11);
    CHECK(app->wants_frame());
    CHECK(look().world.ticks == before.ticks + 10);
    CHECK(look().world.actions == before.actions);
}

TEST_CASE_METHOD(Player,
                 "both buttons pause only a pad that has no other way, after three seconds") {
    choose({"PLAY", "START"});
    SECTION("for as long as a move may take") {
        push("b");
        hold("a", 179);
    }
    SECTION("while the player steers") {
        push("left");
        pause();
    }
    SECTION("on a pad with Start") {
        hands.pad_has_pause = true;
        pause();
    }
    SECTION("on a touch screen") {
        hands.in_use = Device::touch;
        pause();
    }
    SECTION("on a keyboard") {
        hands.in_use = Device::keyboard;
        push("x");
        hold("space", 400);
    }
    CHECK(place() == "PLAYING TOY");
}

TEST_CASE_METHOD(Player, "the card teaches both buttons only where they pause") {
    choose({"PLAY"});
    CHECK(shows("|HOLD|A|+|B|TO|PAUSE|"));
    hands.pad_has_pause = true;
    wait(1);
    CHECK(shows("|START|PAUSE|"));
    CHECK_FALSE(shows("|+|"));
}

TEST_CASE_METHOD(Player, "restarting or ending a run asks first") {
    choose({"PLAY", "START"});
    wait(50);
    tap("start");
    const std::string row = GENERATE("RESTART", "END RUN");
    choose({row});
    CHECK(place() == row + "?: NO");
    tap("a");
    choose({"RESUME"});
    CHECK(look().world.ticks == 50);
    tap("start");
    choose({row, "YES"});
    CHECK(place() == (row == "RESTART" ? "PLAYING TOY" : "RUN ENDED: RETRY"));
    CHECK(runs.size() == 1);
}

TEST_CASE_METHOD(Player, "the arcade opens on the game that was played last") {
    tap("right");
    switch_on();
    CHECK(place() == "TOY: PLAY");
    tap("right");
    choose({"PLAY", "START"});
    switch_on();
    CHECK(place() == "TOP: PLAY");
    choose({"OPTIONS", "RESET ALL", "RESET THEM"});
    switch_on();
    CHECK(place() == "TOP: PLAY");
}

TEST_CASE_METHOD(Player, "rewinding takes back up to ten seconds, and ranks the run apart") {
    choose({"PLAY", "START"});
    hold("a", 900);
    SECTION("by its own button") {
        hold("x", 300);
        CHECK(look().world.ticks == 300);
    }
    SECTION("from the pause menu") {
        app->interrupt();
        find("HOLD TO REWIND");
        hold("a", 300);
        CHECK(look().world.ticks == 300);
        tap("b");
    }
    finish(0);
    tap("b");
    CHECK(saved().empty());
    REQUIRE(saved({.game = "toy", .assisted = true}).size() == 1);
    CHECK(runs.at(0).end.status.score == 300);
    CHECK_FALSE(verify(*start_replay(toys()[0], runs[0], {}), runs[0]));
}

TEST_CASE_METHOD(Player, "rewinding from game over keeps the honest score too") {
    choose({"PLAY", "START"});
    finish(10);
    tap("b");
    choose({"REWIND", "RESUME"});
    finish(5);
    app->close();
    CHECK(saved().at(0).points == 10);
    CHECK(saved({.game = "toy", .assisted = true}).at(0).points == 15);
}

TEST_CASE_METHOD(Player, "the best run's ghost flies beside the next") {
    choose({"PLAY", "START"});
    CHECK_FALSE(look().view.ghost);
    push("right");
    finish(20);
    tap("a");
    hold("left", 7);
    CHECK(look().world.position.x == -7);
    CHECK(look().view.ghost.value_or(Marker{}).position.x == 7);
    tap("start");
    choose({"OPTIONS", "GAME", "GHOST"});
    CHECK_FALSE(look().view.ghost);
}

TEST_CASE_METHOD(Player, "a daily run has the day's seed on every try, and a board for the first") {
    choose({"DAILY RUN", "DIFFICULTY", "START"});
    finish(3);
    tap("a");
    finish(4);
    tap("b");
    CHECK(runs.at(1).setup == Setup{.seed = 20310409, .difficulty = Difficulty::hard});
    CHECK(saved({"toy", Difficulty::hard, false, today}).size() == 1);
    CHECK(saved({"toy", Difficulty::hard, true, today}).size() == 1);

    choose({"MAIN MENU", "HIGH SCORES"});
    find("BOARD");
    CHECK(place() == "HIGH SCORES: BOARD DAILY 2031-04-09");
    tap("down");
    CHECK(place() == "HIGH SCORES: 1 AAA 3");
}

TEST_CASE_METHOD(Player, "practice offers the stages that have been reached") {
    choose({"PRACTICE"});
    tap("right");
    CHECK(place() == "PRACTICE: FROM 1-1 ONE");
    choose({"START"});
    wait(500);
    app->close();
    switch_on();
    choose({"PRACTICE"});
    CHECK(place() == "PRACTICE: FROM 1-2 TWO");
    tap("right");
    CHECK(place() == "PRACTICE: FROM 1-1 ONE");
    tap("left");
    tap("a");
    CHECK(look().world.status.stage == 2);
}

TEST_CASE_METHOD(Player, "the camera moves on without a jump, however fast it is asked") {
    choose({"PLAY", "START"});
    // With three cameras in a row, this is where the view is along them.
    const auto where = [this] {
        const View view = look().view;
        return mix(to_float(view.previous_camera), to_float(view.camera), view.camera_blend);
    };
    float last = where();
    for (int tick = 0; tick < 100; ++tick) {
        tap(tick == 0 || tick == 5 ? "y" : "left");
        REQUIRE(std::abs(where() - last) < 0.05F);
        last = where();
    }
    CHECK(last == 2);
}

TEST_CASE_METHOD(Player, "the replay viewer pauses, steps, seeks, and changes speed and camera") {
    choose({"PLAY", "START"});
    finish(Toy::length);
    app->close();
    switch_on();
    app->watch(runs.at(0));
    const auto after = [this](const char* button, int ticks = 0) {
        tap(button);
        wait(ticks);
        return look().world.ticks;
    };
    wait(10);
    CHECK(after("a", 20) == 10);
    CHECK(after("right") == 11);
    CHECK(after("left") == 10);
    CHECK(after("a") == 11);
    CHECK(after("right") == 192);
    CHECK(after("up", 9) == 212);
    CHECK(after("left") == 34);
    tap("b");
    choose({"CAMERA"});
    CHECK(look().view.camera == 0);
    wait(1);
    CHECK(look().view.camera == 1);
    choose({"STOP WATCHING"});
    CHECK(app->done());
}

TEST_CASE_METHOD(Player, "the title chooses a game, attracts when idle, and draws less often") {
    tap("right");
    CHECK(place() == "TOP: PLAY");
    const auto frames_in = [this](int ticks) {
        int frames = 0;
        for (int tick = 0; tick < ticks; ++tick) {
            wait(1);
            frames += app->wants_frame() ? (look(), 1) : 0;
        }
        return frames;
    };
    CHECK(frames_in(60) == 60);
    CHECK(look().world.status.score > 50);
    CHECK_FALSE(look().view.hud);
    wait(20 * 60);
    CHECK(place() == "TOP: DEMO");
    CHECK(look().view.hud);
    CHECK(frames_in(60) == 30);
    wait(32 * 60);
    CHECK(place() == "TOY: DEMO");
    wait(10 * 60);
    look();
    CHECK(frames_in(60) == 12);
    tap("a");
    CHECK(place() == "TOP: PLAY");
    app->interrupt();
    look();
    CHECK(frames_in(60) == 12);
    choose({"QUIT"});
    CHECK(app->done());
}

TEST_CASE_METHOD(Player, "trouble with storage shows on the screen") {
    SECTION("a full disk") {
        disk.full = true;
        choose({"PLAY", "START"});
        finish(5);
        tap("b");
        CHECK_THAT(std::string(app->message()), Catch::Matchers::EndsWith("no space left"));
        choose({"HIGH SCORES", "1 AAA 5"});
        CHECK(place().starts_with("REPLAY"));
    }
    SECTION("a damaged file") {
        const std::uint64_t calm = draw().hash();
        disk.files["scores.toml"] = "version = 1\n[[sco";
        switch_on();
        CHECK(app->message().find("scores.toml") != std::string::npos);
        CHECK(draw().hash() != calm);
        wait(900);
        CHECK(app->message().empty());
    }
}

TEST_CASE_METHOD(Player, "a level that the game lacks is refused") {
    app->play({&toys()[1], {.level = 2}});
    CHECK(look().world.status.level == 2);
    CHECK_THROWS_WITH(app->play({&toys()[1], {.level = 3}}), "top has no level 3");
}

TEST_CASE_METHOD(Player, "playing, rewinding and their frames allocate nothing") {
    choose({"PLAY", "START"});
    const auto play = [this] {
        for (const char* button : {"a", "left", "x", "b"}) {
            hold(button, 20);
            draw();
        }
    };
    // The rasterizer's memory grows to fit, and the second round has the mark of an assisted run.
    play();
    play();
    const std::size_t before = allocations();
    play();
    const std::size_t after = allocations();
    CHECK(after == before);
}

TEST_CASE("a player who presses anything at all breaks nothing") {
    Player player;
    Random random{GENERATE(1U, 2U, 3U)};
    constexpr std::array buttons{"up", "down", "down", "left",  "right", "a",    "a",
                                 "a",  "b",    "x",    "start", "y",     "share"};
    for (int press = 0; press < 3000; ++press) {
        const auto pick = [&] { return buttons[static_cast<std::size_t>(random.below(13))]; };
        if (random.below(8) == 0) {
            player.push(pick());
        }
        const char* const button = pick();
        player.hold(button, 1 + random.below(50));
        if (player.app->done()) {
            player.switch_on();
        }
        player.look();
    }
    CHECK_FALSE(player.runs.empty());
    for (const Replay& run : player.runs) {
        REQUIRE_FALSE(verify(*start_replay(*Cup(toys()).find(run.game), run, {}), run));
    }
}
