// Pipe's autopilot, for the title screen, the command line and the tests. It sees what the player
// sees, and has the player's controls and nothing more.
#pragma once

#include "pipe/sim/world.hpp"

namespace halfspace::pipe {

/// Steers along the cheapest way through the next two seconds, and jumps what is low. To
/// survive it takes the calm ways, with near misses and overdrive only in a duel. A pilot that
/// plays `for_score` takes the rich ways while it has a shield to spare, as close as it can.
[[nodiscard]] Input choose_input(const World& world, const Rules& rules, bool for_score);

/// Moves the craft to where a beginner takes it to be. `error` is within 1 of the origin.
void misjudge_place(World& seen, Vec3 error);

} // namespace halfspace::pipe
