#include "records/replay/ghost.hpp"

#include <algorithm>

namespace halfspace {

Ghost::Ghost(const GameInfo& info, Replay replay, const Assets& assets)
    : replay_(std::move(replay)), game_(start_replay(info, replay_, assets)) {
    track_.reserve(replay_.inputs.size() + 1);
    track_.push_back({game_->player(), game_->status().level});
}

std::optional<Marker> Ghost::at(int tick) {
    if (tick < 0 || tick > replay_.ticks()) {
        return std::nullopt;
    }
    const auto index = static_cast<std::size_t>(tick);
    while (track_.size() <= index) {
        advance();
    }
    return track_[index].player;
}

std::optional<Marker> Ghost::in_level(int level, int tick) {
    if (level < replay_.setup.level || level > replay_.end.status.level) {
        return std::nullopt;
    }
    while (track_.back().level < level && advance()) {
    }
    const auto entry = std::partition_point(
        track_.begin(), track_.end(), [level](const Step& step) { return step.level < level; });
    const int then = static_cast<int>(entry - track_.begin()) + tick;
    const std::optional<Marker> player = at(then);
    return player && track_[static_cast<std::size_t>(then)].level == level ? player : std::nullopt;
}

std::optional<Marker> Ghost::end_in(int level) const {
    return level == replay_.end.status.level
               ? std::optional(Marker{.position = replay_.end.position, .visible = true})
               : std::nullopt;
}

bool Ghost::advance() {
    if (track_.size() > replay_.inputs.size()) {
        return false;
    }
    game_->tick(replay_.inputs[track_.size() - 1]);
    track_.push_back({game_->player(), game_->status().level});
    return true;
}

} // namespace halfspace
