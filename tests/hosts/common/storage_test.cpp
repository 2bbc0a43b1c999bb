// Scores and settings in real files, with real processes, when things go wrong.
#include "common/file_storage.hpp"
#include "records/scores/score_book.hpp"
#include "records/settings/settings_store.hpp"
#include "support/catch.hpp"
#include "support/process.hpp"
#include "support/scores.hpp"

#include <csignal>
#include <thread>

#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace halfspace;
using namespace halfspace::test;
namespace fs = std::filesystem;

namespace {

// One copy of the arcade.
struct Copy {
    explicit Copy(const std::string& folder) : storage(folder) {}

    void score(int points, const std::string& game = "walker") {
        enter(book, {.game = game, .end = {{.score = points}}});
    }

    // How many scores there are, or -1 if one lacks its replay or there has been any message.
    int valid_scores() {
        for (const Score& each : book.scores().entries) {
            if (book.replay(each).value_or(Replay{}).end.status.score != each.points) {
                return -1;
            }
        }
        return messages.empty() ? static_cast<int>(book.scores().entries.size()) : -1;
    }

    [[nodiscard]] bool said(const char* part) const {
        return messages.find(part) != std::string::npos;
    }

    std::string messages;
    Notify notify = [this](const std::string& message) { messages += message + "\n"; };
    FileStorage storage;
    ScoreBook book{storage, notify};
    SettingsStore settings{storage, notify};
};

// Runs `action` in a new process, which succeeds if it returns true.
pid_t start_child(const std::function<bool()>& action) {
    const pid_t child = fork();
    if (child == 0) {
        try {
            _exit(action() ? 0 : 1);
        } catch (...) {
            _exit(2);
        }
    }
    REQUIRE(child > 0);
    return child;
}

bool succeeds(pid_t child) {
    int status = 0;
    return waitpid(child, &status, 0) == child && status == 0;
}

std::map<std::string, std::string> contents(const std::string& folder) {
    std::map<std::string, std::string> files;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
        files[entry.path()] = entry.is_directory() ? "" : read_file(entry.path());
    }
    return files;
}

} // namespace

TEST_CASE("a folder with any name is made at the first save, and not before") {
    const Folder root;
    const std::string folder = root / "Spielst\xc3\xa4nde \xe9\x81\x8a/new";
    Copy first(folder);
    CHECK(fs::is_empty(root / ""));
    first.score(10);
    first.settings.set({.crt = true});
    Copy second(folder);
    CHECK(second.valid_scores() == 1);
    CHECK(second.settings.get().crt);
}

TEST_CASE("a full disk or a read-only folder leaves the old files, and gets a message") {
    const Folder root;
    const std::string folder = root / "data";
    Copy(folder).score(10);
    Copy(folder).settings.set({.crt = true});
    const auto before = contents(folder);

    const bool full = GENERATE(true, false);
    if (!full) {
        fs::permissions(root / "", fs::perms{0755});
        for (const auto& file : before) {
            fs::permissions(file.first, fs::perms{0555});
        }
        fs::permissions(folder, fs::perms{0555});
    }
    CHECK(succeeds(start_child([&] {
        // There is room for the replay and half of the scores. Permissions do not bind root.
        const rlimit room{200, 200};
        const uid_t nobody = 65534;
        std::signal(SIGXFSZ, SIG_IGN);
        if (full ? setrlimit(RLIMIT_FSIZE, &room) != 0 : geteuid() == 0 && setuid(nobody) != 0) {
            return false;
        }
        Copy copy(folder);
        copy.score(20);
        copy.settings.set({.vsync = false});
        return copy.book.scores().entries.size() == 2 && copy.said("scores are not saved") &&
               copy.said("settings are not saved") &&
               copy.said(full ? "scores.toml': File too large" : "Permission denied");
    })));
    fs::permissions(folder, fs::perms::owner_all);
    fs::permissions(folder + "/replays", fs::perms::owner_all);
    CHECK(contents(folder) == before);
    CHECK(Copy(folder).valid_scores() == 1);
}

TEST_CASE("a lock that another user left does not stop a save") {
    const Folder root;
    const std::string folder = root / "data";
    Copy(folder).score(10);
    fs::permissions(root / "", fs::perms{0755});
    fs::permissions(folder, fs::perms::all);
    fs::permissions(folder + "/replays", fs::perms::all);
    fs::permissions(folder + "/.lock", GENERATE(fs::perms{0444}, fs::perms::none));
    CHECK(succeeds(start_child([&] {
        const uid_t nobody = 65534;
        if (geteuid() == 0 && setuid(nobody) != 0) {
            return false;
        }
        Copy(folder).score(20);
        return true;
    })));
    CHECK(Copy(folder).valid_scores() == 2);
}

TEST_CASE("a data folder that is a file, or scores that are a folder, get a message") {
    const Folder folder;
    write_file(folder / "file", "mine");
    Copy in_file(folder / "file");
    in_file.score(10);
    CHECK(in_file.said("scores are not saved: cannot make the folder"));
    CHECK(read_file(folder / "file") == "mine");

    fs::create_directory(folder / "scores.toml");
    CHECK(Copy(folder / "").said("scores.toml': it is not a plain file"));
}

TEST_CASE("SIGKILL while saving leaves a full board, its replays, and no lock") {
    const Folder folder;
    for (int points = 1; points <= board_size; ++points) {
        Copy(folder / "").score(points);
    }
    for (int round = 0; round < 30; ++round) {
        const std::string before = read_file(folder / "scores.toml");
        const pid_t child = start_child([&] {
            Copy copy(folder / "");
            while (copy.messages.empty()) {
                copy.score(copy.book.scores().entries.front().points + 1);
            }
            return false;
        });
        const bool saving = eventually([&] { return read_file(folder / "scores.toml") != before; });
        std::this_thread::sleep_for(std::chrono::microseconds(round * 137));
        kill(child, SIGKILL);
        REQUIRE_FALSE(succeeds(child));
        REQUIRE(saving);
        REQUIRE(Copy(folder / "").valid_scores() == board_size);
    }
}

TEST_CASE("two processes that save at once keep all their scores") {
    const Folder folder;
    constexpr int runs = 40;
    const auto play = [&](const std::string& name) {
        return start_child([&] {
            Copy copy(folder / "new");
            for (int run = 0; run < runs; ++run) {
                copy.score(run + 1, name + std::to_string(run / board_size));
            }
            return copy.messages.empty();
        });
    };
    const pid_t first = play("first");
    const pid_t second = play("second");
    CHECK(succeeds(first));
    CHECK(succeeds(second));
    CHECK(Copy(folder / "new").valid_scores() == 2 * runs);
}

TEST_CASE("settings that are a link stay one") {
    const Folder folder;
    const Folder dotfiles;
    write_file(dotfiles / "mine.toml", "");
    fs::create_symlink(dotfiles / "mine.toml", folder / "settings.toml");
    Copy(folder / "").settings.set({.crt = true});
    CHECK(fs::is_symlink(folder / "settings.toml"));
    CHECK(read_file(dotfiles / "mine.toml").find("crt = true") != std::string::npos);
}
