#include "records/ghost.hpp"

namespace halfspace {

Ghost::Ghost(const GameInfo& info, Replay replay, const Assets& assets)
    : replay_(std::move(replay)), game_(start_replay(info, replay_, assets)) {
    track_.reserve(replay_.inputs.size() + 1);
    track_.push_back(game_->player());
}

std::optional<Marker> Ghost::at(int tick) {
    if (tick < 0 || tick > replay_.ticks()) {
        return std::nullopt;
    }
    const auto index = static_cast<std::size_t>(tick);
    while (track_.size() <= index) {
        game_->tick(replay_.inputs[track_.size() - 1]);
        track_.push_back(game_->player());
    }
    return track_[index];
}

} // namespace halfspace
