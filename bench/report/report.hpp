// The results as Markdown, as JSON and as a chart.
#pragma once

#include "report/measure.hpp"

namespace halfspace::bench {

/// Where and when a run took place.
struct Machine {
    std::string cpu;
    unsigned logical_cpus = 0;
    std::string system;
    /// With its flags.
    std::string compiler;
    /// The back end of cases that name none.
    std::string backend;
    /// Over the minute before the run. Far above 0, something else was using the machine.
    double load_average = 0;
    /// In UTC, as 2030-12-31.
    std::string date;
};

/// This machine, now.
[[nodiscard]] Machine this_machine();

/// All that the three forms of the report are made from.
struct Report {
    Machine machine;
    Options options;
    Results results;
};

/// Tables for people. A table or column with nothing measured in it is left out.
[[nodiscard]] std::string to_markdown(const Report& report);

/// The long table of the times that to_markdown gives only as ratios.
[[nodiscard]] std::string other_times_markdown(const Results& results);

/// Everything, down to each turn's time, for programs.
[[nodiscard]] std::string to_json(const Report& report);

/// Bars of speed over llvmpipe's at 640x480 on one thread, on a background of their own so that
/// they read the same on light and dark pages. Empty if there is nothing to compare.
[[nodiscard]] std::string to_svg(const Report& report);

} // namespace halfspace::bench
