// The high scores and their replays, in storage. Make one ScoreBook and read the boards from
// scores(). Call autosave() now and then during a run, add() at its end, poll() on every tick and
// close() at exit.
//
// A change shows in scores() at once. Saving it means reading the file again, since another copy
// of the program may have written it, making the same change there, and writing it back. Where the
// Storage allows, a second thread does that, and compresses the replay too. Trouble with storage
// goes to `notify` and never throws: the change stays in memory, and is tried again.
#pragma once

#include "records/replay/replay_file.hpp"
#include "records/scores/scores.hpp"

#include <future>

namespace halfspace {

class ScoreBook {
public:
    /// How many ticks may pass between autosaves, and between tries at a save that failed.
    static constexpr int save_interval = 30 * 60;

    /// Reads the scores. `storage` outlasts the book.
    ScoreBook(Storage& storage, Notify notify);

    /// Tells it of the games' editions, so that it pushes no score off the board of an older one.
    /// Scores that 0.1.0 ranked by the text of a mod move to the boards of that mod's values.
    void use_editions(const Editions& editions, std::span<const GameInfo> games);

    /// Reads them again, to see another copy's.
    void refresh();

    /// The boards, the furthest stages reached, and the career.
    [[nodiscard]] const Scores& scores() const { return scores_; }

    /// Saves a run that has ended: its score if that earns a place, the stage that it reached, and
    /// its replay, which becomes its game's last. A score that names no replay saves none.
    /// Returns its place from 1, or 0.
    int add(const Score& score, const Replay& replay);

    /// The same for a run that goes on, in case the program is killed. The score pushes no other
    /// out of the file, and the attempt's next autosave() or add() takes it back.
    void autosave(const Score& score, const Replay& replay);

    /// Changes a score's initials.
    void rename(const Score& score, std::string_view initials);

    /// Opens a place for practice. It is saved with the next change.
    void unlock(const Furthest& place);

    /// Adds to the career. It is saved `at_once`, or else with the next change.
    void achieve(const Achievements& more, bool at_once);

    /// Lets a tick pass: reports on a save that has ended, and in time retries one that failed.
    void poll();

    /// Returns once no save is under way.
    void wait();

    /// Tries once more to save all that is unsaved. From now on, saving uses no other thread.
    void close();

    /// A score's replay. Nothing, and a message, if it is missing or damaged.
    [[nodiscard]] std::optional<Replay> replay(const Score& score);

    /// The replay of a game's last run, if there is one.
    [[nodiscard]] std::optional<Replay> last_replay(std::string_view game);

private:
    /// Changes are numbered from 1, so that a save can tell which of them the one before it made.
    struct Change {
        std::uint64_t number = 0;
        std::function<void(Scores&)> apply;
    };

    struct UnsavedReplay {
        std::uint64_t number = 0;
        std::shared_ptr<const Replay> replay;
        Compression compression = Compression::full;
    };

    struct Unsaved {
        std::vector<Change> changes;
        /// By name in the replays folder.
        std::map<std::string, UnsavedReplay> replays;
        /// Of all changes so far, saved or not.
        std::uint64_t count = 0;

        [[nodiscard]] bool empty() const { return changes.empty() && replays.empty(); }
    };

    /// What storage held when it was last seen.
    struct Stored {
        std::shared_ptr<const Scores> scores = std::make_shared<Scores>();
        /// Of the file, which need not be parsed again while it stays the same.
        std::optional<std::uint64_t> hash;
        /// The number of the last change that is in it, and of the last whose replays are too.
        std::uint64_t last_change = 0;
        std::uint64_t last_replay = 0;
        /// For the player, who has not been told yet.
        std::vector<std::string> messages;

        void read(Storage& storage);
        void write(Storage& storage, const Unsaved& unsaved);
    };

    void change(std::function<void(Scores&)> apply);
    void withdraw_autosave(const Score& score);
    void save_run(const Score& score, const Replay& replay, Compression compression);
    void save();
    void adopt(Stored stored);
    [[nodiscard]] std::optional<Replay> load_replay(const std::string& name, bool expected);

    Storage* storage_;
    Notify notify_;
    bool threaded_;
    Stored stored_;
    Unsaved unsaved_;
    /// The stored scores with the unsaved changes made.
    Scores scores_;
    /// By game.
    std::map<std::string, int> newest_editions_;
    std::optional<Score> autosaved_;
    int ticks_since_save_ = 0;
    /// The last save that was started. It waits for the one before, and its destructor for it.
    std::future<Stored> saving_;
};

/// Adds the scores, stages, career and replays of another data folder to `into`, and deletes
/// nothing, so a board may then hold more than it shows. A run that both have keeps its initials of
/// `into`. The settings and each game's last run are taken only where `into` has none. Returns how
/// many scores were new. Throws if either file of scores is from a newer release, or if `into`
/// cannot be saved.
int merge_scores(Storage& from, Storage& into, const Notify& notify);

} // namespace halfspace
