// Where the player stands in a game's career, as the pages need it: the twists that they have
// unlocked and chosen, the CPU rivals on a board, and the grade of a score. All of it is worked out
// from Session::boards() and the settings, so netplay's peers agree on it.
#pragma once

#include "arcade/session/session.hpp"

namespace halfspace {

/// Whether the player may use a twist. A mod's rules may lack its keys, so under one nobody may.
[[nodiscard]] bool has_unlocked(const Session& session, const GameInfo& game, const Twist& twist);

/// The twist of one kind that they have chosen and unlocked, or null.
[[nodiscard]] const Twist* chosen_twist(const Session& session, const GameInfo& game,
                                        Twist::Kind kind);

/// Makes `twist`, or none, their choice of that kind.
void choose_twist(Session& session, const GameInfo& game, Twist::Kind kind, const Twist* twist);

/// The names of the twists of a run that would begin now: the player's or, for a daily run, that
/// day's mutator.
[[nodiscard]] std::vector<std::string> twists_for(const Session& session, const GameInfo& game,
                                                  std::optional<Date> daily = std::nullopt);

/// Such names for the screen: "wasp + mirror".
[[nodiscard]] std::string twists_label(const std::vector<std::string>& names);

/// The CPU rivals on a board, best first. There are none under rules that they have not played.
[[nodiscard]] std::vector<const Rival*> rivals_on(const Session& session, const Board& board);

/// One line of a board as it is shown.
struct BoardLine {
    /// From 1. A rival takes no place from the player, and has 0.
    int place = 0;
    /// Nothing for a place that nobody holds.
    std::optional<Score> score{};
    const Rival* rival = nullptr;
};

/// Up to `most` scores of a board with its rivals among them, and empty places up to board_size.
[[nodiscard]] std::vector<BoardLine> lineup(const Session& session, const Board& board,
                                            std::size_t most = board_size);

/// The board whose rivals a score is measured against: its own, without help, day or twists.
[[nodiscard]] Board plain_board(Board board);

/// The grades, from the worst.
inline constexpr std::string_view grades = "DCBAS";

/// "S", "A" or "B" for a score that is as good as the expert's, auto's or the novice's; "C" for
/// half the novice's points or any time, and else "D". It is "" where there are no rivals.
[[nodiscard]] std::string_view grade_of(const Session& session, const Score& score);

/// The grade that a medal stands for, in a run of one level.
[[nodiscard]] std::string_view grade_of_medal(std::string_view medal);

} // namespace halfspace
