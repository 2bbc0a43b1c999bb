// The files of a mod, whether it is a folder or a zip file. A ModSource lists them, within the
// limits, and reads one when asked. Nothing is ever unpacked onto a disk. open_zipped_mod makes one
// from bytes, and open_mod (hosts/common) from a path; load_mod (arcade/mods) turns it into
// content.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace halfspace {

/// The limits of a mod, unpacked. Entries are all that it holds, content or not.
inline constexpr std::size_t max_mod_files = 1024;
inline constexpr std::size_t max_mod_entries = 16'384;
inline constexpr int max_mod_depth = 8;
inline constexpr std::size_t max_mod_file_bytes = std::size_t{4} << 20;
inline constexpr std::size_t max_mod_bytes = std::size_t{16} << 20;
inline constexpr std::size_t max_mod_zip_bytes = std::size_t{32} << 20;

/// The file that makes a mod one of today's format.
inline constexpr std::string_view mod_manifest = "mod.toml";

/// One file.
struct ModFile {
    /// From the top of the mod, with "/" between its parts.
    std::string name;
    /// With these two, a change is noticed.
    std::uintmax_t size = 0;
    std::int64_t written = 0;
    bool operator==(const ModFile&) const = default;
};

/// What a file is to a mod, by its name.
enum class ModFileKind : std::uint8_t {
    /// Editors, version control and archivers keep their own files under such names.
    hidden,
    content,
    /// A README, a licence or credits: it is not read, but it travels with the mod.
    note,
    other,
};

[[nodiscard]] ModFileKind mod_file_kind(std::string_view name);

/// The path of what the mod at `place` calls `name`.
[[nodiscard]] std::string in_mod(const std::string& place, const std::string& name);

/// A mod that has been listed. Those who make one call add() or pass_over() for each of its files,
/// and then finish(). Each function throws a ContentError past a limit.
struct ModSource {
    /// What messages call it.
    std::string place;
    /// Gives the bytes of one of `files` or `notes`, or throws a ContentError.
    std::function<std::string(const std::string& name)> read{};
    /// Its content, by name.
    std::vector<ModFile> files{};
    std::vector<ModFile> notes{};
    /// A message for each file that looks like content, but is of a type that is not read.
    std::vector<std::string> warnings{};
    /// The sizes of `files` and `notes`, added up.
    std::uintmax_t content_bytes = 0;
    std::uintmax_t note_bytes = 0;

    void add(ModFile file);
    void pass_over(const std::string& name);
    void finish();

    /// Its mod.toml, or null.
    [[nodiscard]] const ModFile* manifest() const;

    /// Whether it has that, or a file that is built in, as a mod of format 1 does.
    [[nodiscard]] bool is_mod() const;

    /// The bytes of its content and its notes, by name.
    [[nodiscard]] std::map<std::string, std::string> read_all() const;

    /// Throws if `count` is over `most`. `name` is a file's, or empty for the whole mod.
    void require_at_most(std::uintmax_t count, std::uintmax_t most, const std::string& name,
                         const std::string& what) const;
};

/// The mods in the data folder's "mods", as a host offers them.
struct ModFolder {
    /// The names of its folders and zip files.
    std::function<std::vector<std::string>()> list{};
    /// Opens one of them, or throws a std::runtime_error.
    std::function<ModSource(const std::string& name)> open{};
};

/// The mod in files whose names are not to be trusted. If they all lie in one folder, as when a
/// mod's own folder is zipped, that is its top. `read` is given a position in `entries`.
[[nodiscard]] ModSource open_listed_mod(const std::string& place, std::vector<ModFile> entries,
                                        std::function<std::string(std::size_t index)> read);

/// The mod in the bytes of a zip file.
[[nodiscard]] ModSource open_zipped_mod(std::string bytes, const std::string& place);

} // namespace halfspace
