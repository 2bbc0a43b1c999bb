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

/// Where zones fork, the two branches part over this many of a zone's last rings.
inline constexpr int fork_rings = 14;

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
    Way way = Way::plain;
    /// Sides of its fork, as the sign of an angle: the rich one, and the one taken or else 0.
    std::int8_t rich_side = 0;
    std::int8_t side_taken = 0;

    [[nodiscard]] int end() const { return first_ring + rings; }
    /// Where its fork is chosen, and where a pursuer that has not been beaten seals the pipe.
    [[nodiscard]] int fork_ring() const { return end() - fork_rings; }
    /// How far through its crossing a place is, eased from 0 to 1.
    [[nodiscard]] float crossed(Distance distance) const;
    /// How much of its zone's trough, swell or turning there is at a place: 0 at each end.
    [[nodiscard]] float strength(Distance distance) const;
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

/// What the wall does at one place.
struct WallShape {
    /// Times its zone's section.
    float girth = 1;
    /// Degrees from the bottom at which it ends.
    float lip = 180;
    /// Degrees a second by which its turning adds to the craft's angle.
    float drift = 0;
};

/// The craft stays this many degrees inside a trough's lip.
inline constexpr float lip_margin = 9;

/// The wall at a place.
[[nodiscard]] WallShape shape_at(const Track& track, const Rules& rules, Distance distance);

/// Makes the craft's leg end at a ring, and makes anew the segments that begin beyond `seen`.
void move_leg_end(Track& track, const Rules& rules, Difficulty difficulty, int end, int seen);

/// The pipe at the start of a run.
[[nodiscard]] Track begin_track(const Rules& rules, int level, Difficulty difficulty,
                                Random random);

/// Recycles whatever a craft at `ring` has left behind.
void advance_track(Track& track, const Rules& rules, Difficulty difficulty, int ring);

} // namespace halfspace::pipe
