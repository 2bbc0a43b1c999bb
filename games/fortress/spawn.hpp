// Turning the map into objects as the ship comes near.
#pragma once

#include "fortress/data.hpp"
#include "fortress/world.hpp"

namespace halfspace::fortress {

/// Objects exist from this many rows ahead of the ship to this many behind: past any screen's edge.
inline constexpr int rows_ahead = 28;
inline constexpr int rows_behind = 18;

/// Sets up a blank world for a new run.
void begin_run(World& world, const Data& data, const Setup& setup);

/// Makes the objects of the rows that have come within range, and removes those left behind.
void scroll(World& world, const Data& data);

} // namespace halfspace::fortress
