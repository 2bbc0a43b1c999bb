// A road of Loop: a ribbon of ground along a B-spline, cut into sections. The runner collides with
// the same outlines that are drawn.
#pragma once

#include "math/pose.hpp"
#include "math/spline.hpp"
#include "world/bvh.hpp"

namespace halfspace::loop {

/// What a stretch of road is built as.
enum class Form : std::uint8_t {
    road,   ///< with kerbs
    bridge, ///< without
    field,  ///< open ground, on cliffs that reach the sea
    pipe,   ///< a half-pipe
    chute,  ///< between walls, which guide the runner
    rail,
    gap,
    water,     ///< bears the runner only at speed
    crumbling, ///< falls away behind the runner
    block,     ///< the wall at each end of a course
};

/// What steers the runner there. With `lanes` the spline does, and the buttons move it sideways.
enum class Path : std::uint8_t { free, spline, walls, lanes };

/// The figure that it is part of.
enum class Stunt : std::uint8_t { none, loop, corkscrew, planet };

/// A cut across a road, and the span from there to the next cut.
struct Section {
    /// The middle of the surface.
    Pose pose{};
    /// From the start of the road.
    float distance = 0;
    float half_width = 0;
    /// How steeply its edges are bent up, in degrees.
    float curl = 0;
    Form form = Form::road;
    Path path = Path::free;
    bool side_on = false;
    Stunt stunt = Stunt::none;
    /// The nearest section that is in no stunt: the line that a fall comes down on.
    std::size_t foot = 0;
    /// In a stunt, the point that it winds round.
    Vec3 hub{};
    /// Turned onto its side or its back, as a wall or a ceiling; and on its way there or back.
    bool rolled = false;
    bool twisting = false;
    /// At the end of a ramp, where a jump is a launch: how far that rises in a metre. Otherwise 0.
    float lip = 0;
    /// What the wind adds to a speed in a tick: x to the left and y along the road.
    Vec2 wind{};
    /// If above 0, the height at which an updraught carries the runner.
    float lift = 0;

    /// Whether a jump there comes back to the surface, whichever way up that is.
    [[nodiscard]] bool clings() const { return rolled || stunt == Stunt::planet; }

    /// Whether it is a bridge on which the runner steers, and so can run off the side.
    [[nodiscard]] bool has_open_edges() const {
        return form == Form::bridge && path == Path::free && !rolled && stunt == Stunt::none;
    }

    /// The surface `left` metres from the middle.
    [[nodiscard]] Pose surface(float left) const;
};

/// How far a kerb stands out beyond the edge of its road.
inline constexpr float kerb_width = 0.7F;

/// The outline of a span at one of its ends. Its points go from left to right.
struct Profile {
    static constexpr std::size_t max_strips = 8;

    std::size_t strips = 1;
    std::array<Vec3, max_strips + 1> top{};
    std::array<Vec3, max_strips + 1> bottom{};
    bool kerbed = false;
    /// The left kerb and the right: each its top left, top right, bottom right and bottom left.
    std::array<std::array<Vec3, 4>, 2> kerbs{};
};

/// One ribbon. A place on it is a place on its spline, which is `i` at section `i`.
struct Road {
    BSpline spline;
    /// At least two.
    std::vector<Section> sections;
    /// Whether a runner who comes down on it from another road drops its gems.
    bool spills = false;

    /// The span that holds a place.
    [[nodiscard]] std::size_t span_at(float place) const;
    /// The section at its start.
    [[nodiscard]] const Section& at(float place) const { return sections[span_at(place)]; }
    /// How far along the road a place is.
    [[nodiscard]] float distance_at(float place) const;
    /// The place that is so far along.
    [[nodiscard]] float place_at(float distance) const;
    /// The place of the foot of the section that is nearest to a point.
    [[nodiscard]] float place_near(Vec3 point) const;
    /// The surface at a place, `left` metres from the middle.
    [[nodiscard]] Pose surface(float place, float left = 0) const;
    /// The way of the next bend with open edges, if it is near: 1 for left, -1 for right, or 0.
    [[nodiscard]] int open_bend_ahead(float place) const;

    /// The outline of a span at its start (`end` is 0) or its end (1).
    [[nodiscard]] Profile profile(std::size_t span, std::size_t end) const;
    /// Whether a span differs from its neighbour at that end, and so is closed there.
    [[nodiscard]] bool capped(std::size_t span, std::size_t end) const;
    /// Adds the closed solids of all spans, each tagged `first_tag` plus its number.
    void add_triangles(std::vector<TaggedTriangle>& triangles, std::uint32_t first_tag) const;
    /// How many that adds.
    [[nodiscard]] std::size_t triangle_count() const;
};

} // namespace halfspace::loop
