// Bitmaps extruded to voxels.
#pragma once

#include "content/model/solids.hpp"
#include "content/text/grid.hpp"

namespace halfspace {

/// The outer faces of the cells of `bitmap` that hold `symbol`; '.' is empty. The bitmap stands
/// upright round the origin and faces +z, with cells 1 wide and `depth` deep. Neighbours in one
/// plane are merged. At a depth of 0 it is a sprite, with a front alone.
[[nodiscard]] Solid voxel_solid(const Grid& bitmap, char symbol, float depth);

} // namespace halfspace
