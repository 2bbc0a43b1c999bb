// Loop's autopilot, for the title screen, the command line and the tests. It sees a short way along
// the road, and has the player's buttons and nothing more.
#pragma once

#include "loop/sim/rules.hpp"

namespace halfspace::loop {

/// Which way it goes where a spring offers a high route.
enum class Route : std::uint8_t { high, low };

/// What it would press now.
[[nodiscard]] Input choose_input(const World& world, const Rules& rules, Route route = Route::high);

} // namespace halfspace::loop
