// Reading and drawing a VoxelWall.
#pragma once

#include "content/image/palette.hpp"
#include "draw/draw_list.hpp"
#include "world/voxel_wall.hpp"

namespace halfspace {

/// Reads a table with `pixels`, a bitmap of '#' and '.' seen from above, and the size of a `cell`.
[[nodiscard]] VoxelWall read_voxel_wall(const Toml& table);

/// Draws what stands of a wall, to be seen from above or from +z, in the shades of a ramp.
void draw_voxel_wall(DrawList& list, const VoxelWall& wall, Vec3 centre, const Ramp& ramp);

} // namespace halfspace
