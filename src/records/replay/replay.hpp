// A Replay is a run written down: its setup, its rule files, every input, and a checkpoint each
// second. Games are deterministic, so any later release on any CPU can play it again. Recorder
// makes one; start_replay and verify prove that its inputs give its score.
#pragma once

#include "content/assets.hpp"
#include "game/game.hpp"

#include <map>
#include <optional>
#include <string>

namespace halfspace {

/// The longest replay: a day of play.
inline constexpr int max_replay_ticks = 24 * 60 * 60 * 60;

/// The highest level or stage that a replay can begin on, and the most rule files that it can hold.
inline constexpr int max_start = 9999;
inline constexpr int max_rule_files = 4096;

/// The ticks from one checkpoint to the next.
inline constexpr int checkpoint_interval = 60;

/// What a player could see of a run at one moment. Unlike a state hash, it means the same after a
/// game's own structs have changed.
struct Checkpoint {
    Status status{};
    Vec3 position{};
    bool operator==(const Checkpoint&) const = default;
};

/// The checkpoint of a game as it stands.
[[nodiscard]] Checkpoint observe(const Game& game);

/// The help that a player had.
struct Assists {
    bool rewound = false;
    bool slowed = false;
    bool operator==(const Assists&) const = default;
};

/// Text by its path among the assets.
using RuleFiles = std::map<std::string, std::string>;

/// One run. "Tick n" is the moment when n inputs have been played.
struct Replay {
    /// GameInfo::name.
    std::string game;
    Setup setup{};
    Assists assists{};
    /// The files that the run was played with.
    RuleFiles rules{};
    std::vector<Input> inputs{};
    /// At ticks 60, 120 and so on.
    std::vector<Checkpoint> checkpoints{};
    /// After the last input.
    Checkpoint end{};

    bool operator==(const Replay&) const = default;

    /// Its length.
    [[nodiscard]] int ticks() const { return static_cast<int>(inputs.size()); }

    /// Whether it was rewound, slowed, or begun elsewhere than its game's `choices` say.
    [[nodiscard]] bool assisted(std::span<const Choice> choices = {}) const;

    /// The checkpoint of a tick, or null if it has none.
    [[nodiscard]] const Checkpoint* checkpoint(int tick) const;
};

/// Whether GameInfo::rule_files takes in a path.
[[nodiscard]] bool is_rule_file(const GameInfo& info, std::string_view path);

/// The text of a game's rule files, and of the art that a mod has changed in it, which the rules
/// may name. Sound is no part of it.
[[nodiscard]] RuleFiles rule_files(const GameInfo& info, const Assets& assets);

/// Gives a game exactly these files: its rule files that are not among them are hidden, and art
/// among them lies over what is there.
void set_rule_files(const GameInfo& info, const RuleFiles& files, Assets& assets);

/// The game at tick 0 of a replay: its rules and twists, with the art of `assets`. Throws a
/// ContentError if they are wrong.
[[nodiscard]] std::unique_ptr<Game> start_replay(const GameInfo& info, const Replay& replay,
                                                 Assets assets);

/// Where a run parts from its replay.
struct Mismatch {
    /// The first tick that is known to be wrong. The cause lies after the checkpoint before it.
    int tick = 0;
    /// Such as "score is 100, but the replay has 150".
    std::string cause;
};

/// How `game`, which has been played to `tick`, differs from the replay there, if it does.
[[nodiscard]] std::optional<Mismatch> compare(const Game& game, const Replay& replay, int tick);

/// Plays `game` from the replay's start, and stops at the end or the first mismatch.
[[nodiscard]] std::optional<Mismatch> verify(Game& game, const Replay& replay);

/// Takes `game` to tick `to`, from a `snapshot` of the earlier tick `from`.
void resimulate(Game& game, const Replay& replay, std::span<const std::uint8_t> snapshot, int from,
                int to);

} // namespace halfspace
