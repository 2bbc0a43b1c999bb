// Simple shapes that code draws for itself, with no model: discs, glows and streaks in the world
// that face the camera, for shots, lights and particles; voxel walls; and a Pen for shapes on the
// screen.
#pragma once

#include "content/image/palette.hpp"
#include "draw/draw_list.hpp"
#include "world/voxel_wall.hpp"

namespace halfspace {

/// A round patch of one colour.
void draw_disc(DrawList& list, Layer layer, Vec3 centre, float radius, Color color);

/// A light that is `color` in the middle and fades to nothing at `radius`.
void draw_glow(DrawList& list, Vec3 centre, float radius, Color color);

/// A kite that is widest near its head and comes to a point at its tail.
void draw_streak(DrawList& list, Layer layer, Vec3 head, Vec3 tail, float width, Color color);

/// A level ring, seen from above.
void draw_ring(DrawList& list, Layer layer, Vec3 centre, float inner, float outer, Color color);

/// Draws what stands of a wall, to be seen from above or from +z, in the shades of a ramp.
void draw_voxel_wall(DrawList& list, const VoxelWall& wall, Vec3 centre, const Ramp& ramp);

/// Draws lines and shapes in the overlay, in dots and in one colour.
struct Pen {
    DrawList& list;
    Color color = white;

    /// A filled triangle.
    void triangle(Vec2 a, Vec2 b, Vec2 c) const;
    /// A straight line.
    void line(Vec2 from, Vec2 to, float width = 1) const;
    /// The outline of a regular polygon, which with enough corners is a circle.
    void ring(Vec2 centre, float radius, int corners = 16, float width = 1) const;
    /// The part of a disc that an arc cuts off. Angles run clockwise from the top.
    void disc(Vec2 centre, float radius, float from = 0, float to = 360) const;
    /// A square of whole dots.
    void square(Vec2 centre, int side) const;
    /// The four corners of a square. Their arms suit its size, unless they are given in dots. A
    /// corner that would lie on text, or off the screen, is left out.
    void brackets(Vec2 centre, float half, std::optional<int> arms = {}) const;
    /// A square on its corner, three quarters as wide as it is high.
    void diamond(Vec2 centre, float radius) const;
    /// An arrowhead with its point at `tip`, along a direction of length 1.
    void arrow(Vec2 tip, Vec2 way, float size) const;
};

/// The direction on the screen that is so many degrees clockwise from the top.
[[nodiscard]] Vec2 clock_hand(float degrees);

} // namespace halfspace
