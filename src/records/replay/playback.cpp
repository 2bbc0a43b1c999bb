#include "records/replay/playback.hpp"

#include "records/replay/replay_state.hpp"

#include <algorithm>

namespace halfspace {
namespace {

// Keyframes are a second apart, or further in a long replay, so that their memory is bounded.
constexpr int least_interval = 60;
constexpr int max_keyframes = 128;

} // namespace

Playback::Playback(const GameInfo& info, Replay replay, const Assets& assets)
    : replay_(std::move(replay)), game_(start_replay(info, replay_, assets)),
      interval_(std::max(least_interval, replay_.ticks() / max_keyframes + 1)),
      keyframes_(static_cast<std::size_t>(replay_.ticks() / interval_) + 1),
      mismatch_(compare(*game_, replay_, 0)) {
    game_->save(keyframes_.front());
    for (std::vector<std::uint8_t>& keyframe : keyframes_) {
        keyframe.reserve(keyframes_.front().size());
    }
}

int Playback::tick() {
    if (paused_) {
        return 0;
    }
    const int before = position_;
    for (owed_ += speed_; owed_ >= 100; owed_ -= 100) {
        if (!at_end()) {
            advance();
        }
    }
    return position_ - before;
}

void Playback::seek(int tick) {
    const int target = std::clamp(tick, 0, replay_.ticks());
    const int known = std::min(target, furthest_);
    const int keyframe = known / interval_;
    if (target < position_ || keyframe * interval_ > position_) {
        resimulate(*game_, replay_, keyframes_[static_cast<std::size_t>(keyframe)],
                   keyframe * interval_, known);
        position_ = known;
    }
    while (position_ < target) {
        advance();
    }
    owed_ = 0;
}

void Playback::set_speed(int percent) {
    speed_ = std::clamp(percent, slowest, fastest);
}

void Playback::serialize(Archive& archive) {
    int tick = position_;
    archive.number(tick, 0, replay_.ticks());
    const std::vector<std::uint8_t> snapshot = serialize_snapshot(archive, *game_);
    if (archive.loading()) {
        // Keyframes are made in passing, so there is no jumping past the furthest.
        if (tick <= furthest_ && game_->load(snapshot)) {
            position_ = tick;
        } else {
            seek(tick);
            // At the end, the snapshot may be of a later moment: see settle().
            static_cast<void>(game_->load(snapshot));
        }
    }
    archive.number(speed_, slowest, fastest);
    archive.number(owed_, 0, 99);
    archive.flag(paused_);
}

void Playback::advance() {
    game_->tick(replay_.inputs[static_cast<std::size_t>(position_++)]);
    if (position_ <= furthest_) {
        return;
    }
    furthest_ = position_;
    if (position_ % interval_ == 0) {
        game_->save(keyframes_[static_cast<std::size_t>(position_ / interval_)]);
    }
    if (!mismatch_) {
        mismatch_ = compare(*game_, replay_, position_);
    }
}

Ghost::Ghost(const GameInfo& info, Replay replay, const Assets& assets, Pilot pilot)
    : replay_(std::move(replay)), game_(start_replay(info, replay_, assets)),
      pilot_(std::move(pilot)) {
    track_.reserve(replay_.inputs.size() + 1);
    track_.push_back({game_->player(), game_->status().level, game_->status().stage});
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

Input Ghost::input(int tick) {
    static_cast<void>(at(tick + 1));
    return replay_.inputs.at(static_cast<std::size_t>(tick));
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

std::optional<int> Ghost::split(int level, int stage) {
    const auto entry = [this](std::pair<int, int> place) {
        const auto before = [&](const Step& step) {
            return std::pair(step.level, step.stage) < place;
        };
        while (before(track_.back()) && advance()) {
        }
        return static_cast<std::size_t>(std::partition_point(track_.begin(), track_.end(), before) -
                                        track_.begin());
    };
    const std::size_t then = entry({level, stage});
    const bool came = then < track_.size() && track_[then].level == level;
    return came ? std::optional(static_cast<int>(then - entry({level, 0}))) : std::nullopt;
}

std::optional<Marker> Ghost::end_in(int level) const {
    return level == replay_.end.status.level && !pilot_
               ? std::optional(Marker{.position = replay_.end.position, .visible = true})
               : std::nullopt;
}

bool Ghost::advance() {
    if (track_.size() > replay_.inputs.size()) {
        return false;
    }
    Input& input = replay_.inputs[track_.size() - 1];
    if (pilot_) {
        input = pilot_(*game_);
    }
    game_->tick(input);
    track_.push_back({game_->player(), game_->status().level, game_->status().stage});
    return true;
}

} // namespace halfspace
