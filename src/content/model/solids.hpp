// The solids that models are built from. Each function returns plain triangles, which placed()
// moves and Model::add paints. A solid is closed and faces outwards, has y for its axis, and is the
// same bit for bit on every CPU.
#pragma once

#include "math/pose.hpp"

#include <array>
#include <span>
#include <vector>

namespace halfspace {

struct Grid;

/// The corners of a triangle, anticlockwise as seen from its front.
using Corners = std::array<Vec3, 3>;

/// Triangles that have no colour yet.
using Solid = std::vector<Corners>;

/// A box round the origin. `taper` scales its top in x and z: {1, 0} is a roof, {0, 0} a pyramid.
/// `bevel` cuts that much off every edge, at most half of the shortest side.
[[nodiscard]] Solid box_solid(Vec3 size, Vec2 taper = {1, 1}, float bevel = 0);

/// An outline of (x, z) corners, which may be concave and run either way, extruded from
/// -height / 2 to height / 2. `taper` scales its top in x and z.
[[nodiscard]] Solid prism_solid(std::span<const Vec2> outline, float height, Vec2 taper = {1, 1});

/// A profile of (radius, y) points swept round the axis, with the middle of a side facing +z.
/// Its ends are capped, unless they are the same point: that makes a ring.
[[nodiscard]] Solid lathe_solid(std::span<const Vec2> profile, int sides);

/// The closed outline that lathe_solid sweeps: the profile with its caps.
[[nodiscard]] std::vector<Vec2> lathe_section(std::span<const Vec2> profile);

/// A cylinder from -height / 2 to height / 2, or a cone when the radii differ.
[[nodiscard]] Solid cylinder_solid(float bottom_radius, float top_radius, float height, int sides);

/// A globe round the origin, with half as many bands as `sides`.
[[nodiscard]] Solid sphere_solid(float radius, int sides);

/// The smallest convex solid that holds `points`. Empty if they all lie in one plane.
[[nodiscard]] Solid hull_solid(std::span<const Vec3> points);

/// The outer faces of the cells of `bitmap` that hold `symbol`; '.' is empty. The bitmap stands
/// upright round the origin and faces +z, with cells 1 wide and `depth` deep. Neighbours in one
/// plane are merged. At a depth of 0 it is a sprite, with a front alone.
[[nodiscard]] Solid voxel_solid(const Grid& bitmap, char symbol, float depth);

/// `solid` scaled along its own axes and then posed. A negative scale mirrors it, and it still
/// faces outwards.
[[nodiscard]] Solid placed(Solid solid, const Pose& pose, Vec3 scale = {1, 1, 1});

} // namespace halfspace
