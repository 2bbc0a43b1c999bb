// What a command has to say, for people or for programs. A command lists its results once, by name,
// and they are printed as lines of text or, with --json, as one object.
#pragma once

#include "math/hash.hpp"

#include <cstdint>
#include <string>
#include <utility>
#include <variant>
#include <vector>

namespace halfspace {

struct ReportEntry;

/// Named values, in the order that they are printed.
using Report = std::vector<ReportEntry>;

/// Reports within a report. As text, each has a line.
struct ReportRows {
    std::vector<Report> rows;
};

/// A value in a report.
using ReportValue = std::variant<std::nullptr_t, bool, int, std::int64_t, std::uint64_t, double,
                                 std::string, std::vector<std::string>, Report, ReportRows>;

struct ReportEntry {
    ReportEntry(std::string key, ReportValue held) : name(std::move(key)), value(std::move(held)) {}
    std::string name;
    ReportValue value;
};

/// Writes a report to the standard output: one JSON object on one line, or a line for each value.
/// Real numbers are rounded to four decimals. Throws if the output cannot be written.
void print_report(const Report& report, bool json);

/// Writes text there as it is, and throws likewise.
void print_text(const std::string& text);

/// Writes a line for each to the standard error.
void print_warning(const std::string& warning);
void print_warnings(const std::vector<std::string>& warnings);

} // namespace halfspace
