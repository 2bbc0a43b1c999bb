// Plays a Replay again, in a Game of its own. A Playback is for watching: tick it, seek in it, and
// draw its game. A Ghost is for racing against: it gives only where the player was at each tick.
#pragma once

#include "game/pilot.hpp"
#include "records/replay/replay.hpp"
#include "world/archive.hpp"

namespace halfspace {

/// A replay and a game that follows it, forwards or backwards. Keyframes are kept as they are
/// passed, so going back to any tick is quick.
class Playback {
public:
    /// The range of speeds, in percent.
    static constexpr int slowest = 10;
    static constexpr int fastest = 1600;

    /// Starts at tick 0, playing at full speed. Throws a ContentError if the rules are wrong.
    Playback(const GameInfo& info, Replay replay, const Assets& assets);

    /// Lets a sixtieth of a second pass, and returns how many ticks of the game that played.
    int tick();

    /// Lets the wreckage settle for a tick, at the end of a run that is over.
    void settle() { game_->tick({}); }

    /// Goes to a tick, or to the nearer end.
    void seek(int tick);

    /// While paused, tick() does nothing.
    void set_paused(bool paused) { paused_ = paused; }
    [[nodiscard]] bool paused() const { return paused_; }

    /// In percent of the game's own.
    void set_speed(int percent);
    [[nodiscard]] int speed() const { return speed_; }

    /// The present tick, from 0 to replay().ticks().
    [[nodiscard]] int position() const { return position_; }
    [[nodiscard]] bool at_end() const { return position_ == replay_.ticks(); }

    /// The first difference from the recording in what has been played so far.
    [[nodiscard]] const std::optional<Mismatch>& mismatch() const { return mismatch_; }

    /// The game, to draw and to hear.
    [[nodiscard]] const Game& game() const { return *game_; }

    /// What is being played.
    [[nodiscard]] const Replay& replay() const { return replay_; }

    /// Saves or loads where it stands in its replay.
    void serialize(Archive& archive);

private:
    void advance();

    Replay replay_;
    std::unique_ptr<Game> game_;
    int interval_ = 0;
    /// Number n is of tick n * interval_, and is filled once furthest_ has come that far.
    std::vector<std::vector<std::uint8_t>> keyframes_;
    std::optional<Mismatch> mismatch_;
    int position_ = 0;
    int furthest_ = 0;
    int speed_ = 100;
    /// The part of a tick that is owed, in percent.
    int owed_ = 0;
    bool paused_ = false;
};

/// The track of a replay's player. It is worked out as it is asked for and then remembered, so a
/// race starts at once and can be rewound. Asking about a level forgets those that are two or more
/// before it, which are played again if they are wanted. It allocates only when made.
class Ghost {
public:
    /// Throws a ContentError if the replay's rules are wrong. With a `pilot`, the replay's inputs
    /// are blanks, which the pilot fills in as it comes to them.
    Ghost(const GameInfo& info, Replay replay, const Assets& assets, Pilot pilot = {});

    /// What the player pressed at a tick before the replay's end.
    [[nodiscard]] Input input(int tick);

    /// Where the player was at a tick, for View::ghost; nothing outside the replay.
    [[nodiscard]] std::optional<Marker> at(int tick);

    /// Where the player was `tick` ticks after entering a level; nothing once they had left it.
    [[nodiscard]] std::optional<Marker> in_level(int level, int tick);

    /// How many ticks after entering a level the player came to one of its stages, if they did.
    [[nodiscard]] std::optional<int> split(int level, int stage);

    /// Where the run ended, if that was in this level. A pilot's has no such mark.
    [[nodiscard]] std::optional<Marker> end_in(int level) const;

private:
    struct Step {
        Marker player;
        int level = 1;
        int stage = 1;
    };

    /// Works out one more tick, unless the replay has ended.
    bool advance();
    /// Goes back to the mark, or else to the start.
    void restart(bool from_mark);
    /// Plays as far as a level's entry, or the replay's end.
    void go_to(int level);

    Replay replay_;
    std::unique_ptr<Game> game_;
    Pilot pilot_;
    /// From tick `first_` to where the game stands.
    std::vector<Step> track_;
    std::size_t first_ = 0;
    /// The highest level of which any step is forgotten, or 0.
    int forgotten_ = 0;
    /// A snapshot at the entry of the first level that it played up to, so that a retry in
    /// practice need not play those before it again.
    std::vector<std::uint8_t> mark_;
    std::size_t mark_tick_ = 0;
    int mark_level_ = 0;
    /// How many inputs the pilot has filled in.
    std::size_t piloted_ = 0;
};

} // namespace halfspace
