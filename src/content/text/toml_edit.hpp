// Changing TOML files, which Toml only reads. set_toml_value edits one value in a file's text and
// leaves the author's comments and layout alone, as the settings need.
#pragma once

#include "content/text/toml_tree.hpp"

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

} // namespace halfspace
