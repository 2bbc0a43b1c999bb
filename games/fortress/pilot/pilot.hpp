// The autopilot of Fortress, for the title screen, the command line and the tests. It has the
// player's controls and nothing more.
#pragma once

#include "fortress/sim/rules.hpp"

namespace halfspace::fortress {

/// The d-pad and the fire button for the next tick, judged from the objects in the world.
[[nodiscard]] Input choose_input(const World& world, const Rules& rules);

} // namespace halfspace::fortress
