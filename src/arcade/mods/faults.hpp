// Every fault of a mod, for `check`. A loader stops at the first that it cannot read past, so this
// blanks the lines at fault in a copy of the mod and loads it again, until it loads. What goes
// wrong only because of a blanked line is not told.
#pragma once

#include "arcade/mods/mod.hpp"

namespace halfspace {

/// The most that are looked for.
inline constexpr std::size_t max_faults = 100;

/// What is wrong with a mod, and what is doubtful. Each message begins with a file and any line.
struct Findings {
    /// By file and line.
    std::vector<std::string> faults;
    std::vector<std::string> warnings;
};

/// For a mod that load_mod has refused.
[[nodiscard]] Findings find_faults(const ModSource& source, std::span<const GameInfo> games);

} // namespace halfspace
