// The shape of one part of a model file, before it is placed, copied and painted: a box, a lathe or
// another solid. Only model.cpp uses this. A new kind of solid is one function and
// one row of the table in part.cpp.
#pragma once

#include "content/model/solids.hpp"
#include "content/text/toml.hpp"

namespace halfspace {

/// Lengths and positions in a model file are within this, which keeps areas inside a float's range.
inline constexpr float max_part_length = 10'000;

/// The least length or scale.
inline constexpr float min_part_length = 0.001F;

/// Reads the keys of `part` that give its form: the kind of solid, its measures and its axis.
[[nodiscard]] Solid read_part_solid(const Toml& part);

/// The scale that mirrors across the axis that `axis` names: "x", "y" or "z".
[[nodiscard]] Vec3 read_mirror(const Toml& axis);

} // namespace halfspace
