// Loop's autopilot, for the title screen, the command line and the tests. It sees a short way along
// the road, and has the player's buttons and nothing more.
#pragma once

#include "loop/sim/rules.hpp"

namespace halfspace::loop {

/// A careful pilot keeps to the main road, and rolls only for what needs the speed. A daring one
/// takes every ramp, chain of enemies and higher route that it can reach.
enum class Style : std::uint8_t { careful, daring };

/// What it would press now.
[[nodiscard]] Input choose_input(const World& world, const Rules& rules, Style style);

/// Moves the runner to where a beginner takes it to be, by an error of up to 1 along each axis.
void misplace_runner(World& seen, const Rules& rules, Vec3 error);

} // namespace halfspace::loop
