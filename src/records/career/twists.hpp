// Twists: the craft and mutators that a career unlocks. Each is a small TOML file that lies beside
// a game's rule files in a replay, as "twists/NAME.toml". It lays keys over those rules, as a mod
// does, and may have the game mirrored, doubled in speed or ended at the first death. start_replay
// obeys it, so a twisted run is watched, raced and verified like any other.
#pragma once

#include "records/replay/replay.hpp"

namespace halfspace {

/// One twist of one game, from career/GAME/twists.toml.
struct Twist {
    /// A run has at most one of each kind.
    enum class Kind : std::uint8_t { craft, mutator };

    /// Small letters and '-', for files and boards.
    std::string name;
    Kind kind = Kind::craft;
    /// A sentence for the screen.
    std::string hint{};
    /// How many of the game's challenges unlock it.
    int needs = 0;
    /// Whether a daily run may be dealt it.
    bool daily = false;
    /// The file that a replay carries.
    std::string effect{};
};

/// What files and the screen call each Twist::Kind.
inline constexpr std::array<std::string_view, 2> twist_kind_names{"craft", "mutator"};

/// A game's twists, in the order of their file. Throws a ContentError if that is wrong.
[[nodiscard]] std::vector<Twist> load_twists(const Assets& assets, std::string_view game);

/// Where a twist lies among a replay's files.
[[nodiscard]] std::string twist_path(std::string_view name);

/// Whether a path is such a place.
[[nodiscard]] bool is_twist_path(std::string_view path);

/// Loads a game from `assets`, under the twists among `files`. Throws a ContentError if one is
/// wrong, or makes the rules so.
[[nodiscard]] std::unique_ptr<Game> create_twisted(const GameInfo& info, const RuleFiles& files,
                                                   Assets assets);

} // namespace halfspace
