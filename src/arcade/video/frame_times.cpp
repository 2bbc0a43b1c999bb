#include "arcade/video/frame_times.hpp"

#include <algorithm>
#include <numeric>

namespace halfspace {

FrameTimes summarise(std::vector<double> seconds) {
    std::sort(seconds.begin(), seconds.end());
    const auto count = static_cast<std::ptrdiff_t>(seconds.size());
    const std::ptrdiff_t slow_count = (count + 99) / 100;
    const double total = std::accumulate(seconds.begin(), seconds.end(), 0.0);
    const double slow_total = std::accumulate(seconds.end() - slow_count, seconds.end(), 0.0);
    return {.total = total,
            .mean = total / static_cast<double>(count),
            .slowest_percent = slow_total / static_cast<double>(slow_count),
            .worst = seconds.back()};
}

} // namespace halfspace
