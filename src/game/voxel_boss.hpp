// A boss whose parts (game/boss.hpp) are buried in a hull of voxels (world/voxel_solid.hpp), so
// that shots must dig their way to them. docs/make/enemies.md lists the keys. A game keeps a
// VoxelBossState in its world, gives the boss one Body of the hull's shape, works the fight as any
// other, and hands each shot that touches that body to strike(). game/boss_figure.hpp draws it.
#pragma once

#include "game/boss.hpp"
#include "world/voxel_solid.hpp"

namespace halfspace {

/// A VoxelSolid while it is whole, with its colours.
struct VoxelModel {
    VoxelSolid solid{};
    /// The inks' colours, which only the art can look up, and for each cell a position in them.
    std::vector<Toml> colors{};
    std::vector<std::uint8_t> inks{};
};

/// Reads a table with the keys `cell`, `inks`, `pixels` and `mirror`.
[[nodiscard]] VoxelModel read_voxel_model(const Toml& table);

/// A game's `accepts` must check `fight.kind`; any other values are safe.
struct VoxelBossState {
    BossState fight{};
    VoxelSolid hull{};
};

/// What a shot did, and where.
struct Strike {
    Vec3 at{};
    /// How many voxels it dug out, if it met the hull, or else what it did to a part.
    int voxels = 0;
    Blow blow{};
    /// For the parts that broke.
    int points = 0;
};

/// One such boss, which reads itself as game/rules.hpp describes. It is not turned: its axes are
/// the world's.
struct VoxelBoss {
    /// Ticks that a beaten boss takes to fall apart.
    static constexpr int collapse_ticks = 150;

    Toml table;
    EnemyNames names;
    BossKind kind = read_boss(table, names);
    VoxelModel hull = read_voxel_model(table["hull"]);
    float crater = table["crater"].number(0.1F, 50);

    [[nodiscard]] BossFight fight() const { return {kind}; }

    /// The state at the start, for the boss in position `index`.
    [[nodiscard]] VoxelBossState begin(std::size_t index, bool mirrored) const {
        return {fight().begin(index, mirrored), hull.solid};
    }

    /// Plays out a shot's path through the boss at `position`, if it meets a voxel or a part.
    /// `weight` multiplies the size of its crater. A part that breaks blows a hole round itself.
    std::optional<Strike> strike(VoxelBossState& state, Vec3 position, const Sweep& path,
                                 float weight = 1) const;

    /// Call once a tick. A beaten boss falls apart from its rim inwards: every few ticks this blows
    /// a hole in its hull, and tells where.
    std::optional<Vec3> collapse(VoxelBossState& state, Vec3 position) const;
};

} // namespace halfspace
