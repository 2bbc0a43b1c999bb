// A whole visit to the arcade in a real window. The title bar says where the player is, and each
// press waits for it, so nothing depends on how fast the machine is.
#include "desktop/file_storage.hpp"
#include "records/score_book.hpp"
#include "records/settings_store.hpp"
#include "support/catch.hpp"
#include "x_server.hpp"

#include <fstream>
#include <map>
#include <thread>

using namespace halfspace;
using namespace halfspace::test;

namespace {

class Visit {
public:
    explicit Visit(bool pad) : pad_(pad) {}

    XServer x{{800, 480}};
    Folder folder;
    FileStorage data{folder / "data"};

    // Starts the program, or the same with a virtual pad.
    void start(const Words& arguments = {}) {
        Words command{x.variable(), "SDL_VIDEODRIVER=x11", "SDL_AUDIODRIVER=dummy"};
        write_file(folder / "orders", "");
        if (pad_) {
            command.insert(command.end(), {PAD_CABINET, folder / "data", folder / "orders"});
        } else {
            command.insert(command.end(), {HALFSPACE_PROGRAM, "--data-dir", folder / "data"});
        }
        command.insert(command.end(), arguments.begin(), arguments.end());
        program_ = std::make_unique<Process>(command);
        await("Halfspace - ");
        x.xdotool({"windowfocus", std::to_string(x.window())});
        order('+');
    }

    void await(const std::string& place) const {
        const bool arrived = eventually([&] { return x.title().find(place) != std::string::npos; });
        CAPTURE(place, x.title());
        REQUIRE(arrived);
    }

    // Works the pad or its keys by the letters of pad_cabinet.cpp.
    void order(char letter) const {
        const std::map<char, Words> keys{{'u', {"keyup", "Up", "key", "Up"}},
                                         {'d', {"key", "Down"}},
                                         {'r', {"key", "Right"}},
                                         {'a', {"key", "Return"}},
                                         {'b', {"key", "Escape"}},
                                         {'s', {"key", "p"}},
                                         {'U', {"keydown", "Up"}},
                                         {'A', {"keydown", "space"}}};
        if (pad_) {
            std::ofstream(folder / "orders", std::ios::app) << letter;
        } else if (keys.count(letter) != 0) {
            x.xdotool(keys.at(letter));
        }
    }

    void press(char letter, const std::string& place) const {
        order(letter);
        await(place);
    }

    void check_ends() {
        const Outcome outcome = program_->wait();
        CAPTURE(outcome.err);
        CHECK(outcome.code == 0);
    }

    // The share of a core that the program takes over the next second.
    [[nodiscard]] double load() const {
        const double before = program_->processor_seconds();
        std::this_thread::sleep_for(std::chrono::seconds(1));
        return program_->processor_seconds() - before;
    }

    // As a desktop asks a program to end.
    void close() { program_.reset(); }

    [[nodiscard]] std::vector<Score> top(Difficulty difficulty) {
        return ScoreBook(data, [](const std::string& message) { FAIL(message); })
            .scores()
            .top({"fortress", difficulty});
    }

private:
    bool pad_;
    std::unique_ptr<Process> program_;
};

} // namespace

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

TEST_CASE("a minimised window rests, and comes back paused") {
    Visit visit(false);
    visit.start({"play", "fortress"});
    visit.await("PLAYING");
    const std::string window = std::to_string(visit.x.window());
    visit.x.xdotool({"windowunmap", "--sync", window});
    CHECK(eventually([&] { return visit.load() < 0.02; }));
    visit.x.xdotool({"windowmap", "--sync", window});
    visit.await("PAUSED: RESUME");
}

TEST_CASE("a timedemo opens no window, and leaves the settings alone") {
    Visit visit(false);
    const std::string settings = "version = 1\n# mine\n";
    visit.data.write("settings.toml", settings);
    Process bench({visit.x.variable(), "SDL_VIDEODRIVER=none", HALFSPACE_PROGRAM, "bench",
                   "--ticks", "5", "--data-dir", visit.folder / "data"});
    CHECK(bench.wait().code == 0);
    CHECK(visit.data.read("settings.toml") == settings);
}
