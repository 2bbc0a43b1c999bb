// Flat outlines: lists of corners, the last joined to the first. The caps of prisms and the faces
// of OBJ files are cut into triangles here, by ear clipping.
#pragma once

#include "math/vec.hpp"

#include <array>
#include <cstdint>
#include <span>
#include <vector>

namespace halfspace {

/// The area inside an outline: positive if it runs anticlockwise, with x right and y up.
[[nodiscard]] double signed_area(std::span<const Vec2> outline);

/// Whether any two edges cross.
[[nodiscard]] bool crosses_itself(std::span<const Vec2> outline);

/// Cuts an outline of n corners into n - 2 triangles that wind as it does, as indices into it.
/// It may be concave, and may touch itself to go round a hole. One that crosses itself still
/// gives n - 2 triangles, but they overlap. So may those of one that is too tangled to cut in a
/// time in proportion to n; `gave_up` tells.
[[nodiscard]] std::vector<std::array<std::uint32_t, 3>> triangulate(std::span<const Vec2> outline,
                                                                    bool* gave_up = nullptr);

} // namespace halfspace
