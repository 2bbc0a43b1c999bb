// Turning the map into objects as the ship comes near.
#pragma once

#include "fortress/data.hpp"

namespace halfspace::fortress {

/// Objects exist from this many rows ahead of the ship to this many behind: past any screen's edge.
inline constexpr int rows_ahead = 28;
inline constexpr int rows_behind = 18;

/// Sets up a blank world for a new run.
void begin_run(World& world, const Data& data, const Setup& setup);

/// Makes the objects of the rows that have come within range, whichever way the rail has moved,
/// and removes those of the rows that have left it.
void scroll(World& world, const Data& data);

/// Adds an enemy with the health and the shape of its type.
Handle add_target(World& world, const Rules& rules, std::size_t type, Target target, Body body);

} // namespace halfspace::fortress
