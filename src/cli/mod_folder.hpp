// The files of a mod, as they lie on the disk. list_mod finds those that are content, within the
// limits, and never leaves the mod's folder. It opens none of them: that is load_mod's job.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

namespace halfspace {

/// The limits of a mod. Entries are all that its folders list, content or not.
inline constexpr std::size_t max_mod_files = 1024;
inline constexpr std::size_t max_mod_entries = 16'384;
inline constexpr int max_mod_depth = 8;
inline constexpr std::size_t max_mod_file_bytes = std::size_t{4} << 20;
inline constexpr std::size_t max_mod_bytes = std::size_t{16} << 20;

/// One file of content.
struct ModFile {
    /// From the mod's folder, with "/" between its parts.
    std::string name;
    /// With these two, a change is noticed.
    std::uintmax_t size = 0;
    std::filesystem::file_time_type written{};
    bool operator==(const ModFile&) const = default;
};

/// The path of what a mod calls `name`.
[[nodiscard]] std::string in_mod(const std::string& folder, const std::string& name);

/// The content in `folder`, by name. Hidden files and those of other types are passed over. Throws
/// a ContentError past a limit, and for a link that leads out of the folder.
[[nodiscard]] std::vector<ModFile> list_mod(const std::string& folder);

} // namespace halfspace
