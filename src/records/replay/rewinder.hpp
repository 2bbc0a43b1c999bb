// Lets a player take back the last ten seconds.
#pragma once

#include "records/replay/recorder.hpp"

namespace halfspace {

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
