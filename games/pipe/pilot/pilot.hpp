// Pipe's autopilot, for the title screen, the command line and the tests. It sees what the player
// sees, and has the player's controls and nothing more.
#pragma once

#include "pipe/sim/world.hpp"

namespace halfspace::pipe {

/// Steers along the cheapest way through the next two seconds, and jumps what is low.
[[nodiscard]] Input choose_input(const World& world, const Rules& rules);

} // namespace halfspace::pipe
