// Calendar days, which date the scores and seed the daily run. The engine has no clock: a host says
// what day it is, through Host::today.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace halfspace {

/// A day of the Gregorian calendar.
struct Date {
    int year = 2000;
    int month = 1;
    int day = 1;
    bool operator==(const Date&) const = default;
};

/// Such as "2031-04-09".
[[nodiscard]] std::string to_text(Date date);

/// The day that to_text writes so, if there is one.
[[nodiscard]] std::optional<Date> parse_date(std::string_view text);

/// How many days a day is after 1 January 1970.
[[nodiscard]] int day_number(Date date);

/// The seed that everybody plays on a day: 20310409 for 2031-04-09.
[[nodiscard]] std::uint64_t daily_seed(Date date);

} // namespace halfspace
