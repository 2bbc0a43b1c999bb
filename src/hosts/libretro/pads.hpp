// RetroPads as the arcade's pads.
#pragma once

#include "arcade/input/panel.hpp"
#include "libretro/frontend.hpp"

namespace halfspace::libretro {

/// How many players there can be.
inline constexpr unsigned ports = 2;

/// Tells the front end of the ports, and of what each button does unless it has been rebound.
void describe_pads(const Frontend& frontend);

/// Polls the pads, and the mouse if it is wanted. A press is what was not held `before`, so a save
/// state needs nothing of the core's own.
[[nodiscard]] Devices read_pads(const Frontend& frontend, const Devices& before, bool mouse);

} // namespace halfspace::libretro
