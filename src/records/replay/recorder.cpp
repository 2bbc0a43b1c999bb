#include "records/replay/recorder.hpp"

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

} // namespace halfspace
