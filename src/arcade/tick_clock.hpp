// Turns wall time into ticks. A host that can sleep calls advance, and sleeps for until_next_tick
// when none is due. One that is woken by its display, as a web page is, calls refresh instead.
#pragma once

#include <chrono>
#include <cstdint>

namespace halfspace {

/// Keeps a game at 60 ticks a second, whatever the display's rate. It reads no clock itself.
class TickClock {
public:
    /// After a stall, at most this many ticks are made up; the rest of the time is dropped.
    static constexpr int max_catch_up = 6;

    /// In hertz. Any slower display is taken to be one of 60.
    static constexpr int slowest_fast_display = 68;

    /// Lets `elapsed` pass, and returns how many ticks to run now.
    [[nodiscard]] int advance(std::chrono::nanoseconds elapsed);

    /// As advance, for a host that calls it once for each refresh of its display. Ticks come
    /// evenly: on every second refresh at 120 Hz, however the times that it is given jitter.
    /// With `draws_between`, on a fast display they come just when they are due.
    [[nodiscard]] int refresh(std::chrono::nanoseconds elapsed, bool draws_between = false);

    /// Whether the refreshes have lately come faster than the ticks.
    [[nodiscard]] bool is_fast() const;

    /// For App::render on a fast display: the share of a tick until the next is due. Frames that
    /// are that much older than the last tick are evenly spaced in the game's time.
    [[nodiscard]] float lag() const;

    /// How much more time must pass before a tick is due.
    [[nodiscard]] std::chrono::nanoseconds until_next_tick() const;

private:
    // In sixtieths of a nanosecond, of which a tick is a whole number.
    std::int64_t owed_ = 0;
    std::int64_t since_tick_ = 0;
    std::int64_t mean_period_ = 1'000'000'000;
};

} // namespace halfspace
