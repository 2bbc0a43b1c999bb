// Where things and the craft are, and how far apart. Both collision and drawing start from here.
//
// This is the pipe's own space, as if it were straight: z is the distance along the axis.
#pragma once

#include "pipe/sim/world.hpp"

namespace halfspace::pipe {

/// A thing at one moment.
struct Stance {
    float angle = 0;
    float height = 0;
};

/// How a thing stands while it is `ahead` units from the craft. Hazards move with that distance
/// and not with the clock, so a pattern is the same on arrival at any speed.
[[nodiscard]] Stance stance(const Thing& thing, const Kind& kind, float ahead);

/// The distance from a point to a solid that stands on the origin, or 0 or less if it is inside.
[[nodiscard]] float distance_to(const Kind& kind, float height, Vec3 point);

/// How far the craft is off the wall.
[[nodiscard]] float jump_height(const Craft& craft, const CraftRules& rules);

/// How far the craft reaches along the pipe, either way.
[[nodiscard]] float craft_reach(const CraftRules& rules);

/// Whether a hazard of a height is one to jump.
[[nodiscard]] bool is_low(const Kind& kind, float height, const CraftRules& rules);

/// The angles at which a craft on the wall would hit a hazard, for those who plan a way through.
struct Footprint {
    /// Degrees to each side of its middle.
    float half = 0;
    /// Where a beam meets the far wall, which it blocks as widely.
    std::optional<float> far_end{};
    /// Units that the craft travels from being level with its middle to being clear of it.
    float beside = 0;
};

/// That of a thing, where the pipe has a girth.
[[nodiscard]] Footprint footprint(const Thing& thing, const Rules& rules, float girth);

/// When in a tick the craft came nearest to a thing, and how near.
struct Approach {
    /// 0 or less is a touch, and then `when` is the first moment of it.
    float room = 0;
    float when = 0;
};

/// Follows the craft from one state to the next, in steps too short to pass through anything.
[[nodiscard]] Approach sweep(const Craft& from, const Craft& to, const Thing& thing,
                             const Track& track, const Rules& rules);

} // namespace halfspace::pipe
