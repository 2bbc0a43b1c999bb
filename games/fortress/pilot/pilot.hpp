// The autopilot of Fortress, for the title screen, the command line and the tests. It has the
// player's controls and nothing more.
#pragma once

#include "fortress/sim/rules.hpp"

namespace halfspace::fortress {

/// The stick and the two buttons for the next tick, judged from the objects in the world. A pilot
/// that plays `for_score` takes the rich ways, fires salvos and rolls into bolts.
[[nodiscard]] Input choose_input(const World& world, const Rules& rules, bool for_score);

/// Changes a world to what a beginner takes it for.
void mistake(World& seen, const Rules& rules, const Skill& skill);

} // namespace halfspace::fortress
