// A duel. The zone's pursuer passes the craft, takes a lead, and lays the zone's patterns as it
// flies over their places. A craft in overdrive gains on it, and has one chance to ram it before it
// bolts. Beating it brings the zone's end forward; if it gets there first, it seals the pipe.
#pragma once

#include "pipe/sim/logic.hpp"

namespace halfspace::pipe {

/// From a duel's start until its pursuer has surely taken its lead.
inline constexpr float passing_seconds = 2.3F;

/// Units from the craft to the pursuer at which a ram hits or misses.
inline constexpr float ram_gap = 5;

/// The pursuer's part of a tick. It does nothing in a zone without one.
void run_duel(const Tick& tick);

/// Whether the last zone's pursuer is beaten, and the craft is still in that zone.
[[nodiscard]] bool in_ending(const World& world, const Rules& rules);

/// The seconds, at the zone's own speed, until the pursuer seals the pipe.
[[nodiscard]] float seconds_left(const World& world, const Rules& rules);

} // namespace halfspace::pipe
