#include "records/scores/score_book.hpp"

#include "math/hash.hpp"
#include "records/replay/replay_file.hpp"

#include <algorithm>
#include <stdexcept>

namespace halfspace {
namespace {

std::string in_folder(const std::string& name) {
    return "replays/" + name;
}

std::string last_name(std::string_view game) {
    return std::string(game) + "-last.hsr";
}

// Two different runs never share a name.
std::string name_of(const Replay& replay, std::string_view bytes) {
    return replay.game + "-" + std::to_string(replay.end.status.score) + "-" +
           to_hex(hash_text(bytes)) + ".hsr";
}

bool names(const Scores& scores, const std::string& replay) {
    return std::any_of(scores.entries.begin(), scores.entries.end(),
                       [&](const Score& score) { return score.replay == replay; });
}

// A run from a save state may claim any place, but the file holds none before the first.
Progress progress_of(const Replay& replay) {
    return {std::max(replay.end.status.level, 1), std::max(replay.end.status.stage, 1)};
}

} // namespace

ScoreBook::ScoreBook(Storage& storage, Notify notify)
    : storage_(&storage), notify_(without_repeats(std::move(notify))) {
    refresh();
}

void ScoreBook::refresh() {
    try {
        load_saved_file(*storage_, scores_format(scores_), notify_);
    } catch (const std::runtime_error& error) {
        notify_(error.what());
    }
    merge_unsaved();
}

void ScoreBook::finish(const Replay& replay, std::span<const Choice> choices) {
    unsaved_replays_[last_name(replay.game)] = encode_replay(replay);
    unsaved_.reach({replay.game, replay.setup.difficulty, progress_of(replay),
                    board_of(replay, {}, choices).variant});
    save();
}

int ScoreBook::add(const Replay& replay, std::string_view initials, Date day,
                   std::span<const Choice> choices, std::uint32_t attempt) {
    const Board board = board_of(replay, day, choices);
    if (scores_.rank(board, replay.end.status.score, attempt) == 0) {
        return 0;
    }
    std::string bytes = encode_replay(replay);
    const Score score{.board = board,
                      .points = replay.end.status.score,
                      .initials = to_initials(initials),
                      .progress = progress_of(replay),
                      .date = day,
                      .replay = name_of(replay, bytes),
                      .attempt = attempt};
    unsaved_replays_[score.replay] = std::move(bytes);
    unsaved_.insert(score);
    save();
    const std::vector<Score> top = scores_.top(board);
    const auto place = std::find(top.begin(), top.end(), score);
    return place == top.end() ? 0 : static_cast<int>(place - top.begin()) + 1;
}

std::optional<Replay> ScoreBook::replay(const Score& score) {
    return load_replay(score.replay, true);
}

std::optional<Replay> ScoreBook::last_replay(std::string_view game) {
    return load_replay(last_name(game), false);
}

std::vector<Score> ScoreBook::merge_unsaved() {
    for (const Furthest& place : unsaved_.reached) {
        scores_.reach(place);
    }
    std::vector<Score> fallen;
    for (const Score& score : unsaved_.entries) {
        scores_.insert(score);
        const std::vector<Score> more = scores_.trim(score.board);
        fallen.insert(fallen.end(), more.begin(), more.end());
    }
    return fallen;
}

void ScoreBook::save() {
    try {
        storage_->exclusively([this] { save_scores(); });
    } catch (const std::runtime_error& error) {
        merge_unsaved();
        notify_(std::string("scores are not saved: ") + error.what());
    }
}

// In this order, a newer version's folder is left alone, and a crash at any point leaves no score
// without its replay.
void ScoreBook::save_scores() {
    load_saved_file(*storage_, scores_format(scores_), notify_);
    for (const auto& [name, bytes] : unsaved_replays_) {
        storage_->write(in_folder(name), bytes);
    }
    const std::vector<Score> fallen = merge_unsaved();
    const std::string text = to_text(scores_);
    if (storage_->read("scores.toml") != text) {
        storage_->write("scores.toml", text);
    }
    unsaved_ = {};
    unsaved_replays_.clear();
    // The folder is never swept: a file that was set aside may name what else is in it.
    for (const Score& score : fallen) {
        if (!names(scores_, score.replay)) {
            storage_->remove(in_folder(score.replay));
        }
    }
}

std::optional<Replay> ScoreBook::load_replay(const std::string& name, bool expected) {
    const std::string file = storage_->describe(in_folder(name));
    try {
        const auto unsaved = unsaved_replays_.find(name);
        if (const std::optional<std::string> bytes = unsaved != unsaved_replays_.end()
                                                         ? unsaved->second
                                                         : storage_->read(in_folder(name))) {
            return decode_replay(*bytes, file);
        }
        if (expected) {
            notify_(file + ": the replay is missing");
        }
    } catch (const std::runtime_error& error) {
        notify_(error.what());
    }
    return std::nullopt;
}

} // namespace halfspace
