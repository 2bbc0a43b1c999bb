// The one list of games, in the order of the menu. A host hands it to the arcade, and the command
// line looks games up in it by name. To add a game, add its GameInfo in games.cpp.
#pragma once

#include "game/game.hpp"

namespace halfspace {

/// Every game, in the order of the menu.
[[nodiscard]] std::span<const GameInfo> all_games();

/// The game with this name, or null.
[[nodiscard]] const GameInfo* find_game(std::string_view name);

} // namespace halfspace
