// How the stick moves the ship.
#pragma once

#include "fortress/rules.hpp"
#include "world/body.hpp"

namespace halfspace::fortress {

/// One tick of steering: turns the ship towards the attitude that `stick` asks for, and sets its
/// velocity across the rail from where its nose then points. Forward on the stick dives.
void steer(Body& ship, Vec2 stick, const FlightRules& rules);

} // namespace halfspace::fortress
