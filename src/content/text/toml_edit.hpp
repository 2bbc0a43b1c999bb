// Changing and comparing TOML files, which Toml only reads. set_toml_value edits one value in a
// file's text and leaves the author's comments and layout alone, as the settings need. The rest
// works on parsed trees, for mods and editions: laying one file over another, writing the result
// out, and hashing what a file says however it is laid out.
#pragma once

#include "content/text/toml_tree.hpp"

#include <span>

namespace halfspace {

/// The keys that lead from a file's root to a value.
using TomlPath = std::vector<std::string>;

/// Whether decoded `text` parses.
[[nodiscard]] bool is_toml(std::string_view text);

/// Valid `text`, with `value`, which is TOML too, at `path`. A key that is new goes at the end of
/// its table, in whichever way that is written. Throws a ContentError if something that is no
/// table is in the way.
[[nodiscard]] std::string set_toml_value(std::string text, const TomlPath& path,
                                         const std::string& value);

/// `top` laid over `base` key by key. Tables are merged, and all else is replaced whole. First, a
/// table of `top` that has `remove = ["key", ...]` takes those keys out of its table in `base`.
/// What is left of `base` has no line numbers. Throws a ContentError that names `file` if there is
/// no such key to remove.
[[nodiscard]] TomlNode overlay_keys(TomlNode base, TomlNode top, std::string_view file);

/// `top`, and after it the entries of `base` that it lacks, `depth` tables deep.
[[nodiscard]] TomlNode overlay_entries(TomlNode base, TomlNode top, int depth);

/// Takes an entry out of a table, and returns whether it was there.
bool remove_key(TomlNode& table, std::string_view key);

/// A file that parses to the same values, in the same order.
[[nodiscard]] std::string to_text(const TomlNode& root);

/// A hash of a file's values. Comments, layout, the order of keys and the spelling of numbers do
/// not count, and nor does text under one of the `ignored` keys. What is not TOML is hashed as it
/// is. These hashes are stored, so the method never changes.
[[nodiscard]] std::uint64_t hash_values(std::string_view text,
                                        std::span<const std::string> ignored = {});

} // namespace halfspace
