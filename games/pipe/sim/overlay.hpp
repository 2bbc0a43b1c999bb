// Lays patterns over each other. The dealer names a pattern of a zone's deck, and make_overlay()
// adds to it the hazards of the zone's `overlays`, one at a time. It leaves out each one that would
// close the last way through from any side, for a craft that is flat out.
#pragma once

#include "pipe/sim/world.hpp"

namespace halfspace::pipe {

/// Where a pattern is being dealt, and how many others go over it.
struct Layering {
    int level = 1;
    float speed = 1;
    float tempo = 1;
    int layers = 0;
};

/// It is empty, and draws no random number, if there are no layers or the zone has no overlays.
[[nodiscard]] Overlay make_overlay(const Rules& rules, const Pattern& base,
                                   const Layering& layering, Random& random);

} // namespace halfspace::pipe
