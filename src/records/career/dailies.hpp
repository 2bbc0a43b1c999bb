// The daily run's bookkeeping, worked out from the Scores. Only a day's first try at a game counts,
// so a score on a daily board is a day played, and days in a row are a streak.
#pragma once

#include "records/scores/scores.hpp"

#include <set>

namespace halfspace {

/// Whether a game's daily run of a day has been begun, by any try but `attempt`.
[[nodiscard]] bool daily_is_spent(const Scores& scores, std::string_view game, Date day,
                                  std::uint32_t attempt = 0);

/// The days on which a daily run has scored without help or a mod.
class Calendar {
public:
    explicit Calendar(const Scores& scores);

    /// Whether one has on a day: in any game, or in this one.
    [[nodiscard]] bool played(Date day) const { return days_.contains(day_number(day)); }
    [[nodiscard]] bool played(Date day, std::string_view game) const;

    /// The days in a row up to today or, while today's is still to be played, up to yesterday.
    [[nodiscard]] int streak(Date today) const;

    /// The most days in a row that there have ever been.
    [[nodiscard]] int longest_streak() const;

private:
    /// The games, by day_number.
    std::map<int, std::set<std::string, std::less<>>> days_;
};

} // namespace halfspace
