// Putting a run in a ScoreBook, for tests that have no arcade to do it.
#pragma once

#include "records/scores/score_book.hpp"

namespace halfspace::test {

/// Adds a run on its own board, waits for the save, and returns its place.
inline int enter(ScoreBook& book, const Replay& replay, std::string_view initials = "OLD",
                 Date day = {2031, 4, 9}, std::uint32_t attempt = 0, const RuleSet& rules = {}) {
    const int place = book.add(
        score_of(replay, board_of(replay, day, {}, rules), initials, day, attempt), replay);
    book.wait();
    return place;
}

} // namespace halfspace::test
