// Pipe's logic: how a run begins, what happens in a tick, and the questions that the picture and
// the pilot ask of a world as well.
#pragma once

#include "game/tick.hpp"
#include "pipe/sim/world.hpp"

namespace halfspace::pipe {

using Tick = KitTick<World, Rules>;

/// Sets up a world that the kit has seeded.
void begin_run(World& world, const Rules& rules);

/// One tick. The places of its effects are measured from the craft's own on the wall.
void run_tick(const Tick& tick);

/// Frees the things that are behind the craft, and lays rows as far ahead as the pipe goes.
void deal(World& world, const Rules& rules);

/// What points are multiplied by.
[[nodiscard]] int multiplier(const Stats& stats, const ScoreRules& rules);

/// Scores points, times the multiplier and whatever overdrive and the way taken add to it.
/// Returns what they came to.
int earn(World& world, const Rules& rules, int points);

/// Units a second in the craft's zone, without a boost.
[[nodiscard]] inline float zone_speed(const World& world, const Rules& rules) {
    return rules.speed(world.status.level, world.difficulty);
}

/// Units a second that the craft is making for, with whatever boosts it.
[[nodiscard]] float wanted_speed(const World& world, const Rules& rules);

/// How far the craft has gone over to the outside of the pipe, from 0 to 1.
[[nodiscard]] float outsideness(const World& world, const Rules& rules);

/// How fast the craft is going, from 0 a little under the first zone's speed to 1 flat out.
[[nodiscard]] float haste(const World& world, const Rules& rules);

/// Where the craft is. Space floats with the craft and differs with the seed, so a Marker holds
/// places on the course: x is the angle, y the height of a jump, and z the units from the start.
/// Its yaw holds the part of the distance that z is too coarse for.
[[nodiscard]] Marker craft_marker(const World& world, const Rules& rules);

/// The exact place of such a Marker.
[[nodiscard]] Distance marker_distance(const Marker& marker);

} // namespace halfspace::pipe
