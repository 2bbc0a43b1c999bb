// The figures of a timedemo.
#pragma once

#include <vector>

namespace halfspace {

/// How long a run's frames took, in seconds.
struct FrameTimes {
    double total = 0;
    double mean = 0;
    /// The mean of the slowest hundredth of the frames, rounded up to a whole frame.
    double slowest_percent = 0;
    double worst = 0;
};

/// Sums up the time of each frame. There must be at least one.
[[nodiscard]] FrameTimes summarise(std::vector<double> seconds);

} // namespace halfspace
