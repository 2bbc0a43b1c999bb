#include "records/scores/score_book.hpp"

#include "math/hash.hpp"

#include <algorithm>
#include <set>
#include <stdexcept>
#include <system_error>
#include <utility>

namespace halfspace {
namespace {

constexpr const char* scores_file = "scores.toml";
constexpr std::string_view last_ending = "-last.hsr";

std::string in_folder(const std::string& name) {
    return "replays/" + name;
}

std::string last_name(std::string_view game) {
    return std::string(game).append(last_ending);
}

bool is_needed(const std::string& replay, const Scores& scores) {
    return replay.ends_with(last_ending) ||
           std::any_of(scores.entries.begin(), scores.entries.end(),
                       [&](const Score& score) { return score.replay == replay; });
}

// The replays that `before` names and `after` does not.
std::set<std::string_view> dropped_replays(const Scores& before, const Scores& after) {
    std::set<std::string_view> names;
    for (const Score& score : before.entries) {
        names.insert(score.replay);
    }
    for (const Score& score : after.entries) {
        names.erase(score.replay);
    }
    names.erase("");
    return names;
}

Score as_latest(Score score) {
    score.latest = true;
    return score;
}

void copy_if_absent(Storage& from, Storage& into, const std::string& name) {
    if (!into.read(name)) {
        if (const std::optional<std::string> bytes = from.read(name)) {
            into.write(name, *bytes);
        }
    }
}

} // namespace

ScoreBook::ScoreBook(Storage& storage, Notify notify)
    : storage_(&storage), notify_(without_repeats(std::move(notify))),
      threaded_(storage.thread_safe()) {
    refresh();
}

void ScoreBook::use_editions(const Editions& editions, std::span<const GameInfo> games) {
    constexpr std::size_t old_tag_size = std::string_view("mod=01234567").size();
    for (const GameInfo& game : games) {
        newest_editions_[std::string(game.name)] = editions.newest(game.name);
        // Its replay says which rules a score was earned under. A move keeps the entries in place.
        for (const Score& score : scores_.entries) {
            const std::string tag(mod_of(score.board.variant));
            if (score.board.game != game.name || tag.size() != old_tag_size ||
                score.replay.empty()) {
                continue;
            }
            if (const std::optional<Replay> replay = load_replay(score.replay, false)) {
                change([name = score.board.game, tag,
                        rules = editions.identify(game, replay->rules)](Scores& scores) {
                    scores.move_mod(name, tag, rules);
                });
            }
        }
    }
}

void ScoreBook::refresh() {
    // A save reads the file anyway, and waiting for one would cost frames.
    if (saving_.valid()) {
        return;
    }
    Stored stored = stored_;
    try {
        stored.read(*storage_);
    } catch (const std::runtime_error& error) {
        stored.messages.emplace_back(error.what());
    }
    adopt(std::move(stored));
}

int ScoreBook::add(const Score& score, const Replay& replay) {
    withdraw_autosave(score);
    const Board& board = score.board;
    const bool displace = board.edition == 0 || board.edition >= newest_editions_[board.game];
    change([score, displace](Scores& scores) { scores.enter(as_latest(score), displace); });
    save_run(score, replay, Compression::full);
    const std::vector<Score> top = scores_.top(score.board);
    const auto place = std::find(top.begin(), top.end(), as_latest(score));
    return place == top.end() ? 0 : static_cast<int>(place - top.begin()) + 1;
}

void ScoreBook::autosave(const Score& score, const Replay& replay) {
    if (score == autosaved_) {
        return;
    }
    withdraw_autosave(score);
    if (scores_.rank(score.board, score.merit(), score.attempt) > 0 && !scores_.contains(score)) {
        autosaved_ = score;
        change([score](Scores& scores) { scores.insert(as_latest(score)); });
    }
    save_run(score, replay, threaded_ ? Compression::full : Compression::none);
}

void ScoreBook::rename(const Score& score, std::string_view initials) {
    change([score, name = std::string(initials)](Scores& scores) { scores.rename(score, name); });
    save();
}

void ScoreBook::unlock(const Furthest& place) {
    change([place](Scores& scores) { scores.reach(place); });
}

void ScoreBook::achieve(const Achievements& more, bool at_once) {
    Achievements both = scores_.career;
    both.merge(more);
    if (both == scores_.career) {
        return;
    }
    change([more](Scores& scores) { scores.career.merge(more); });
    if (at_once) {
        save();
    }
}

void ScoreBook::poll() {
    if (saving_.valid()) {
        if (saving_.wait_for(std::chrono::seconds(0)) == std::future_status::ready) {
            wait();
        }
    } else if (!unsaved_.empty() && ++ticks_since_save_ > save_interval) {
        save();
    }
}

void ScoreBook::wait() {
    if (saving_.valid()) {
        adopt(saving_.get());
    }
}

void ScoreBook::close() {
    wait();
    threaded_ = false;
    if (!unsaved_.empty()) {
        save();
    }
}

std::optional<Replay> ScoreBook::replay(const Score& score) {
    return score.replay.empty() ? std::nullopt : load_replay(score.replay, true);
}

std::optional<Replay> ScoreBook::last_replay(std::string_view game) {
    return load_replay(last_name(game), false);
}

void ScoreBook::change(std::function<void(Scores&)> apply) {
    apply(scores_);
    unsaved_.changes.push_back({++unsaved_.count, std::move(apply)});
}

// That of another attempt, which a save state has interrupted, stays as that attempt's score.
void ScoreBook::withdraw_autosave(const Score& score) {
    const std::optional<Score> earlier = std::exchange(autosaved_, std::nullopt);
    if (earlier && earlier->attempt == score.attempt) {
        change([earlier = *earlier](Scores& scores) { scores.remove(earlier); });
    }
}

void ScoreBook::save_run(const Score& score, const Replay& replay, Compression compression) {
    const Board& board = score.board;
    unlock({board.game, board.difficulty, score.progress, board.variant});
    // They must not pile up while saves fail. The new one may rank in the file, if not in memory.
    std::erase_if(unsaved_.replays,
                  [this](const auto& file) { return !is_needed(file.first, scores_); });
    if (!score.replay.empty()) {
        unsaved_.replays[score.replay] = unsaved_.replays[last_name(board.game)] = {
            unsaved_.count, std::make_shared<Replay>(replay), compression};
    }
    save();
}

void ScoreBook::save() {
    ticks_since_save_ = 0;
    // It owns all that it uses, apart from the storage.
    const auto job = [storage = storage_, unsaved = unsaved_, last_seen = stored_,
                      earlier = std::make_shared<std::future<Stored>>(std::move(saving_))] {
        Stored stored = earlier->valid() ? earlier->get() : last_seen;
        try {
            storage->exclusively([&] { stored.write(*storage, unsaved); });
        } catch (const std::runtime_error& error) {
            stored.messages.push_back(std::string("scores are not saved: ") + error.what());
        }
        return stored;
    };
    try {
        if (threaded_) {
            saving_ = std::async(std::launch::async, job);
            return;
        }
    } catch (const std::system_error&) {
        threaded_ = false; // the system has no thread to give
    }
    adopt(job());
}

void ScoreBook::adopt(Stored stored) {
    stored_ = std::move(stored);
    std::erase_if(unsaved_.changes,
                  [this](const Change& each) { return each.number <= stored_.last_change; });
    std::erase_if(unsaved_.replays,
                  [this](const auto& file) { return file.second.number <= stored_.last_replay; });
    scores_ = *stored_.scores;
    for (const Change& each : unsaved_.changes) {
        each.apply(scores_);
    }
    for (const std::string& message : std::exchange(stored_.messages, {})) {
        notify_(message);
    }
}

void ScoreBook::Stored::read(Storage& storage) {
    const std::uint64_t found = hash_text(storage.read(scores_file).value_or(""));
    if (found != hash) {
        Scores loaded = *scores;
        hash = hash_text(
            load_saved_file(storage, scores_format(loaded),
                            [this](const std::string& message) { messages.push_back(message); }));
        scores = std::make_shared<Scores>(std::move(loaded));
    }
}

// In this order, a newer version's folder is left alone, a crash at any point leaves no score
// without its replay, and the last room on a disk goes to the score.
void ScoreBook::Stored::write(Storage& storage, const Unsaved& unsaved) {
    read(storage);
    Scores changed = *scores;
    for (const Change& each : unsaved.changes) {
        if (each.number > last_change) {
            each.apply(changed);
        }
    }
    // A run is saved under two names, and encoded once.
    std::map<const Replay*, std::string> encoded;
    const auto write_replays = [&](bool last_runs) {
        for (const auto& [name, file] : unsaved.replays) {
            if (file.number > last_replay && name.ends_with(last_ending) == last_runs &&
                is_needed(name, changed)) {
                std::string& bytes = encoded[file.replay.get()];
                if (bytes.empty()) {
                    bytes = encode_replay(*file.replay, file.compression);
                }
                storage.write(in_folder(name), bytes);
            }
        }
    };
    write_replays(false);
    const std::string text = to_text(changed);
    if (hash_text(text) != hash) {
        storage.write(scores_file, text);
    }
    const std::shared_ptr<const Scores> before =
        std::exchange(scores, std::make_shared<Scores>(changed));
    hash = hash_text(text);
    last_change = unsaved.count;
    // The folder is never swept: a file that was set aside may name what else is in it.
    for (const std::string_view name : dropped_replays(*before, changed)) {
        storage.remove(in_folder(std::string(name)));
    }
    write_replays(true);
    last_replay = unsaved.count;
}

std::optional<Replay> ScoreBook::load_replay(const std::string& name, bool expected) {
    if (const auto unsaved = unsaved_.replays.find(name); unsaved != unsaved_.replays.end()) {
        return *unsaved->second.replay;
    }
    const std::string file = storage_->describe(in_folder(name));
    try {
        if (const std::optional<std::string> bytes = storage_->read(in_folder(name))) {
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

int merge_scores(Storage& from, Storage& into, const Notify& notify) {
    const Notify tell = without_repeats(notify);
    Scores theirs;
    load_saved_file(from, scores_format(theirs), tell);
    int added = 0;
    into.exclusively([&] {
        Scores ours;
        const std::string before = load_saved_file(into, scores_format(ours), tell);
        added = ours.merge(theirs);
        std::set<std::string> replays;
        for (const Score& score : ours.entries) {
            replays.insert({score.replay, last_name(score.board.game)});
        }
        for (const Furthest& place : ours.reached) {
            replays.insert(last_name(place.game));
        }
        replays.erase("");
        for (const std::string& name : replays) {
            copy_if_absent(from, into, in_folder(name));
        }
        if (const std::string text = to_text(ours); text != before) {
            into.write(scores_file, text);
        }
        copy_if_absent(from, into, "settings.toml");
    });
    return added;
}

} // namespace halfspace
