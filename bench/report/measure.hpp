// Timing by turns: the cases of a scene run in rotation, so a busy or hot spell falls on all alike.
#pragma once

#include "harness/cases.hpp"
#include "harness/options.hpp"

#include <map>

namespace halfspace::bench {

/// One case's times.
struct Measurement {
    Case which;
    /// Milliseconds a frame in each turn: CPU time on one thread, the wall clock on more. Never
    /// empty.
    std::vector<double> turns{};
    /// The share of pixels that agree with llvmpipe's. None if llvmpipe is missing.
    std::optional<double> agreement{};
    /// Triangles, lines and points in the scene.
    std::size_t primitives = 0;

    /// The middle of the turns.
    [[nodiscard]] double median() const;
    /// Half the distance between the turns' quartiles, as a share of the median.
    [[nodiscard]] double spread() const;
};

/// A case that its renderer sat out.
struct Skip {
    Case which;
    std::string reason;
};

/// Everything that was measured.
struct Results {
    std::vector<Measurement> measurements{};
    std::vector<Skip> skips{};
    /// What each renderer calls itself.
    std::map<std::string, std::string> versions{};

    /// The measurement of a case, or null.
    [[nodiscard]] const Measurement* find(const Case& which) const;
    /// The scenes measured, in order.
    [[nodiscard]] std::vector<std::string> scenes() const;
};

/// Measures `cases`, which are some of cases_of(subject) in order, and adds them to `results`.
void measure(const Subject& subject, std::span<const Case> cases, const Options& options,
             Results& results);

} // namespace halfspace::bench
