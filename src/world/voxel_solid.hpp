// A large thing made of voxels, such as the hull of a boss, which shots dig into. It is a relief: a
// level grid with a stack of voxels on each cell. game/voxel_boss.hpp reads one from a bitmap, and
// draw/voxel_skin.hpp draws it. At two kilobytes it belongs in the world itself; a VoxelWall is
// small enough for the object list.
#pragma once

#include "world/collision.hpp"

#include <array>
#include <cstdint>

namespace halfspace {

/// Columns run along +x and rows along +z. It is plain state, and any values in it are safe.
/// Functions take the middle of its lowest layer as `centre`.
struct VoxelSolid {
    static constexpr int columns = 64;
    static constexpr int rows = 32;

    /// How many voxels stand on each cell, row by row.
    std::array<std::uint8_t, std::size_t{columns} * rows> stacks{};
    /// The size of a voxel: across, up and along.
    Vec3 cell{1, 1, 1};

    /// The position of a cell in `stacks`.
    [[nodiscard]] static constexpr std::size_t index(int column, int row) {
        return static_cast<std::size_t>(row) * columns + static_cast<std::size_t>(column);
    }

    /// How many voxels stand on a cell. None does beyond the edges.
    [[nodiscard]] int height(int column, int row) const {
        const bool inside = column >= 0 && column < columns && row >= 0 && row < rows;
        return inside ? stacks[index(column, row)] : 0;
    }

    /// How many stand in all.
    [[nodiscard]] int count() const;

    /// The middle of a cell's lowest voxel, from the centre.
    [[nodiscard]] Vec3 offset(int column, int row) const {
        return scaled(
            cell, {to_float(column) - (columns - 1) / 2.F, 0, to_float(row) - (rows - 1) / 2.F});
    }

    /// A box that holds the lowest layer, for a Body.
    [[nodiscard]] Shape shape() const { return box(scaled(cell, {columns, 1, rows})); }

    /// The foot of the first stack that a shape touches as it moves at the level of the centre.
    [[nodiscard]] std::optional<Vec3> first_hit(Vec3 centre, const Sweep& path) const;

    /// Digs a crater: the stacks within `radius` of a point go, and those a little further out are
    /// cut down to a slope. Returns how many voxels went.
    int carve(Vec3 centre, Vec3 point, float radius);
};

} // namespace halfspace
