// What the painters of one frame of Pipe share. A Tube bends the rings that exist into space: its
// origin is the craft's place on the wall, with the pipe's axis along z and the craft about
// upright, so every coordinate is small. A Frame adds that to the kit's, and draw_frame() calls
// each painter.
#pragma once

#include "game/frame.hpp"
#include "pipe/sim/logic.hpp"
#include "pipe/view/art.hpp"

namespace halfspace::pipe {

/// A ring's corners in space.
using Hoop = std::array<Vec3, sides>;

/// The rings that exist, bent into place. Past a fork they follow the branch that was taken. It
/// lasts no longer than its world.
class Tube {
public:
    Tube(const World& world, const Rules& rules);

    /// The hindmost ring and the foremost.
    [[nodiscard]] int first_ring() const { return first_ring_; }
    [[nodiscard]] int last_ring() const { return first_ring_ + rings_behind + rings_ahead; }

    /// Units from the craft to a place.
    [[nodiscard]] float ahead(Distance distance) const {
        return to_units(distance - world_.craft.distance);
    }

    /// From the plane of a ring, or of any other slice, into space.
    [[nodiscard]] const Pose& ring(int index) const;
    [[nodiscard]] Pose slice(Distance distance) const;

    /// The last ring of a leg's wall. Where the craft changes sides, two walls overlap.
    [[nodiscard]] int wall_end(std::size_t leg) const;

    /// The corners of a leg's wall at a ring, `lift` units off it on the side that is ridden.
    [[nodiscard]] Hoop corners(std::size_t leg, int ring, float lift = 0) const;

    /// From a slice to where it is in a branch of the craft's leg, on a side of 1 or -1.
    [[nodiscard]] Vec3 to_branch(Distance distance, int side) const;

    /// How far each branch of the fork of the craft's leg is from the middle, at a place.
    [[nodiscard]] float spread(Distance distance) const;

    /// What the wall does at a place.
    [[nodiscard]] WallShape shape(Distance distance) const {
        return shape_at(world_.track, rules_, distance);
    }

    /// How far over to the outside a craft is at a place, from 0 to 1.
    [[nodiscard]] float outsideness(Distance distance) const;

    /// Where in its slice a craft rides, on the wall or between two.
    [[nodiscard]] Pose seat(Distance distance, float angle) const;

    /// The rotation in its slice of a craft on a round wall. It turns evenly with the angle.
    [[nodiscard]] Rotation bearing(Distance distance, float angle) const;

private:
    [[nodiscard]] const Section& section(std::size_t leg) const;
    [[nodiscard]] bool flips_into(std::size_t leg) const;
    [[nodiscard]] Vec3 branch_shift(Distance distance) const;

    const World& world_;
    const Rules& rules_;
    int first_ring_;
    std::array<Pose, rings_behind + rings_ahead + 1> rings_;
    std::array<float, rings_behind + rings_ahead + 1> girths_{};
};

/// The units ahead between which things fade into the fog.
inline constexpr float fog_start = 45;
inline constexpr float fog_end = (rings_ahead - 1) * ring_length;

/// A frame being drawn.
struct Frame : KitFrame<World, Rules, Art> {
    Tube tube{world, rules};
    /// By the units ahead of the craft.
    Fog fog{.start = fog_start, .depth = fog_end - fog_start};
    /// Whether any of the sky may show.
    bool open = false;
    /// The bends hide everything beyond this ring.
    int last_ring = 0;
    /// Units ahead at which what is seen against the sky has shrunk to nothing.
    float horizon = fog_end;
    /// 1 on each beat of the tune, and falling to 0 before the next.
    float pulse = 0;
    /// The share of the wall that the ending has blown away.
    float blown = 0;

    /// Whether a handheld's wall has only half its corners that far away.
    [[nodiscard]] bool coarse(float ahead) const { return list.low_detail() && ahead > 46; }

    /// The size of what is that far away. Against the sky no colour would hide it, so it shrinks.
    [[nodiscard]] float emerged(float ahead) const {
        return open ? clamp((horizon - ahead) / 45, 0, 1) : 1;
    }

    /// The look of a position in Track::legs.
    [[nodiscard]] const Decor& decor(std::size_t leg) const {
        return art.decor(rules.zone_index(world.track.legs[leg].level));
    }

    /// Whether a position in Track::legs is ridden on the outside.
    [[nodiscard]] bool outside(std::size_t leg) const {
        return rules.zone(world.track.legs[leg].level).section.outside;
    }
};

/// The colours of a branch of a fork.
[[nodiscard]] inline const Hues::Shades& way_colors(const Art& art, bool rich) {
    return rich ? art.violet : art.hues.teal;
}

/// Draws all of a frame.
void draw_frame(const KitFrame<World, Rules, Art>& kit);

/// The instruments and the messages.
void draw_hud(const Frame& frame);

/// The wall, with its lit rings, lamps and props.
void draw_wall(const Frame& frame);

/// A band of light round a leg's wall at a ring, `width` units wide, with a halo.
void draw_lit_ring(const Frame& frame, std::size_t leg, int ring, float width, Color light,
                   Color glow);

/// A duel's pursuer, and the seal that it is making for.
void draw_pursuer(const Frame& frame);

/// Hazards and pickups.
void draw_things(const Frame& frame);

/// The place that a Marker names, if it is on the part of the pipe that is drawn.
[[nodiscard]] std::optional<Distance> marked_place(const Frame& frame,
                                                   const std::optional<Marker>& marker);

/// The craft with its flames, shadow and shields; the streaks of speed; and the best run.
void draw_riders(const Frame& frame);

/// Lays marks on the wall round one place on it, following its curve.
class Decal {
public:
    Decal(const Frame& frame, Distance distance, float angle);

    /// The point just over the wall that is `at.x` units to the right and `at.y` ahead.
    [[nodiscard]] Vec3 point(Vec2 at) const;

    /// A flat mark whose corners run anticlockwise.
    void quad(Layer layer, const std::array<Vec2, 4>& corners, Color color) const;

    /// A pool of light, which fades to nothing `reach` units away each way.
    void pool(Vec2 reach, Color color) const;

private:
    DrawList& list_;
    const Section& section_;
    Pose slice_;
    float girth_;
    float angle_;
    float degrees_a_unit_;
};

} // namespace halfspace::pipe
