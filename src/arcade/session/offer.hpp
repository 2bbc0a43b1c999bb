// What the arcade works out from a game's entry in the list.
#pragma once

#include "arcade/input/panel.hpp"
#include "content/text/label.hpp"
#include "records/scores/scores.hpp"

namespace halfspace {

/// The controls that a run needs. A game uses the four extra buttons if its how_to_play names one.
/// It has a second player if its choice "players" is not the usual one or, with no such choice, if
/// its how_to_play names a button of theirs.
[[nodiscard]] Needs needs_of(const GameInfo& game, const Chosen& chosen);

/// What the player last chose for a game.
[[nodiscard]] Chosen remembered(const Settings& settings, const GameInfo& game);

/// A place in a game for the screen, such as "2-3 TUNNEL", "2 CANYON" or "LEVEL 2".
[[nodiscard]] Label place_name(const GameInfo& game, Progress place);

} // namespace halfspace
