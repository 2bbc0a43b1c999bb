// The rules of fortress in action.
#pragma once

#include "fortress/data.hpp"
#include "fortress/world.hpp"
#include "game/feedback.hpp"

namespace halfspace::fortress {

/// Advances a world by one tick.
void tick_world(World& world, const Data& data, const Input& input, Feedback& feedback);

} // namespace halfspace::fortress
