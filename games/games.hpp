// The one list of games.
#pragma once

#include "game/game.hpp"

namespace halfspace {

/// Every game, in the order of the menu.
[[nodiscard]] std::span<const GameInfo> all_games();

/// The game with this name, or null.
[[nodiscard]] const GameInfo* find_game(std::string_view name);

} // namespace halfspace
