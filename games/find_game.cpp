#include "games/games.hpp"
#include "math/lists.hpp"

namespace halfspace {

const GameInfo* find_game(std::string_view name) {
    const std::span<const GameInfo> games = all_games();
    return first_where(games, [&](const GameInfo& game) { return game.name == name; });
}

} // namespace halfspace
