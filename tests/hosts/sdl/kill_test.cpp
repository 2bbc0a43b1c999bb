// SIGKILL for the real program, at each step of a save in turn. `kill_test` prints where they fell.
#include "common/file_storage.hpp"
#include "common/system.hpp"
#include "records/replay/replay_file.hpp"
#include "records/scores/score_book.hpp"
#include "records/scores/scores.hpp"
#include "records/settings/settings_store.hpp"
#include "support/catch.hpp"
#include "support/effort.hpp"
#include "support/scores.hpp"
#include "support/tracer.hpp"
#include "support/x_server.hpp"

#include <csignal>
#include <deque>
#include <fstream>
#include <iostream>
#include <thread>

#include <sys/stat.h>

using namespace halfspace;
using namespace halfspace::test;
namespace fs = std::filesystem;

namespace {

using Files = std::map<std::string, std::string>;

void no_message(const std::string& message) {
    FAIL(message);
}

// A data folder whose program is killed while it holds the lock, which it does only to save.
struct Victim {
    [[nodiscard]] bool saving() const {
        std::error_code error;
        return !FileLock(folder / ".lock", error).try_hold();
    }

    // Runs on to a stop in a save, `stride` later than the last time. After the last stop of the
    // last of `saves`, it returns false and starts again from the first.
    [[nodiscard]] bool reach_next_stop(Tracer& tracer, int saves, int stride) {
        int stops = 0;
        for (bool inside = false; saves > 0 && tracer.step();) {
            const bool was_inside = std::exchange(inside, saving());
            saves -= was_inside && !inside ? 1 : 0;
            if (inside && stops++ == next_stop) {
                next_stop += stride;
                return true;
            }
        }
        REQUIRE(stops > 0);
        // A run that a busy machine gave no time to score makes only one save.
        if (saves == 0) {
            next_stop = ++sweeps % stride;
        }
        return false;
    }

    // What is in the draft, if the kill left one. There is never a second in a folder.
    [[nodiscard]] static std::string drafts(const Files& files) {
        std::string found = "no draft";
        for (const auto& [name, bytes] : files) {
            CAPTURE(name);
            if (fs::path(name).filename() == ".halfspace-draft") {
                found = bytes.empty() ? "an empty draft" : "a written draft";
            } else if (name.ends_with(".hsr")) {
                CHECK_NOTHROW(decode_replay(bytes, name));
            } else {
                CHECK((name == ".lock" || name == "scores.toml" || name == "settings.toml"));
            }
        }
        return found;
    }

    void report(const char* what) const {
        std::cout << sweeps << " whole passes through a save of " << what << '\n';
        for (const auto& [place, count] : places) {
            std::cout << count << " kills while saving " << what << ": " << place << '\n';
        }
    }

    Folder folder;
    FileStorage storage{folder / ""};
    int next_stop = 0;
    int sweeps = 0;
    std::map<std::string, int> places;
};

// A full board of Pipe whose last place any run will take.
std::vector<Score> make_room(FileStorage& storage) {
    Scores scores = ScoreBook(storage, no_message).scores();
    if (scores.entries.size() == board_size && scores.entries.back().points > 1) {
        scores.entries.resize(board_size / 2);
        storage.write("scores.toml", to_text(scores));
    }
    ScoreBook book(storage, no_message);
    static const RuleSet rules{.edition = Editions(Assets{}).newest("pipe")};
    while (book.scores().entries.size() < board_size) {
        const std::uint64_t seed = book.scores().entries.size();
        enter(book, {.game = "pipe", .setup = {.seed = seed}, .end = {{.score = 1}}}, "OLD",
              {2031, 4, 9}, 0, rules);
    }
    return book.scores().entries;
}

// Runs of Pipe that have had time to score, held still. They wait for that time side by side.
struct Runs {
    Runs(const std::string& folder, int count) {
        for (int run = 0; run < count; ++run) {
            programs.emplace_back(Words{"SDL_VIDEODRIVER=dummy", "SDL_AUDIODRIVER=none",
                                        HALFSPACE_PROGRAM, "play", "pipe", "--threads", "1",
                                        "--data-dir", folder});
        }
        // It says that it has no sound just before its first tick.
        for (const Process& program : programs) {
            REQUIRE(eventually([&] { return !program.err().empty(); }));
        }
        std::this_thread::sleep_for(std::chrono::milliseconds(effort(500, 1500)));
        for (Process& program : programs) {
            tracers.push_back(std::make_unique<Tracer>(program));
        }
    }

    std::deque<Process> programs;
    std::vector<std::unique_ptr<Tracer>> tracers;
};

// Checks that the board is as it was, or has a new score in place of its last. Returns which.
bool has_new_score(FileStorage& storage, const std::vector<Score>& before) {
    ScoreBook book(storage, no_message);
    const std::vector<Score>& after = book.scores().entries;
    REQUIRE(after.size() == board_size);
    for (const Score& score : std::span(before).first(board_size - 1)) {
        REQUIRE(book.scores().contains(score));
    }
    for (const Score& score : after) {
        REQUIRE(book.replay(score).value_or(Replay{}).end.status.score == score.points);
    }
    return after != before;
}

} // namespace

TEST_CASE_METHOD(Victim, "150 kills while a score and its replay are saved lose nothing") {
    const int wanted = effort(150, 12);
    for (int kills = 0, rounds = 0; kills < wanted; ++rounds) {
        REQUIRE(rounds < 50);
        Runs runs(folder / "", std::min(wanted - kills, effort(19, 3)));
        for (std::size_t run = 0; run < runs.programs.size(); ++run) {
            const std::vector<Score> before = make_room(storage);
            const std::string last = read_file(folder / "replays/pipe-last.hsr");
            // As when the window is closed: it saves the score, and the run as the last one.
            runs.programs[run].signal(SIGTERM);
            const bool inside = reach_next_stop(*runs.tracers[run], 1, effort(3, 23));
            runs.tracers[run].reset();
            const int code = runs.programs[run].wait().code;

            const bool entered = has_new_score(storage, before);
            const Files files = files_in(folder / "");
            const std::string draft = drafts(files);
            REQUIRE((last.empty() || files.count("replays/pipe-last.hsr") == 1));
            if (inside) {
                REQUIRE(code == 128 + SIGKILL);
                ++kills;
                ++places[(entered ? "new scores, " : "old scores, ") + draft];
            }
        }
    }
    report("scores");
    CHECK(places.size() >= effort(6, 2));
}

TEST_CASE_METHOD(Victim, "50 kills while the settings are saved lose nothing") {
    const XServer x({640, 360});
    SettingsStore(storage, no_message)
        .set({.initials = "OLD", .master_volume = 30, .last_game = "invaders"});
    for (int kills = 0; kills < effort(50, 8);) {
        const Settings before = SettingsStore(storage, no_message).get();
        REQUIRE(eventually([&] { return x.window() == 0; }));
        Process program({x.variable(), "SDL_VIDEODRIVER=x11", "SDL_AUDIODRIVER=none",
                         HALFSPACE_PROGRAM, "play", "invaders", "--threads", "1", "--data-dir",
                         folder / ""});
        REQUIRE(eventually([&] { return x.title().starts_with("Halfspace - "); }));
        bool inside = false;
        {
            Tracer tracer(program);
            x.send_key("F3");
            inside = reach_next_stop(tracer, 1, effort(1, 7));
        }
        REQUIRE(program.wait().code == 128 + SIGKILL);

        Settings after = SettingsStore(storage, no_message).get();
        const int steps =
            (static_cast<int>(after.overlay) + 4 - static_cast<int>(before.overlay)) % 4;
        after.overlay = before.overlay;
        REQUIRE(after == before);
        REQUIRE((steps == 1 || (inside && steps == 0)));
        const std::string draft = drafts(files_in(folder / ""));
        if (inside) {
            ++kills;
            ++places[(steps == 1 ? "new settings, " : "old settings, ") + draft];
        }
    }
    report("settings");
    CHECK(places.size() >= effort(4, 2));
}

TEST_CASE("a file that a command writes is the old one or the new, whole, whatever happens") {
    const std::string flag = GENERATE("--record", "--shot", "--sheet", "--wav");
    CAPTURE(flag);
    const Folder folder;
    const std::string file = folder / "mine";
    const auto through = [&](Words command) {
        command.insert(command.end(), {HALFSPACE_PROGRAM, "run", "pipe", "--ticks", "5", "--size",
                                       "64x48", "--threads", "1", flag, file});
        return command;
    };
    REQUIRE(Process(through({})).wait().code == 0);
    const std::string fresh = read_file(file);
    const std::string precious = fresh + "precious";
    const Files old{{"mine", precious}};
    write_file(file, precious);
    fs::permissions(file, fs::perms{0600});

    const Ending full = Process(through({"prlimit", "--fsize=200"})).wait();
    CHECK(full.code == 1);
    CHECK(full.err.find("mine': File too large") != std::string::npos);
    REQUIRE((files_in(folder / "") == old));

    // It waits at a pipe until it is being traced.
    const Folder aside;
    const std::string gate = aside / "gate";
    REQUIRE(mkfifo(gate.c_str(), 0600) == 0);
    // Twice it is killed as it writes, and then it is watched to the end.
    for (const bool killed : {true, true, false}) {
        Process program(through({"sh", "-c", "read go <\"$0\"; exec \"$@\"", gate}));
        Tracer tracer(program);
        const Files before = files_in(folder / "");
        bool cleared = before.size() == 1;
        std::fstream opened(gate);
        opened << "go\n" << std::flush;
        while (tracer.step()) {
            const Files now = files_in(folder / "");
            REQUIRE((now.at("mine") == precious || (!killed && now.at("mine") == fresh)));
            REQUIRE(now.size() <= 2);
            cleared = cleared || now.size() == 1;
            if (killed && cleared && now.size() == 2 && !now.begin()->second.empty()) {
                break;
            }
        }
    }
    CHECK((files_in(folder / "") == Files{{"mine", fresh}}));
    CHECK(fs::status(file).permissions() == fs::perms{0600});
}

TEST_CASE("a command writes through a link, and to its standard output") {
    const Folder folder;
    write_file(folder / "real.wav", "");
    fs::create_symlink(folder / "real.wav", folder / "link.wav");
    const auto sound_to = [](const std::string& path) {
        return Process({"sh", "-c", "\"$0\" run pipe --ticks 1 --wav \"$1\" | head -c 4",
                        HALFSPACE_PROGRAM, path})
            .wait()
            .out;
    };
    CHECK(sound_to("/dev/stdout") == "RIFF");
    CHECK(sound_to(folder / "link.wav") == "game");
    CHECK(fs::is_symlink(folder / "link.wav"));
    CHECK(read_file(folder / "real.wav").starts_with("RIFF"));
}
