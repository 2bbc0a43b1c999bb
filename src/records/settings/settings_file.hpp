// Settings as TOML. docs/develop/formats.md describes the file.
#pragma once

#include "records/saved_file.hpp"
#include "records/settings/settings.hpp"

namespace halfspace {

/// The text of settings.toml. Each setting is always on the same line, and within its range.
[[nodiscard]] std::string to_text(const Settings& settings);

/// Reads settings.toml into `settings`, which outlasts the result.
[[nodiscard]] SavedFormat settings_format(Settings& settings);

} // namespace halfspace
