// The mod that a command line names, with --mod or as the DIR of `check` and `pack`. It is a folder
// or a zip file. A ModWatch says when to load it again.
#pragma once

#include "arcade/mods/mod.hpp"
#include "common/mod_folder.hpp"

#include <variant>

namespace halfspace {

/// The built-in content with the mod at `path` on top. Throws a ContentError for the first fault.
[[nodiscard]] Mod load_mod(const std::string& path, const Assets& built_in = {});

/// The content for a command whose --mod is `path`, which may be "". Strays and warnings go to
/// stderr.
[[nodiscard]] Assets load_content(const std::string& path);

/// The mod, if it has neither faults nor strays. Otherwise this throws them all, a line each.
/// Warnings go to stderr.
[[nodiscard]] Mod check_mod(const ModSource& source);

/// Notices when a mod has been saved.
class ModWatch {
public:
    /// Make it before the mod is first loaded, so that no change is missed.
    explicit ModWatch(std::string path);

    /// Looks at the mod. True once for each change, when two looks in a row have seen the same:
    /// an editor may take several steps to save.
    [[nodiscard]] bool changed();

private:
    /// The files, or why they cannot be listed.
    using Listing = std::variant<std::vector<ModFile>, std::string>;

    [[nodiscard]] Listing look() const;

    std::string path_;
    Listing loaded_;
    Listing seen_;
};

} // namespace halfspace
