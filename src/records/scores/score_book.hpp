// The high scores and their replays, in storage. Make one ScoreBook, enter each run in it, and read
// the boards from scores().
#pragma once

#include "records/scores/scores.hpp"
#include "records/storage.hpp"

namespace halfspace {

/// Saves each change at once, merged with whatever another copy of the program has saved. Trouble
/// with storage goes to `notify` and never throws: what could not be saved stays in memory, and is
/// tried again with the next change.
class ScoreBook {
public:
    /// Reads the scores. `storage` outlasts the book.
    ScoreBook(Storage& storage, Notify notify);

    /// Reads them again, to see another copy's.
    void refresh();

    /// The boards, and the furthest stages reached.
    [[nodiscard]] const Scores& scores() const { return scores_; }

    /// Keeps a run as its game's last, and notes how far it came. Call it for every run.
    /// `choices` are its game's.
    void finish(const Replay& replay, std::span<const Choice> choices = {});

    /// Enters a run that began on `day` on board_of(replay, day, choices), with its replay.
    /// Returns its place from 1, or 0 if it is not good enough.
    int add(const Replay& replay, std::string_view initials, Date day,
            std::span<const Choice> choices = {}, std::uint32_t attempt = 0);

    /// Opens a place for practice, with the next call of finish().
    void unlock(const Furthest& place) { unsaved_.reach(place); }

    /// A score's replay. Nothing, and a message, if it is missing or damaged.
    [[nodiscard]] std::optional<Replay> replay(const Score& score);

    /// The replay that finish() last kept for a game, if there is one.
    [[nodiscard]] std::optional<Replay> last_replay(std::string_view game);

private:
    /// Returns the scores that the unsaved ones pushed off their boards.
    std::vector<Score> merge_unsaved();
    void save();
    void save_scores();
    [[nodiscard]] std::optional<Replay> load_replay(const std::string& name, bool expected);

    Storage* storage_;
    Notify notify_;
    Scores scores_;
    Scores unsaved_;
    /// Bytes by their name in the replays folder.
    std::map<std::string, std::string> unsaved_replays_;
};

} // namespace halfspace
