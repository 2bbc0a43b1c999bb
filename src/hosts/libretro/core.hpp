// The arcade as a libretro core. exports.cpp makes one Core when the front end loads a game, and
// passes each of libretro's calls on to it. It joins an App to the front end's pads, video, sound,
// save folder and save states.
#pragma once

#include "arcade/app.hpp"
#include "libretro/video.hpp"

#include <chrono>

namespace halfspace::libretro {

/// All that exists between retro_load_game and retro_unload_game. A frame is one tick.
class Core {
public:
    /// Opens on the title. `frontend` outlasts it. `content` may be null, and counts only if it is
    /// a mod. Throws if it cannot start.
    Core(const Frontend& frontend, const retro_game_info* content);

    /// As App::save and App::load.
    [[nodiscard]] bool save(std::span<std::uint8_t> state);
    [[nodiscard]] bool load(std::span<const std::uint8_t> state);

    /// The picture's size and rate, and the sound's.
    [[nodiscard]] retro_system_av_info describe() const { return video_.describe(); }

    /// Runs one frame. `late` is whether the front end's sound is about to run dry.
    void run(bool late);

    /// Saves the score of a run in progress, and goes back to the title.
    void reset();

    /// Saves the score of a run in progress, and stills the pads.
    void close();

private:
    using Clock = std::chrono::steady_clock;

    [[nodiscard]] std::unique_ptr<App> make_app();
    void follow_options();
    void show(Clock::time_point began, bool late);
    void sound(bool heard);
    void rumble(float strength);

    const Frontend& frontend_;
    /// The content's, which takes the place of those that are installed.
    std::optional<ModSource> mod_;
    Assets assets_;
    CoreOptions options_;
    Video video_;
    std::unique_ptr<Storage> storage_;
    retro_rumble_interface motors_;
    /// The shake that this tick has asked for, and the ticks that are left of the last one.
    float shake_ = 0;
    int shake_ticks_ = 0;
    /// In milliseconds: the least sound that the front end has been asked to keep ready.
    unsigned latency_ = 0;
    /// Whether frames that are not wanted may be those of run-ahead. Until a state is used they
    /// cannot be: it is a front end with no display, which still takes screenshots.
    bool may_run_ahead_ = false;
    Clock::time_point last_frame_ = Clock::now();
    std::unique_ptr<App> app_;
};

} // namespace halfspace::libretro
