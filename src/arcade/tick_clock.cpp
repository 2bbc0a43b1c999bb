#include "arcade/tick_clock.hpp"

#include <algorithm>

namespace halfspace {
namespace {

constexpr std::int64_t rate = 60;
constexpr std::int64_t tick = 1'000'000'000;

} // namespace

int TickClock::advance(std::chrono::nanoseconds elapsed) {
    using namespace std::chrono_literals;
    owed_ += std::clamp<std::chrono::nanoseconds>(elapsed, 0s, 1s).count() * rate;
    if (owed_ < tick) {
        return 0;
    }
    // A second tick runs only when it is half a tick late. Without that slack, the jitter of a
    // 60 Hz display that is in step with us would give frames of two ticks and frames of none.
    const std::int64_t due = std::max<std::int64_t>(1, (owed_ - tick / 2) / tick);
    owed_ -= due * tick;
    return static_cast<int>(std::min<std::int64_t>(due, max_catch_up));
}

std::chrono::nanoseconds TickClock::until_next_tick() const {
    return std::chrono::nanoseconds{std::max<std::int64_t>(0, (tick - owed_ + rate - 1) / rate)};
}

} // namespace halfspace
