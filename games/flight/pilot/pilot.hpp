// Flight's autopilot, for the title screen, the command line and the tests. It has the player's
// controls and nothing more, and flies with either the assisted ones or the full.
#pragma once

#include "flight/sim/situation.hpp"

namespace halfspace::flight {

/// What to press now. `for_score` keeps it under the treetops and takes it through arches.
[[nodiscard]] Input choose_input(const Situation& now, bool for_score);

} // namespace halfspace::flight
