// The Halfspace Cup: two minutes of each of an arcade's games in turn, on one seed, for one total.
// It is itself a Game, whose levels are the others, so it has a board, a replay, rewind and save
// states as any game does. assets/cup/rules.toml has its length and how each game is scored.
#pragma once

#include "game/game.hpp"

namespace halfspace {

/// The cup's entry, for a list of games. It is not in that list.
class Cup {
public:
    /// What replays and boards call it.
    static constexpr std::string_view name = "cup";

    /// It takes this many games at most, from the front of the list.
    static constexpr std::size_t most_legs = 12;

    /// `games` outlast it.
    explicit Cup(std::span<const GameInfo> games);
    Cup(const Cup&) = delete;
    Cup& operator=(const Cup&) = delete;

    [[nodiscard]] const GameInfo& info() const { return info_; }

    /// The cup, or one of the games, by the name that a replay has; or null.
    [[nodiscard]] const GameInfo* find(std::string_view game) const;

private:
    std::span<const GameInfo> games_;
    std::vector<std::string_view> rule_files_;
    std::vector<std::string_view> titles_;
    std::string title_;
    GameInfo info_;
};

/// Throws a ContentError if the cup's own rules are wrong.
void check_cup_rules(const Assets& assets);

} // namespace halfspace
