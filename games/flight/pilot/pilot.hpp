// Flight's autopilot, for the title screen, the command line and the tests. It has the player's
// controls and nothing more, and flies with either the assisted ones or the full.
#pragma once

#include "flight/sim/situation.hpp"

namespace halfspace::flight {

/// What to press now.
[[nodiscard]] Input choose_input(const Situation& now);

} // namespace halfspace::flight
