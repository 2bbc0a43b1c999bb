#include "records/date.hpp"

#include "content/text/label.hpp"

namespace halfspace {
namespace {

int days_in(int year, int month) {
    constexpr std::array days{31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
    const bool leap = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
    return days.at(static_cast<std::size_t>(month - 1)) + (month == 2 && leap ? 1 : 0);
}

} // namespace

std::string to_text(Date date) {
    return std::string(
        Label(Digits{date.year, 4}, "-", Digits{date.month, 2}, "-", Digits{date.day, 2}));
}

std::optional<Date> parse_date(std::string_view text) {
    if (text.size() != 10) {
        return std::nullopt;
    }
    const auto number = [&](std::size_t start, std::size_t length) {
        int value = 0;
        for (const char digit : text.substr(start, length)) {
            value = value * 10 + (digit >= '0' && digit <= '9' ? digit - '0' : 0);
        }
        return value;
    };
    const Date date{number(0, 4), number(5, 2), number(8, 2)};
    const bool real = date.month >= 1 && date.month <= 12 && date.day >= 1 &&
                      date.day <= days_in(date.year, date.month) && to_text(date) == text;
    return real ? std::optional(date) : std::nullopt;
}

std::uint64_t daily_seed(Date date) {
    const int digits = date.year * 10'000 + date.month * 100 + date.day;
    return static_cast<std::uint64_t>(digits);
}

} // namespace halfspace
