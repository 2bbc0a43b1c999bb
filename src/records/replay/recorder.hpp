// Writes a run down as it is played.
#pragma once

#include "records/replay/replay.hpp"

namespace halfspace {

/// Starts, ticks and records a game. The first hour of a run allocates nothing.
class Recorder {
public:
    /// Starts a run. `game` was made by `info` from `assets`, and outlasts the recorder.
    Recorder(Game& game, const GameInfo& info, const Assets& assets, const Setup& setup);

    /// Forgets the run and starts another.
    void start(const Setup& setup);

    /// Ticks the game and records it. Once the run is over, the game goes on with no input and
    /// the replay stays as it is: to retry, call start. A replay also ends at max_replay_ticks.
    void tick(const Input& input);

    /// Marks the run as played below full speed.
    void mark_slowed() { replay_.assists.slowed = true; }

    /// Takes the game back to tick `to`, forgets what followed, and marks the run as rewound.
    /// `snapshot` is of tick `from`, which is no later.
    void rewind(std::span<const std::uint8_t> snapshot, int from, int to);

    /// Goes on from another recording. `game` stands at its end, and outlasts the recorder.
    void resume(Game& game, const Replay& replay) {
        game_ = &game;
        replay_ = replay;
    }

    /// The run so far, which is whole at any moment.
    [[nodiscard]] const Replay& replay() const { return replay_; }

    /// The game being played.
    [[nodiscard]] const Game& game() const { return *game_; }
    [[nodiscard]] Game& game() { return *game_; }

private:
    Game* game_;
    Replay replay_;
};

} // namespace halfspace
