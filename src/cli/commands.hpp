// The commands of the halfspace program. main.cpp reads the command line into Options, checks
// them, and calls one of the functions below, which reports a failure by throwing. To add a
// command, declare it here and give it its flags there.
#pragma once

#include "arcade/video/fit.hpp"
#include "arcade/video/screen.hpp"
#include "cli/viewer.hpp"
#include "games/games.hpp"

#include <optional>
#include <string>

namespace halfspace {

/// The choices of --pilot.
enum class PilotKind : std::uint8_t { automatic, novice, expert, idle, random };

/// How long `run` and `bench` last unless told: a minute of play.
inline constexpr int default_ticks = 3600;

/// Everything that the command line can say. A path is empty if it was not given.
struct Options {
    RenderOptions render;
    const GameInfo* game = nullptr;
    /// Unless given: 1, or for `play` a new one each time.
    std::optional<std::uint64_t> seed;
    int level = 1;
    int stage = 1;
    /// Unless given: normal, or for `play` the one in the settings. So for each of the choices.
    std::optional<Difficulty> difficulty;
    std::array<std::optional<std::uint8_t>, std::tuple_size_v<Chosen>> chosen;
    /// A position in the game's list of cameras.
    std::size_t camera = 0;
    std::optional<int> ticks;
    /// How many ticks `bench` leaves undrawn before each that it draws.
    int frame_skip = 0;
    PilotKind pilot = PilotKind::automatic;
    std::string input;
    Size size = standard_size;
    std::string shot;
    std::string sheet;
    std::string wav;
    /// Where --animation writes, and how many of the run's last ticks it shows.
    std::string animation;
    int animation_ticks = 300;
    /// Where --record writes, and what `replay` reads.
    std::string record;
    std::string replay;
    bool verify = false;
    /// For open_storage.
    std::string data_dir;
    /// The folder or zip file of --mod, `check` or `pack`.
    std::string mod;
    /// Where `pack` writes.
    std::string packed;
    /// Whether `check` has the autopilot try the levels.
    bool autopilot = false;
    /// Where `export` writes.
    std::string export_folder;
    /// Whether `export`, `scores` or `career` keeps to `game`.
    bool only_game = false;
    /// Whether --profile is `handheld`.
    bool handheld = false;
    bool json = false;
    /// What `view` shows, how and from where.
    std::string model;
    ViewMode mode = ViewMode::shaded;
    Orbit orbit;

    /// The run that these options ask for. What they leave open is as in `usual`.
    [[nodiscard]] Setup setup(Setup usual = {}) const {
        for (std::size_t index = 0; index < chosen.size(); ++index) {
            usual.chosen[index] = chosen[index].value_or(usual.chosen[index]);
        }
        const int first = game != nullptr ? terms_of(game->choices, usual.chosen).level : 1;
        return {seed.value_or(usual.seed), level > 1 ? level : first,
                difficulty.value_or(usual.difficulty), stage, usual.chosen};
    }
};

/// Runs a game with no window, and reports how it went.
void run_command(const Options& options);

/// Plays a replay with no window, reports how it went, and throws if it parts from its recording.
void verify_command(const Options& options);

/// Times a game's frames, drawn as fast as they can be.
void bench_command(const Options& options);

/// Hands a model to `show`, or writes its picture and its counters.
void view_command(const Options& options, void (*show)(Viewer&, bool several_models));

/// Loads all content, with any mod, and throws every fault.
void check_command(const Options& options);

/// Checks a mod, and writes it as a zip file.
void pack_command(const Options& options);

/// Writes the built-in content into a folder, and leaves alone the files that are there.
void export_command(const Options& options);

/// Lists the stored scores.
void scores_command(const Options& options);

/// Lists the challenges, unlocks and medals, and how far the player has come with them.
void career_command(const Options& options);

/// Describes this build and this machine.
void info_command(const Options& options, const std::optional<std::string>& display);

// The rest need a window. src/hosts/sdl supplies them, or no_window.cpp in a build without SDL.

/// Opens the arcade on its title.
void menu_command(const Options& options);

/// Shows a replay in a window.
void watch_command(const Options& options);

/// Plays a game in a window.
void play_command(const Options& options);

/// Lets the user turn a model round in a window.
void show_in_window(Viewer& viewer, bool several_models);

/// SDL's name for the display that a window would open on, such as "x11", if there is one.
[[nodiscard]] std::optional<std::string> find_display();

} // namespace halfspace
