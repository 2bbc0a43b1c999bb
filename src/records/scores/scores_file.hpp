// Scores as TOML. docs/develop/formats.md describes the file.
#pragma once

#include "records/saved_file.hpp"
#include "records/scores/scores.hpp"

namespace halfspace {

/// The text of scores.toml.
[[nodiscard]] std::string to_text(const Scores& scores);

/// Reads scores.toml into `scores`, which outlasts the result.
[[nodiscard]] SavedFormat scores_format(Scores& scores);

} // namespace halfspace
