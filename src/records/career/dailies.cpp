#include "records/career/dailies.hpp"

#include <algorithm>

namespace halfspace {
namespace {

bool is_counted_daily(const Board& board) {
    return board.daily && !board.assisted && mod_of(board.variant).empty();
}

} // namespace

bool daily_is_spent(const Scores& scores, std::string_view game, Date day, std::uint32_t attempt) {
    const auto first = scores.career.dailies.find(std::string(game));
    if (first != scores.career.dailies.end() && first->second.day == day) {
        return first->second.attempt != attempt;
    }
    // The career knows only of the latest day, and a clock can be put back.
    return std::any_of(scores.entries.begin(), scores.entries.end(), [&](const Score& score) {
        return score.board.daily == day && score.board.game == game &&
               is_counted_daily(score.board) && (attempt == 0 || score.attempt != attempt);
    });
}

Calendar::Calendar(const Scores& scores) {
    for (const Score& score : scores.entries) {
        if (is_counted_daily(score.board)) {
            days_[day_number(score.board.daily.value_or(Date{}))].insert(score.board.game);
        }
    }
}

bool Calendar::played(Date day, std::string_view game) const {
    const auto found = days_.find(day_number(day));
    return found != days_.end() && found->second.contains(game);
}

int Calendar::streak(Date today) const {
    const int last = day_number(today) - (played(today) ? 0 : 1);
    int length = 0;
    while (days_.contains(last - length)) {
        ++length;
    }
    return length;
}

int Calendar::longest_streak() const {
    int longest = 0;
    int length = 0;
    for (const auto& day : days_) {
        length = days_.contains(day.first - 1) ? length + 1 : 1;
        longest = std::max(longest, length);
    }
    return longest;
}

} // namespace halfspace
