#include "records/replay/recorder.hpp"

#include <algorithm>

namespace halfspace {

Recorder::Recorder(Game& game, const GameInfo& info, const Assets& assets, const Setup& setup)
    : game_(&game), replay_{.game = std::string(info.name), .rules = rule_files(info, assets)} {
    constexpr std::size_t hour = 60 * 60 * 60;
    replay_.inputs.reserve(hour);
    replay_.checkpoints.reserve(hour / checkpoint_interval);
    start(setup);
}

void Recorder::start(const Setup& setup) {
    game_->start(setup);
    replay_.setup = setup;
    replay_.assists = {};
    replay_.inputs.clear();
    replay_.checkpoints.clear();
    replay_.end = observe(*game_);
}

void Recorder::tick(const Input& input) {
    const bool over = game_->status().over;
    game_->tick(over ? Input{} : input);
    if (over || replay_.ticks() == max_replay_ticks) {
        return;
    }
    replay_.inputs.push_back(input);
    replay_.end = observe(*game_);
    if (replay_.ticks() % checkpoint_interval == 0) {
        replay_.checkpoints.push_back(replay_.end);
    }
}

void Recorder::rewind(std::span<const std::uint8_t> snapshot, int from, int to) {
    resimulate(*game_, replay_, snapshot, from, to);
    replay_.inputs.resize(static_cast<std::size_t>(to));
    replay_.checkpoints.resize(static_cast<std::size_t>(to / checkpoint_interval));
    replay_.end = observe(*game_);
    replay_.assists.rewound = true;
}

Rewinder::Rewinder(Recorder& recorder) : recorder_(&recorder) {
    take_snapshot(0);
    std::fill(snapshots_.begin() + 1, snapshots_.end(), snapshots_.front());
}

void Rewinder::start(const Setup& setup) {
    recorder_->start(setup);
    resume(-1, 0);
    take_snapshot(0);
}

void Rewinder::tick(const Input& input) {
    const int before = recorder_->replay().ticks();
    recorder_->tick(input);
    const int now = recorder_->replay().ticks();
    earliest_ = std::max(earliest_, now - reach);
    if (now != before && now % interval == 0) {
        take_snapshot(now);
    }
}

int Rewinder::rewind(int ticks) {
    const int taken = std::clamp(ticks, 0, available());
    if (taken > 0) {
        const int to = recorder_->replay().ticks() - taken;
        const int from = to - to % interval;
        if (snapshot_before(to).tick != from) {
            make_snapshots_until(from);
        }
        recorder_->rewind(snapshot_before(to).bytes, from, to);
    }
    return taken;
}

void Rewinder::resume(int shared_ticks, int available) {
    for (Snapshot& snapshot : snapshots_) {
        snapshot.tick = snapshot.tick <= shared_ticks ? snapshot.tick : -1;
    }
    earliest_ = std::max(recorder_->replay().ticks() - available, 0);
}

void Rewinder::take_snapshot(int tick) {
    Snapshot& snapshot = snapshot_before(tick);
    recorder_->game().save(snapshot.bytes);
    snapshot.tick = tick;
}

// Plays on from the latest snapshot before `tick`, or else from the start.
void Rewinder::make_snapshots_until(int tick) {
    const Replay& replay = recorder_->replay();
    Game& game = recorder_->game();
    const auto nearness = [tick](const Snapshot& each) {
        return each.tick < tick ? each.tick : -1;
    };
    const Snapshot& latest =
        *std::max_element(snapshots_.begin(), snapshots_.end(),
                          [&](const auto& a, const auto& b) { return nearness(a) < nearness(b); });
    int now = nearness(latest);
    if (now < 0 || !game.load(latest.bytes)) {
        game.start(replay.setup);
        now = 0;
        take_snapshot(now);
    }
    while (now < tick) {
        game.tick(replay.inputs[static_cast<std::size_t>(now++)]);
        if (now % interval == 0 && now + reach >= tick) {
            take_snapshot(now);
        }
    }
}

Rewinder::Snapshot& Rewinder::snapshot_before(int tick) {
    return snapshots_[static_cast<std::size_t>(tick / interval) % snapshots_.size()];
}

} // namespace halfspace
