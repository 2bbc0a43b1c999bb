// The arcade as a host sees it. It knows nothing of windows, clocks or devices.
#pragma once

#include "arcade/pause_card.hpp"

#include <string>

namespace halfspace {

/// What a player can ask of the arcade, apart from playing.
enum class Request : std::uint8_t {
    toggle_pause,
    /// Pauses, and never resumes: for when the player has gone.
    pause,
    /// Pauses a run in progress, and otherwise leaves the arcade.
    back,
    next_camera,
};

/// A game, its camera and the pause card. A host calls tick sixty times a second, passes on
/// requests, and calls render for each frame that it wants.
class App {
public:
    /// Starts a run. Throws if the content is wrong, or the game has no such level.
    App(const GameInfo& info, const Assets& assets, const Setup& setup, std::size_t camera = 0);

    /// Advances the game, unless it is paused.
    void tick(const Input& input);

    /// Acts on a request at once.
    void request(Request what);

    /// Adds the present frame to a list that has been begun.
    void render(DrawList& list, const DeviceNames& names = {}) const;

    /// The run.
    [[nodiscard]] const Game& game() const { return *game_; }

    /// While this holds, ticks change nothing.
    [[nodiscard]] bool paused() const { return paused_; }

    /// Whether the player has asked to leave.
    [[nodiscard]] bool done() const { return done_; }

    /// A line for a window's title bar.
    [[nodiscard]] const std::string& title() const { return paused_ ? paused_title_ : title_; }

private:
    std::unique_ptr<Game> game_;
    PauseCard pause_card_;
    std::string title_;
    std::string paused_title_;
    std::size_t camera_count_;
    std::size_t camera_;
    bool paused_ = false;
    bool done_ = false;
};

} // namespace halfspace
