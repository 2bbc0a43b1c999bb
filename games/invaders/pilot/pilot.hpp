// The autopilot of Invaders, for the title screen, the command line and the tests. It has the
// players' controls and nothing more, and plays both cannons in a game for two.
#pragma once

#include "invaders/sim/world.hpp"

namespace halfspace::invaders {

/// What to press now.
[[nodiscard]] Input choose_input(const World& world, const Rules& rules);

} // namespace halfspace::invaders
