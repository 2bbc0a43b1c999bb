// How each form of particle moves and looks.
#pragma once

#include "draw/effects.hpp"
#include "math/random.hpp"

namespace halfspace {

/// Draws those of an emitter's particles that are alive at the burst's age.
void draw_particles(DrawList& list, const Emitter& emitter, const Burst& burst, Random random);

} // namespace halfspace
