// The pilots of Invaders, for the title screen, the command line and the tests. They have the
// players' controls and nothing more, and play both cannons in a game for two.
#pragma once

#include "invaders/sim/world.hpp"

namespace halfspace::invaders {

/// What to press now. An expert aims each shot, collects colours and dashes past bombs.
[[nodiscard]] Input steer(const World& world, const Rules& rules, bool expert);

} // namespace halfspace::invaders
