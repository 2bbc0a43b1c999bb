// Flat shapes in the world that turn to face the camera: the stuff of shots, lights and particles.
#pragma once

#include "draw/draw_list.hpp"

namespace halfspace {

/// A round patch of one colour.
void draw_disc(DrawList& list, Layer layer, Vec3 centre, float radius, Color color);

/// A light that is `color` in the middle and fades to nothing at `radius`.
void draw_glow(DrawList& list, Vec3 centre, float radius, Color color);

/// A kite that is widest near its head and comes to a point at its tail.
void draw_streak(DrawList& list, Layer layer, Vec3 head, Vec3 tail, float width, Color color);

/// A level ring, seen from above.
void draw_ring(DrawList& list, Layer layer, Vec3 centre, float inner, float outer, Color color);

} // namespace halfspace
