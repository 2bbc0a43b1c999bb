// A whole visit to the arcade in a real window.
#include "records/settings/settings_store.hpp"
#include "support/visit.hpp"

using namespace halfspace;
using namespace halfspace::test;

TEST_CASE("menu, play, pause, game over, initials, a restart, and that score's replay") {
    const bool pad = GENERATE(false, true);
    CAPTURE(pad);
    Visit visit(pad);
    visit.start();
    visit.await("FORTRESS: PLAY");
    visit.press('a', "FORTRESS: START");
    visit.press('d', "DIFFICULTY normal");
    visit.press('r', "DIFFICULTY hard");
    visit.press('u', "START");
    visit.press('a', "PLAYING FORTRESS");
    visit.press('s', "PAUSED: RESUME");
    if (pad) {
        visit.press('a', "PLAYING");
        visit.press('-', "PAUSED: RESUME");
        visit.order('+');
    }
    // The button resumes, and then fires from low down until every ship is lost.
    visit.press('A', "PLAYING");
    visit.order('U');
    visit.await("GAME OVER: INITIAL 1 OF AAA");
    visit.press('u', "INITIAL 1 OF BAA");
    visit.press('a', "INITIAL 2 OF BAA");
    visit.press('a', "INITIAL 3 OF BAA");
    visit.press('u', "INITIAL 3 OF BAB");
    visit.press('a', "GAME OVER: RETRY");
    visit.press('b', "FORTRESS: PLAY");
    visit.press('u', "QUIT");
    visit.order('a');
    visit.check_ends();

    const std::vector<Score> top = visit.top(Difficulty::hard);
    REQUIRE(top.size() == 1);
    const std::string points = std::to_string(top[0].points);

    visit.start();
    visit.press('d', "DAILY RUN");
    visit.press('d', "PRACTICE");
    visit.press('d', "FORTRESS: HIGH SCORES");
    visit.press('a', "HIGH SCORES: 1 BAB " + points);
    visit.press('a', "REPLAY: 0:");
    const Picture early = visit.x.screenshot();
    for (const char* speed : {"200%", "400%", "800%"}) {
        visit.press('u', speed);
    }
    visit.await("END, SCORE " + points);
    CHECK_FALSE((visit.x.screenshot() == early));
}

TEST_CASE("a replay file opens in the viewer, which ends the program when it is left") {
    Visit visit(false);
    const std::string file = visit.folder / "run.hsr";
    REQUIRE(Process({HALFSPACE_PROGRAM, "run", "fortress", "--ticks", "60", "--record", file})
                .wait()
                .code == 0);
    visit.start({"replay", file});
    visit.await("REPLAY: 0:01 END");
    visit.order('b');
    visit.check_ends();
}

TEST_CASE("a replay that is being watched can be saved") {
    Visit visit(false);
    const std::string file = visit.folder / "run.hsr";
    REQUIRE(Process({HALFSPACE_PROGRAM, "run", "pipe", "--ticks", "60", "--record", file})
                .wait()
                .code == 0);
    visit.start({"replay", file});
    visit.await("REPLAY: 0:01 END");
    visit.x.xdotool({"key", "x"});
    visit.await("STOP WATCHING");
    visit.press('u', "RACE THIS GHOST");
    visit.press('u', "SAVE REPLAY");
    visit.order('a');
    REQUIRE(eventually([&] { return visit.program().err().ends_with(".hsr\n"); }));
    const auto saved = files_in(visit.data_dir + "/saved");
    REQUIRE(saved.size() == 1);
    CHECK((saved.begin()->second == read_file(file)));
}

TEST_CASE("a run whose window is closed is saved, and so is a screenshot") {
    Visit visit(false);
    visit.start({"play", "fortress", "--seed", "7", "--record", visit.folder / "run.hsr"});
    visit.press('s', "PAUSED");
    const Picture paused = visit.x.screenshot();
    visit.x.xdotool({"key", "F12"});
    const std::filesystem::path shots = visit.folder / "data/screenshots";
    REQUIRE(eventually([&] { return std::filesystem::exists(shots); }));
    visit.close();

    const std::filesystem::directory_iterator shot(shots);
    CHECK((read_png(shot->path()) == paused));
    const std::string recorded = read_file(visit.folder / "run.hsr");
    CHECK_FALSE(recorded.empty());
    CHECK((visit.data.read("replays/fortress-last.hsr") == recorded));
}

TEST_CASE("the window obeys the saved resolution, scaling and CRT filter") {
    const bool crt = GENERATE(false, true);
    Visit visit(false);
    SettingsStore(visit.data, [](const std::string& message) {
        FAIL(message);
    }).set({.resolution = 240, .scaling = Scaling::fit, .vsync = false, .crt = crt});
    visit.start({"play", "fortress"});
    visit.press('s', "PAUSED");
    const std::string window = std::to_string(visit.x.window());
    visit.x.xdotool({"windowmove", window, "0", "0", "windowsize", window, "640", "480"});
    // At 240 lines the rows come in pairs, of which the filter darkens the second.
    CHECK(eventually([&] {
        const Picture seen = visit.x.screenshot();
        int pairs = 0;
        for (int y = 0; y + 1 < seen.size.height; y += 2) {
            const Picture first = seen.part({0, y, seen.size.width, 1});
            const Picture second = seen.part({0, y + 1, seen.size.width, 1});
            const bool lit = first.pixels[600] != 0xff000000;
            pairs += lit && (crt ? second.pixels < first.pixels : second == first) ? 1 : 0;
        }
        return pairs == 240;
    }));
}
