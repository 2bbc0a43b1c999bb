// Figures that are worked out from two measurements.
#pragma once

#include "report/measure.hpp"

namespace halfspace::bench {

/// One case's median time over another's, times a constant. The cases' scene is left empty.
struct Figure {
    /// Its name in the JSON.
    std::string key;
    /// The heading of its column.
    std::string title;
    Case over;
    Case under;
    double scale = 1;

    /// Its value for a scene, or nothing if either case was not measured.
    [[nodiscard]] std::optional<double> value(const Results& results,
                                              const std::string& scene) const;
};

/// Figures that share a table.
struct FigureGroup {
    std::string title;
    std::vector<Figure> figures;
};

/// Every figure in the report.
[[nodiscard]] std::vector<FigureGroup> figure_groups();

/// How many times as fast as llvmpipe, on the same frame, or nothing if that was not measured.
[[nodiscard]] std::optional<double> speedup(const Results& results, const Measurement& measured);

/// A number to three significant digits, or to the nearest whole if it is larger: "0.0712", "7.10".
[[nodiscard]] std::string rounded(double value);

} // namespace halfspace::bench
