#include "records/date.hpp"

#include "content/text/label.hpp"
#include "content/text/text.hpp"

#include <chrono>

namespace halfspace {

std::string to_text(Date date) {
    return std::string(
        Label(Digits{date.year, 4}, "-", Digits{date.month, 2}, "-", Digits{date.day, 2}));
}

std::optional<Date> parse_date(std::string_view text) {
    if (text.size() != 10) {
        return std::nullopt;
    }
    const auto number = [&](std::size_t start, std::size_t length) -> int {
        return whole_number<std::uint16_t>(text.substr(start, length)).value_or(0);
    };
    const Date date{number(0, 4), number(5, 2), number(8, 2)};
    const bool real = (std::chrono::year(date.year) / date.month / date.day).ok();
    return real && to_text(date) == text ? std::optional(date) : std::nullopt;
}

int day_number(Date date) {
    const std::chrono::sys_days day = std::chrono::year(date.year) / date.month / date.day;
    return static_cast<int>(day.time_since_epoch().count());
}

std::uint64_t daily_seed(Date date) {
    const int digits = date.year * 10'000 + date.month * 100 + date.day;
    return static_cast<std::uint64_t>(digits);
}

} // namespace halfspace
