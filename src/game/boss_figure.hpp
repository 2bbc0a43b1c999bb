// The drawing of enemies' warnings, and of a whole VoxelBoss: its hull, its parts, which are dark
// until they can be hurt, and the glow of the weapons that are about to fire. Make a BossFigure for
// each boss as the art loads.
#pragma once

#include "draw/voxel_skin.hpp"
#include "game/frame.hpp"
#include "game/voxel_boss.hpp"

namespace halfspace {

/// A muzzle glows more and more before it fires. A weapon whose aim is fixed and whose shots are
/// too fast to be dodged, at 200 units a second or more, also shows its line.
void draw_warning(const FrameContext& frame, const Weapon& weapon, const Trigger& trigger,
                  Vec3 muzzle);

class BossFigure {
public:
    /// `boss` must outlast it. Throws a ContentError if the art lacks one of its models or colours.
    BossFigure(const VoxelBoss& boss, const Artwork& art);

    /// Also puts its name and health on the HUD, or the seconds left once they are few.
    void draw(const FrameContext& frame, const VoxelBossState& state, const Body& body) const;

private:
    const VoxelBoss* boss_;
    VoxelSkin skin_;
};

} // namespace halfspace
