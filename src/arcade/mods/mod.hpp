// Loading a mod: files that lie over the built-in ones, as docs/make/modding.md describes. load_mod
// turns a ModSource into Assets that every game is known to load, on any host.
#pragma once

#include "game/game.hpp"
#include "records/mods/mod_source.hpp"

namespace halfspace {

/// What a mod.toml says. Each text is one line, of at most 1,000 bytes.
struct ModInfo {
    /// Empty if it has no mod.toml, and so is of format 1.
    std::string name{};
    std::string author{};
    std::string description{};
    std::string version{};
};

/// Content that every game can load.
struct Mod {
    Assets assets;
    ModInfo info{};
    /// A message for each file of text that nothing reads, and each sound that nothing plays.
    /// `check` takes these for faults.
    std::vector<std::string> strays{};
    /// A message for each lesser thing, such as a picture that nothing uses.
    std::vector<std::string> warnings{};
};

/// Reads only the mod.toml. Throws a ContentError if it is wrong.
[[nodiscard]] ModInfo read_mod_info(const ModSource& source);

/// `assets` with the mod on top, though not yet known to load. Throws a ContentError, which names a
/// file by its path in the mod, if one cannot be merged.
[[nodiscard]] Assets apply_mod(const ModSource& source, std::span<const GameInfo> games,
                               Assets assets);

/// `below` with the mod on top. Throws a ContentError for the first fault, naming the file by its
/// whole path.
[[nodiscard]] Mod load_mod(const ModSource& source, std::span<const GameInfo> games,
                           const Assets& below = {});

/// A loader's message, with its file named by its whole path if that is the mod's. Otherwise it
/// says that the mod does not fit.
[[nodiscard]] std::string locate_fault(const std::string& message, const ModSource& source);

/// What to add to the faults of a mod with no mod.toml.
inline constexpr std::string_view format_1_advice =
    "With no mod.toml, a mod's files must be whole. To change only some keys, add a mod.toml with "
    "the line: name = \"My mod\"";

/// The most faults that are looked for.
inline constexpr std::size_t max_faults = 100;

/// What is wrong with a mod, and what is doubtful. Each message begins with a file and any line.
struct Findings {
    /// By file and line.
    std::vector<std::string> faults;
    std::vector<std::string> warnings;
};

/// Every fault of a mod that load_mod has refused.
[[nodiscard]] Findings find_faults(const ModSource& source, std::span<const GameInfo> games);

} // namespace halfspace
