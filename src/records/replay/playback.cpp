#include "records/replay/playback.hpp"

#include "records/replay/replay_state.hpp"

#include <algorithm>

namespace halfspace {
namespace {

// Keyframes are a second apart, or further in a long replay, so that their memory is bounded.
constexpr int least_interval = 60;
constexpr std::size_t max_keyframes = 128;
constexpr std::size_t keyframe_bytes = std::size_t{2} << 20U;

} // namespace

Playback::Playback(const GameInfo& info, Replay replay, const Assets& assets)
    : replay_(std::move(replay)), game_(start_replay(info, replay_, assets)), keyframes_(1),
      mismatch_(compare(*game_, replay_, 0)) {
    game_->save(keyframes_.front());
    const std::size_t most = std::clamp<std::size_t>(
        keyframe_bytes / (keyframes_.front().size() + 1), 16, max_keyframes);
    interval_ = std::max(least_interval, replay_.ticks() / static_cast<int>(most) + 1);
    keyframes_.resize(static_cast<std::size_t>(replay_.ticks() / interval_) + 1);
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
    game_->save(mark_);
    track_.reserve(replay_.inputs.size() + 1);
    track_.push_back({game_->player(), game_->status().level, game_->status().stage});
}

std::optional<Marker> Ghost::at(int tick) {
    if (tick < 0 || tick > replay_.ticks()) {
        return std::nullopt;
    }
    const auto index = static_cast<std::size_t>(tick);
    if (index < first_) {
        restart(false);
    }
    while (first_ + track_.size() <= index) {
        advance();
    }
    return track_[index - first_].player;
}

Input Ghost::input(int tick) {
    static_cast<void>(at(tick + 1));
    return replay_.inputs.at(static_cast<std::size_t>(tick));
}

std::optional<Marker> Ghost::in_level(int level, int tick) {
    if (level < replay_.setup.level || level > replay_.end.status.level) {
        return std::nullopt;
    }
    go_to(level);
    const auto entry = std::partition_point(
        track_.begin(), track_.end(), [level](const Step& step) { return step.level < level; });
    const auto then = static_cast<std::size_t>(entry - track_.begin() + tick);
    // What follows the level is not worked out: the ghost may be there long before the player.
    while (track_.size() <= then && track_.back().level == level && advance()) {
    }
    return then < track_.size() && track_[then].level == level ? std::optional(track_[then].player)
                                                               : std::nullopt;
}

std::optional<int> Ghost::split(int level, int stage) {
    go_to(level);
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

void Ghost::restart(bool from_mark) {
    from_mark = from_mark && game_->load(mark_);
    if (!from_mark) {
        game_->start(replay_.setup);
    }
    track_.assign(1, {game_->player(), game_->status().level, game_->status().stage});
    first_ = from_mark ? mark_tick_ : 0;
    forgotten_ = from_mark ? mark_level_ - 1 : 0;
}

void Ghost::go_to(int level) {
    if (level <= forgotten_) {
        restart(mark_level_ > 0 && level >= mark_level_);
    }
    const bool enters = track_.back().level < level;
    // A whole campaign's track would be a tenth of a handheld's memory. The level before is kept
    // for a player who rewinds into it.
    const auto is_old = [level](const Step& step) { return step.level < level - 1; };
    for (bool more = true; more; more = track_.back().level < level && advance()) {
        const auto kept = std::partition_point(track_.begin(), track_.end() - 1, is_old);
        if (kept != track_.begin()) {
            forgotten_ = (kept - 1)->level;
            first_ += static_cast<std::size_t>(kept - track_.begin());
            track_.erase(track_.begin(), kept);
        }
    }
    if (mark_level_ == 0 && enters && track_.back().level == level) {
        game_->save(mark_);
        mark_tick_ = first_ + track_.size() - 1;
        mark_level_ = level;
    }
}

bool Ghost::advance() {
    const std::size_t tick = first_ + track_.size() - 1;
    if (tick >= replay_.inputs.size()) {
        return false;
    }
    Input& input = replay_.inputs[tick];
    if (pilot_ && tick == piloted_) {
        input = pilot_(*game_);
        ++piloted_;
    }
    game_->tick(input);
    track_.push_back({game_->player(), game_->status().level, game_->status().stage});
    return true;
}

} // namespace halfspace
