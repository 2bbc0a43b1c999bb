// The colours of a VoxelSolid, and its drawing. Make one as the art loads, from the solid while it
// is whole; it then draws whatever is left of it, with bare steel where it has been cut.
#pragma once

#include "content/image/palette.hpp"
#include "draw/mesh.hpp"
#include "world/voxel_solid.hpp"

namespace halfspace {

class VoxelSkin {
public:
    /// `inks` has a position in `colors` for each cell. Throws a ContentError if the palette lacks
    /// one of those.
    VoxelSkin(const VoxelSolid& whole, std::vector<std::uint8_t> inks,
              const std::vector<Toml>& colors, const Palette& palette);

    /// Draws a solid and its shadow, to be seen from above or from +z. At low detail, a row of
    /// like voxels is one face.
    void draw(DrawList& list, const VoxelSolid& solid, Vec3 centre,
              const Finish& finish = {}) const;

private:
    struct Shades {
        /// Voxels take these by turns, so that each can be made out.
        std::array<Color, 2> top{};
        Color front = 0;
        Color side = 0;
    };

    [[nodiscard]] const Shades& shades(const VoxelSolid& solid, int column, int row) const;

    VoxelSolid whole_;
    std::vector<std::uint8_t> inks_;
    /// One for each ink, and last that of a cut.
    std::vector<Shades> shades_;
};

} // namespace halfspace
