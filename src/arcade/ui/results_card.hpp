// The card at the end of a run: its cause, score, grade and figures, and then what leads on to the
// next try: the gaps to the player's best and to the next rival, the challenges gained, and the
// nearest one left. Where a screen is too low for all of that, the parts take turns.
#pragma once

#include "arcade/session/run.hpp"

namespace halfspace {

/// The ticks for which each part shows, and after which `age` may begin again at 0.
inline constexpr int results_turn_ticks = 180;
inline constexpr int results_cycle_ticks = 12 * results_turn_ticks;

/// Adds the card, as it is `age` ticks after it appeared. Returns the room below the figures, which
/// is at least `least_height` and as near to `wanted_height` as the screen allows.
raster::Rect draw_results(DrawList& list, const Session& session, const Run& run, int age,
                          int least_height, int wanted_height);

} // namespace halfspace
