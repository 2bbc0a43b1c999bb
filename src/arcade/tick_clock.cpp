#include "arcade/tick_clock.hpp"

#include <algorithm>

namespace halfspace {
namespace {

constexpr std::int64_t rate = 60;
constexpr std::int64_t tick = 1'000'000'000;

std::int64_t to_units(std::chrono::nanoseconds elapsed) {
    using namespace std::chrono_literals;
    return std::clamp<std::chrono::nanoseconds>(elapsed, 0s, 1s).count() * rate;
}

} // namespace

int TickClock::advance(std::chrono::nanoseconds elapsed) {
    owed_ += to_units(elapsed);
    if (owed_ < tick) {
        return 0;
    }
    // A second tick runs only when it is half a tick late. Without that slack, the jitter of a
    // 60 Hz display that is in step with us would give frames of two ticks and frames of none.
    const std::int64_t due = std::max<std::int64_t>(1, (owed_ - tick / 2) / tick);
    owed_ -= due * tick;
    return static_cast<int>(std::min<std::int64_t>(due, max_catch_up));
}

int TickClock::refresh(std::chrono::nanoseconds elapsed, bool draws_between) {
    const std::int64_t period = to_units(elapsed);
    // One stall does not make a display slow.
    mean_period_ += (std::min(period, 2 * tick) - mean_period_) / 16;
    if (draws_between && is_fast()) {
        since_tick_ = 0;
        return advance(elapsed);
    }
    owed_ += period;
    since_tick_ += period;
    // A tick that would break the rhythm must be half a refresh late. Where ticks fall due just
    // at a refresh, jitter would otherwise toss each of them to one side of it or the other.
    const std::int64_t slack = std::min(period, tick) / 2;
    const std::int64_t in_rhythm = (std::min(since_tick_, std::max(period, tick)) + slack) / tick;
    const std::int64_t due = std::clamp(in_rhythm, (owed_ - slack) / tick, owed_ / tick);
    owed_ -= due * tick;
    since_tick_ = due > 0 ? 0 : since_tick_;
    return static_cast<int>(std::min<std::int64_t>(due, max_catch_up));
}

bool TickClock::is_fast() const {
    return mean_period_ < tick * rate / slowest_fast_display;
}

float TickClock::lag() const {
    return static_cast<float>(std::clamp(tick - owed_, std::int64_t{0}, tick)) /
           static_cast<float>(tick);
}

std::chrono::nanoseconds TickClock::until_next_tick() const {
    return std::chrono::nanoseconds{std::max<std::int64_t>(0, (tick - owed_ + rate - 1) / rate)};
}

} // namespace halfspace
