// A wall that is shot away voxel by voxel, as plain state that can be an object of a world.
// game/rules.hpp reads one from a bitmap, and draw/shapes.hpp draws it.
#pragma once

#include "math/random.hpp"
#include "world/collision.hpp"

#include <array>
#include <cstdint>

namespace halfspace {

/// Up to 16 by 16 cells on a level: columns run along +x and rows along +z. It is plain state, and
/// any values in it are safe. Functions take the position of its middle as `centre`.
struct VoxelWall {
    static constexpr int side = 16;

    /// Bit n of a row is set while its column n stands.
    std::array<std::uint16_t, side> rows{};
    /// The size of a cell: across, up and along.
    Vec3 cell{1, 1, 1};

    /// Whether a cell stands. None does beyond the edges.
    [[nodiscard]] bool stands(int column, int row) const {
        return column >= 0 && column < side && row >= 0 && row < side &&
               (rows[static_cast<std::size_t>(row)] >> column & 1) != 0;
    }

    /// How many cells stand.
    [[nodiscard]] int count() const;

    /// The middle of a cell, from the middle of the wall.
    [[nodiscard]] Vec3 offset(int column, int row) const;

    /// A box that holds every cell, for a Body.
    [[nodiscard]] Shape shape() const { return box(scaled(cell, {side, 1, side})); }

    /// The middle of the first standing cell that a moving shape touches, if it touches any.
    [[nodiscard]] std::optional<Vec3> first_hit(Vec3 centre, const Sweep& path) const;

    /// Takes away the cells within half of `radius` of a point, and fewer and fewer out to
    /// `radius`, which leaves a ragged hole.
    void carve(Vec3 centre, Vec3 point, float radius, Random& random);
};

} // namespace halfspace
