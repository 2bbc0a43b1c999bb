// The arcade in a real window. The title bar says where the player is, and each press waits for
// it, so nothing depends on how fast the machine is.
#pragma once

#include "common/file_storage.hpp"
#include "records/scores/score_book.hpp"
#include "support/catch.hpp"
#include "support/x_server.hpp"

#include <csignal>
#include <fstream>
#include <map>
#include <thread>

namespace halfspace::test {

/// A display, a data folder, and the program that a player has started with them.
class Visit {
public:
    explicit Visit(bool pad = false, Size screen = {800, 480}) : x(screen), pad_(pad) {}

    XServer x;
    Folder folder;
    FileStorage data{folder / "data"};

    /// The program, after any variables or other programs that it is started through.
    Words launcher{HALFSPACE_PROGRAM};
    std::string data_dir = folder / "data";

    // Starts the program, or the same with a virtual pad.
    void start(const Words& arguments = {}) {
        Words command{x.variable(), "SDL_VIDEODRIVER=x11", "SDL_AUDIODRIVER=dummy"};
        write_file(folder / "orders", "");
        if (pad_) {
            command.insert(command.end(), {PAD_CABINET, folder / "data", folder / "orders"});
        } else {
            command.insert(command.end(), launcher.begin(), launcher.end());
            command.insert(command.end(), {"--data-dir", data_dir});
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

    // Waits for this many different frames, each of which is at least a tick, or for play to stop.
    void await_frames(int frames) const {
        Picture last;
        REQUIRE(eventually([&] {
            Picture now = x.screenshot();
            frames -= now == last ? 0 : 1;
            last = std::move(now);
            return frames < 0 || x.title().find("PLAYING") == std::string::npos;
        }));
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

    [[nodiscard]] Process& program() const { return *program_; }

    // Moves the window to the top left corner, and gives it this size.
    void resize(Size size) const {
        const std::string window = std::to_string(x.window());
        x.xdotool({"windowmove", window, "0", "0", "windowsize", window, std::to_string(size.width),
                   std::to_string(size.height)});
    }

    void check_ends() {
        const Ending outcome = program_->wait();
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
    Ending close() {
        program_->signal(SIGTERM);
        return program_->wait();
    }

    [[nodiscard]] std::vector<Score> top(Difficulty difficulty) {
        return ScoreBook(data, [](const std::string& message) { FAIL(message); })
            .scores()
            .top({.game = "fortress",
                  .difficulty = difficulty,
                  .edition = Editions(Assets{}).newest("fortress")});
    }

private:
    bool pad_;
    std::unique_ptr<Process> program_;
};

} // namespace halfspace::test
