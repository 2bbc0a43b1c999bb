// Loading a mod: a folder of files that lie over the built-in ones, as docs/make/modding.md
// describes. load_mod turns the folder into Assets that every game is known to load, and a ModWatch
// says when to do that again.
#pragma once

#include "cli/mod_folder.hpp"
#include "content/assets.hpp"

#include <variant>

namespace halfspace {

/// Content that every game can load.
struct Mod {
    Assets assets;
    /// As its mod.toml has it, or "" if it has none and so is of format 1.
    std::string name{};
    /// A message for each of its files that nothing reads, and each sound that nothing plays.
    std::vector<std::string> strays{};
};

/// The file that makes a mod one of today's format.
inline constexpr std::string_view mod_manifest = "mod.toml";

/// The built-in content with the mod in `folder` on top. Throws a ContentError for the first fault,
/// naming the file by its place on the disk.
[[nodiscard]] Mod load_mod(const std::string& folder, const Assets& built_in = {});

/// The content for a command whose --mod is `folder`, which may be "". Strays go to stderr.
[[nodiscard]] Assets load_content(const std::string& folder);

/// Notices when a mod has been saved.
class ModWatch {
public:
    /// Make it before the mod is first loaded, so that no change is missed.
    explicit ModWatch(std::string folder);

    /// Looks at the folder. True once for each change, when two looks in a row have seen the same:
    /// an editor may take several steps to save.
    [[nodiscard]] bool changed();

private:
    /// The files, or why they cannot be listed.
    using Listing = std::variant<std::vector<ModFile>, std::string>;

    [[nodiscard]] Listing look() const;

    std::string folder_;
    Listing loaded_;
    Listing seen_;
};

} // namespace halfspace
