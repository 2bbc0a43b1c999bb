// Turns play into a Replay. A Recorder stands between the player and a Game: start and tick the
// game through it, and replay() is the run so far. A Rewinder does the same for a Recorder, and can
// also take back the last ten seconds.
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
    [[nodiscard]] Game& game() { return *game_; }

private:
    Game* game_;
    Replay replay_;
};

/// Keeps snapshots of a recorded run, and reaches the ticks between them by playing on from one.
/// Start and tick the run through this, and not through the recorder. It allocates only when made.
class Rewinder {
public:
    /// How far it can go back from the latest tick that the run has ever reached.
    static constexpr int reach = 600;

    /// `recorder` is at the start of a run, and outlasts this.
    explicit Rewinder(Recorder& recorder);

    /// As Recorder::start.
    void start(const Setup& setup);

    /// As Recorder::tick.
    void tick(const Input& input);

    /// How many ticks can be taken back now.
    [[nodiscard]] int available() const { return recorder_->replay().ticks() - earliest_; }

    /// Goes back by up to `ticks`, and returns how many. The game's cues are then stale.
    int rewind(int ticks);

    /// Follows Recorder::resume. The new run is the same as the old up to `shared_ticks`, and
    /// `available` of its ticks can be taken back. Missing snapshots are made when first needed.
    void resume(int shared_ticks, int available);

private:
    static constexpr int interval = 20;

    struct Snapshot {
        std::vector<std::uint8_t> bytes;
        /// Or -1 if it is of no use.
        int tick = -1;
    };

    [[nodiscard]] Snapshot& snapshot_before(int tick);
    void take_snapshot(int tick);
    void make_snapshots_until(int tick);

    Recorder* recorder_;
    std::array<Snapshot, reach / interval + 1> snapshots_;
    int earliest_ = 0;
};

} // namespace halfspace
