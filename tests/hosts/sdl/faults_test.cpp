// The real program in a real window, on a machine that is not as it should be:
// docs/develop/faults.md.
#include "records/settings/settings_store.hpp"
#include "support/effort.hpp"
#include "support/scores.hpp"
#include "support/visit.hpp"

#include <nlohmann/json.hpp>

#include <set>

#include <unistd.h>

using namespace halfspace;
using namespace halfspace::test;
using namespace std::chrono_literals;
namespace fs = std::filesystem;

namespace {

using Clock = std::chrono::steady_clock;

double seconds_since(Clock::time_point then) {
    return std::chrono::duration<double>(Clock::now() - then).count();
}

int count_of(const std::string& part, const std::string& text) {
    int count = 0;
    for (auto at = text.find(part); at != std::string::npos; at = text.find(part, at + 1)) {
        ++count;
    }
    return count;
}

// The replay viewer's title bar counts the ticks that have passed, in whole seconds.
struct Screening : Visit {
    Screening() {
        const std::string file = folder / "run.hsr";
        REQUIRE(
            Process({HALFSPACE_PROGRAM, "run", "invaders", "--ticks", "10000", "--record", file})
                .wait()
                .code == 0);
        start({"replay", file, "--threads", "1"});
        resize({320, 240});
    }

    [[nodiscard]] int second() const {
        const std::string title = x.title();
        const std::string time = title.substr(title.find("REPLAY: ") + 8);
        return 60 * std::stoi(time) + std::stoi(time.substr(time.find(':') + 1));
    }

    // Returns the second that it has come to, which a slow machine may have taken past this one.
    int reach(int wanted) const {
        int now = 0;
        REQUIRE(eventually([&] { return (now = second()) >= wanted; }));
        return now;
    }
};

// Plays Pipe until it has scored.
void score_in_pipe(Visit& visit) {
    visit.start({"play", "pipe", "--threads", "1"});
    // Twenty ticks are a point.
    visit.await_frames(40);
}

std::size_t scores_with_replays(const std::string& folder) {
    FileStorage storage(folder);
    ScoreBook book(storage, [](const std::string& message) { FAIL(message); });
    for (const Score& score : book.scores().entries) {
        CHECK(book.replay(score));
    }
    return book.scores().entries.size();
}

} // namespace

TEST_CASE_METHOD(Screening, "with no vsync, a second has 60 ticks") {
    // A busy machine may make any second seem late, but not several in a row by just what would
    // make a wrong rate look right. Three seconds to within 50 ms is 59 to 61 ticks a second.
    const Clock::time_point began = Clock::now();
    std::vector<double> lateness;
    int now = second();
    CHECK(eventually([&] {
        now = reach(now + 1);
        lateness.push_back(seconds_since(began) - now);
        if (lateness.size() < 4) {
            return false;
        }
        const auto [least, most] = std::minmax_element(lateness.end() - 4, lateness.end());
        return *most - *least < 0.05;
    }));
}

TEST_CASE_METHOD(Screening, "a long stall is not made up") {
    reach(second() + 1);
    program().signal(SIGSTOP);
    std::this_thread::sleep_for(2500ms);
    const int stopped = second();
    const Clock::time_point resumed = Clock::now();
    program().signal(SIGCONT);
    reach(stopped + 2);
    // Over 60 ticks lie between. The title may have lagged by six, and six are made up.
    CHECK(seconds_since(resumed) > (60 - 2 * 6) / 60.0);
}

TEST_CASE_METHOD(Visit, "on an AZERTY keyboard the screen names the keys by their labels") {
    start();
    for (const char* row :
         {"DAILY RUN", "PRACTICE", "HIGH SCORES", "CAREER", "CUP", "MODS", "OPTIONS"}) {
        press('d', row);
    }
    press('a', "OPTIONS: GAME");
    press('d', "OPTIONS: CONTROLS");
    press('a', "CONTROLS: KEYBOARD");
    press('a', "KEYBOARD: up up, w");
    REQUIRE(Process({x.variable(), "setxkbmap", "fr"}).wait().code == 0);
    press('d', "KEYBOARD: down");
    press('d', "KEYBOARD: left left, q");
}

TEST_CASE_METHOD(Visit, "with no audio device the program plays on, and says so once") {
    launcher = {"SDL_AUDIODRIVER=alsa", "AUDIODEV=absent", HALFSPACE_PROGRAM};
    score_in_pipe(*this);
    const Ending outcome = close();
    CAPTURE(outcome.err);
    CHECK(outcome.code == 0);
    CHECK(count_of("halfspace: playing without sound: ", outcome.err) == 1);
    CHECK(scores_with_replays(data_dir) == 1);
}

TEST_CASE_METHOD(Visit, "a run is saved when its terminal is closed") {
    score_in_pipe(*this);
    program().signal(GENERATE(SIGHUP, SIGINT));
    check_ends();
    CHECK(scores_with_replays(data_dir) == 1);
}

TEST_CASE_METHOD(Visit, "a run is saved when the display is lost") {
    score_in_pipe(*this);
    x.stop();
    program().wait();
    CHECK(scores_with_replays(data_dir) == 1);
}

TEST_CASE_METHOD(Visit, "SIGKILL at the initials, in a pause or in play costs no score") {
    const std::string place = GENERATE("GAME OVER: INITIAL 1", "PAUSED", "PLAYING");
    CAPTURE(place);
    // Left alone, a run of Pipe is soon over. One of Invaders outlasts the half minute between
    // saves.
    start({"play", place == "PLAYING" ? "invaders" : "pipe", "--seed", "1", "--difficulty", "easy",
           "--threads", "1"});
    resize({320, 240});
    if (place == "PLAYING") {
        order('A');
    } else if (place == "PAUSED") {
        await_frames(40);
        order('s');
    }
    await(place);
    CHECK(eventually([&] { return data.read("scores.toml").has_value(); }));
    CHECK(x.title().find(place) != std::string::npos);
    program().signal(SIGKILL);
    CHECK(program().wait().code == 128 + SIGKILL);
    CHECK(scores_with_replays(data_dir) == 1);
}

TEST_CASE_METHOD(Visit, "play --record keeps the old replay until something is played") {
    const std::string file = folder / "keep.hsr";
    REQUIRE(Process({HALFSPACE_PROGRAM, "run", "pipe", "--ticks", "60", "--record", file})
                .wait()
                .code == 0);
    const std::string old = read_file(file);
    const bool played = GENERATE(false, true);
    start({"play", "invaders", "--record", file});
    await_frames(5);
    if (played) {
        x.xdotool({"keydown", "Left"});
        await_frames(5);
    }
    close();
    CHECK((read_file(file) == old) == !played);
}

TEST_CASE_METHOD(Visit, "the window has an icon, and opens at the size that it was given") {
    const auto opens_at = [&](Size size) {
        REQUIRE(eventually([&] { return x.window() == 0; }));
        start();
        return x.screenshot().size == size;
    };
    CHECK(opens_at({640, 360}));
    const Picture icon = x.icon();
    CHECK(icon.size == Size{128, 128});
    CHECK(std::set(icon.pixels.begin(), icon.pixels.end()).size() > 5);
    resize({501, 403});
    press('d', "DAILY RUN");
    close();
    CHECK(opens_at({501, 403}));
    close();

    // The first form of the file, from a larger display; and a damaged one.
    data.write("window.toml", "width = 3000\nheight = 300\nmaximised = false\n");
    CHECK(opens_at({800, 300}));
    close();
    data.write("window.toml", "width = wide");
    CHECK(opens_at({640, 360}));
}

TEST_CASE_METHOD(Visit, "settings that are empty, from another system or cut short are used") {
    const auto [text, difficulty, damaged] = GENERATE(table<std::string, std::string, bool>(
        {{"", "normal", false},
         {"\xef\xbb\xbf[game]\r\ndifficulty = \"hard\"\r\n", "hard", false},
         {"[game]\ndifficulty = \"easy\"\ninitials = \"A", "easy", true}}));
    data.write("settings.toml", text);
    start();
    press('a', "START");
    press('d', "DIFFICULTY " + difficulty);
    const Ending outcome = close();
    CAPTURE(outcome.err);
    CHECK(count_of("settings.toml:3: ", outcome.err) == (damaged ? 1 : 0));
    CHECK(data.read(damaged ? "settings.damaged-1.toml" : "settings.toml") == text);
}

TEST_CASE_METHOD(Visit,
                 "on a full disk or in a read-only folder the old scores stay, with a message") {
    ScoreBook book(data, {});
    enter(book, {.game = "pipe", .end = {{.score = 1}}});
    const auto before = files_in(data_dir);
    const bool full = GENERATE(true, false);
    if (full) {
        // Room for the message, and for no replay. X's shared memory is not a file.
        launcher = {"prlimit", "--fsize=500", HALFSPACE_PROGRAM};
    } else {
        fs::permissions(data_dir, fs::perms{0555});
        fs::permissions(data_dir + "/replays", fs::perms{0555});
    }
    if (!full && geteuid() == 0) {
        // Permissions do not bind root, and another user may not be able to reach the build.
        fs::permissions(folder / "", fs::perms{0755});
        fs::copy_file(HALFSPACE_PROGRAM, folder / "halfspace");
        launcher = {"setpriv", "--reuid=65534", "--regid=65534", "--clear-groups",
                    folder / "halfspace"};
    }
    score_in_pipe(*this);
    const Ending outcome = close();
    fs::permissions(data_dir, fs::perms::owner_all);
    fs::permissions(data_dir + "/replays", fs::perms::owner_all);
    CAPTURE(outcome.err);
    CHECK(outcome.code == 0);
    CHECK(count_of("scores are not saved: ", outcome.err) > 0);
    CHECK(count_of(full ? "File too large" : "Permission denied", outcome.err) > 0);
    CHECK((files_in(data_dir) == before));
}

TEST_CASE("two copies that end at once keep both scores, in a folder of any name") {
    Visit first;
    Visit second;
    first.data_dir = second.data_dir = first.folder / "Spielst\xc3\xa4nde \xe9\x81\x8a";
    score_in_pipe(first);
    score_in_pipe(second);
    first.program().signal(SIGTERM);
    second.program().signal(SIGTERM);
    first.check_ends();
    second.check_ends();
    CHECK(scores_with_replays(first.data_dir) == 2);
}

TEST_CASE_METHOD(Visit, "an idle menu draws few frames, and a paused game none") {
    start({"--threads", "1"});
    // A busy machine would hide a waste of the processor, but not the frames that it pays for.
    x.xdotool({"windowfocus", std::to_string(x.root())});
    const auto shows_few_frames = [&] {
        int frames = 0;
        int looks = 0;
        Picture last = x.screenshot();
        for (const Clock::time_point began = Clock::now(); seconds_since(began) < 1;) {
            ++looks;
            Picture now = x.screenshot();
            frames += now == last ? 0 : 1;
            last = std::move(now);
            std::this_thread::sleep_for(10ms);
        }
        return looks > 25 && frames > 0 && frames <= 13;
    };
    CHECK(eventually(shows_few_frames));
    CHECK(eventually([&] { return load() < effort(20, 70) / 100.0; }));

    x.xdotool({"windowfocus", std::to_string(x.window())});
    press('a', "START");
    press('a', "PLAYING");
    press('s', "PAUSED");
    CHECK(eventually([&] { return load() < effort(2, 5) / 100.0; }));
}

TEST_CASE_METHOD(Visit, "a minimised window rests, and comes back paused") {
    start({"play", "fortress"});
    await("PLAYING");
    const std::string window = std::to_string(x.window());
    x.xdotool({"windowunmap", "--sync", window});
    CHECK(eventually([&] { return load() < 0.02; }));
    x.xdotool({"windowmap", "--sync", window});
    await("PAUSED: RESUME");
}

TEST_CASE("a timedemo needs no display, counts wall time, and leaves the settings alone") {
    const Folder folder;
    write_file(folder / "settings.toml", "[display]\nvsync = true # mine\n");
    const auto before = files_in(folder / "");
    const Clock::time_point began = Clock::now();
    Process bench({"SDL_VIDEODRIVER=none", HALFSPACE_PROGRAM, "bench", "invaders", "--ticks",
                   std::to_string(effort(3000, 600)), "--size", "64x48", "--threads", "1", "--json",
                   "--data-dir", folder / ""});
    // Time in which it is given no processor must count too.
    while (bench.out().empty() && bench.err().empty()) {
        bench.signal(SIGSTOP);
        std::this_thread::sleep_for(20ms);
        bench.signal(SIGCONT);
        std::this_thread::sleep_for(10ms);
    }
    const Ending outcome = bench.wait();
    const double wall = seconds_since(began);
    REQUIRE(outcome.code == 0);
    const auto report = nlohmann::json::parse(outcome.out);
    const double seconds = report.at("seconds");
    const double frames = report.at("frames");
    CHECK(seconds <= wall);
    CHECK(report.at("worst_ms").get<double>() >= 15);
    CHECK(report.at("fps").get<double>() == Approx(frames / seconds).epsilon(0.01));
    CHECK((files_in(folder / "") == before));
}
