// Finds what is wrong with content before anybody plays it, for `halfspace check` and before a mod
// is reloaded: first by loading all of it, and then by letting the autopilot try each level.
#pragma once

#include "game/game.hpp"

namespace halfspace {

/// Loads all that the arcade and `games` would, and throws a ContentError for the first fault.
/// Returns the paths of the mod's own files that nothing has read.
std::vector<std::string> check_content(std::span<const GameInfo> games, Assets assets);

/// How the autopilot fared in one level.
struct Trial {
    int level = 1;
    bool cleared = false;
    /// Of the try that cleared it, or else of the last.
    std::uint64_t seed = 1;
    int ticks = 0;
    Status end{};
};

/// Has the autopilot try each of a game's levels from its start, with up to three seeds from that
/// of `setup` on, and at most `ticks` for each.
[[nodiscard]] std::vector<Trial> try_levels(const GameInfo& info, const Assets& assets, Setup setup,
                                            int ticks);

} // namespace halfspace
