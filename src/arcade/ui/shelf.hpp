// The row of games on the title.
#pragma once

#include "arcade/input/pointer.hpp"
#include "arcade/ui/style.hpp"
#include "game/game.hpp"

namespace halfspace {

/// Adds the games' titles, and the summary of the chosen one, above the footer. Returns its top.
int draw_shelf(DrawList& list, const Style& style, Pointer& pointer,
               std::span<const GameInfo> games, std::size_t chosen);

} // namespace halfspace
