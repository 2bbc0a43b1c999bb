// Who plays when no one is at the controls.
#pragma once

#include "arcade/input/input_script.hpp"
#include "game/game.hpp"

#include <functional>

namespace halfspace {

/// Gives the input for each tick of a run in turn. A copy carries on from the same place.
using Pilot = std::function<Input(const Game& game)>;

/// Plays well: the game's own autopilot.
[[nodiscard]] Pilot auto_pilot();

/// Touches nothing.
[[nodiscard]] Pilot idle_pilot();

/// Holds random buttons, each set for up to half a second.
[[nodiscard]] Pilot random_pilot(std::uint64_t seed);

/// Follows a script.
[[nodiscard]] Pilot script_pilot(InputScript script);

} // namespace halfspace
