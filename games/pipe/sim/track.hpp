// The pipe itself: a few torus segments, made ahead of the craft and recycled behind it.
//
// Nothing has a place in space. A place is a whole-numbered distance along the axis, and shapes
// are worked out from wherever the craft is, so precision does not depend on how far it has come.
#pragma once

#include "math/random.hpp"
#include "pipe/sim/rules.hpp"

namespace halfspace::pipe {

/// Along the axis, in thousandths of a unit.
using Distance = std::int64_t;

/// The wall is built on rings that are this far apart: in units, and as a Distance.
inline constexpr float ring_length = 5;
inline constexpr Distance ring_span = 5000;

/// How many rings exist on each side of the craft.
inline constexpr int rings_behind = 4;
inline constexpr int rings_ahead = 35;

/// A zone's wall grows out of the last one's over this many rings, which hold nothing.
inline constexpr int crossing_rings = 16;

/// A run starts at this ring, which is past its first zone's crossing.
inline constexpr int start_ring = crossing_rings + rings_behind;

/// A short Distance in units. It stops at a million either way.
[[nodiscard]] float to_units(Distance distance);

/// The Distance nearest to a number of units.
[[nodiscard]] constexpr Distance to_distance(float units) {
    return round_to_int(units * 1000);
}

/// The last ring at or before a place.
[[nodiscard]] constexpr int ring_at(Distance distance) {
    return static_cast<int>(distance / ring_span);
}

/// A piece of a torus.
struct Segment {
    static constexpr int fewest_rings = 10;
    static constexpr int max_rings = 22;

    std::int32_t first_ring = 0;
    std::int32_t rings = 0;
    /// It bends towards this corner of the section. As that is a whole number of sides, its
    /// corners and its texture meet those of the segment before.
    std::int32_t roll = 0;
    /// The degrees that it turns through.
    float arc = 0;

    [[nodiscard]] int end() const { return first_ring + rings; }
    /// Where `units` along its axis lead, from any place on it. They may be negative.
    [[nodiscard]] Pose bend(float units) const;
};

/// The rings of one level.
struct Leg {
    std::int32_t level = 1;
    std::int32_t first_ring = 0;
    std::int32_t rings = 0;

    [[nodiscard]] int end() const { return first_ring + rings; }
    /// How far through its crossing a place is, eased from 0 to 1.
    [[nodiscard]] float crossed(Distance distance) const;
};

/// All of the pipe that exists.
struct Track {
    Random random{};
    /// In order. The first holds the hindmost ring.
    std::array<Segment, 6> segments{};
    /// The level before the craft's, its own, and the next.
    std::array<Leg, 3> legs{};

    /// The segment that runs on from a ring.
    [[nodiscard]] const Segment& segment_at(int ring) const;
    /// The position in `legs` of the one that runs on from a ring.
    [[nodiscard]] std::size_t leg_at(int ring) const;
};

/// The pipe at the start of a run.
[[nodiscard]] Track begin_track(const Rules& rules, int level, Difficulty difficulty,
                                Random random);

/// Recycles whatever a craft at `ring` has left behind.
void advance_track(Track& track, const Rules& rules, Difficulty difficulty, int ring);

} // namespace halfspace::pipe
