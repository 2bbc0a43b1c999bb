// Pipe's autopilot, for the title screen, the command line and the tests. It sees what the player
// sees, and has the player's controls and nothing more.
#pragma once

#include "pipe/sim/world.hpp"

namespace halfspace::pipe {

/// What a pilot plays for.
enum class Aim : std::uint8_t {
    survive, ///< by the calm ways, with near misses and overdrive only in a duel
    score,   ///< by the rich ways while it has a shield to spare, as close as it can
};

/// Steers along the cheapest way through the next two seconds, and jumps what is low.
[[nodiscard]] Input choose_input(const World& world, const Rules& rules, Aim aim);

/// Moves the craft to where a beginner takes it to be. `error` is within 1 of the origin.
void misjudge_place(World& seen, Vec3 error);

} // namespace halfspace::pipe
