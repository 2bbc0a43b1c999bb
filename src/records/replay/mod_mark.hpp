// How a run that was played under a mod is told from others.
#pragma once

#include "records/replay/replay.hpp"

namespace halfspace {

/// Adds to a game's rule files what a mod has made of the game: its other changed files, which the
/// rules may name, and a mark that tells these rules from others. Sound is no part of it.
void add_mod_files(RuleFiles& rules, const GameInfo& info, const Assets& assets);

/// A word such as "mod=0a1b2c3d" for a board's variant, or "" if the files have no mark. It is the
/// same for as long as the mod's rules and levels are, whatever becomes of its art.
[[nodiscard]] std::string mod_tag(const RuleFiles& rules);

} // namespace halfspace
