// A player for demonstrations and tests.
#pragma once

#include "fortress/data.hpp"

namespace halfspace::fortress {

/// The d-pad and the fire button for the next tick, judged from the objects in the world.
[[nodiscard]] Input choose_input(const World& world, const Data& data);

} // namespace halfspace::fortress
