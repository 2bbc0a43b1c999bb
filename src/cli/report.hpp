// What a command has to say, for people or for programs. A command lists its results once, by name,
// and they are printed as lines of text or, with --json, as one object.
#pragma once

#include "math/hash.hpp"

#include <nlohmann/json.hpp>

#include <string>
#include <vector>

namespace halfspace {

/// Named values, in the order that they are printed. One may be a list of reports, each of which
/// has a line as text.
using Report = nlohmann::ordered_json;

/// Writes a report to the standard output: one JSON object on one line, or a line for each value.
/// Real numbers are rounded to four decimals. Throws if the output cannot be written.
void print_report(Report report, bool json);

/// Writes text there as it is, and throws likewise.
void print_text(const std::string& text);

/// Writes a line for each to the standard error.
void print_warning(const std::string& warning);
void print_warnings(const std::vector<std::string>& warnings);

} // namespace halfspace
