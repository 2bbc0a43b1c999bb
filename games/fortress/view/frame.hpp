// What the painters of one frame of Fortress share. draw_frame() points the camera, adds that to
// the kit's frame, and calls each painter.
#pragma once

#include "fortress/view/art.hpp"
#include "game/frame.hpp"

namespace halfspace::fortress {

/// Shadows lie this far above the floor, clear of its markings.
inline constexpr float shadow_height = 0.35F;

/// How the way rises and falls round the ship. The logic's world is level: all that is drawn is
/// lifted by the height of the way at its z, which is 0 at the ship.
class Relief {
public:
    Relief(const World& world, const Rules& rules);

    /// Whether there is no slope in sight.
    [[nodiscard]] bool level() const { return level_; }
    /// The rise for each unit along the rail, and the height.
    [[nodiscard]] float slope(float z) const { return level_ ? 0 : slopes_[index(z)]; }
    [[nodiscard]] float height(float z) const {
        return level_ ? 0 : heights_[index(z)] + slope(z) * (z - row_position(row_at(z)).z);
    }

private:
    static constexpr int reach = 40;

    [[nodiscard]] std::size_t index(float z) const {
        return static_cast<std::size_t>(std::clamp(row_at(z) - first_row_, 0, 2 * reach));
    }

    int first_row_ = 0;
    bool level_ = true;
    std::array<float, 2 * reach + 1> slopes_{};
    std::array<float, 2 * reach + 1> heights_{};
};

/// A frame being drawn, once its camera is set.
struct Frame : KitFrame<World, Rules, Art> {
    Fog fog;
    /// From 0 for the isometric camera to 1 for the others.
    float perspective = 0;
    /// From 0 to 1, as the camera enters the cockpit.
    float inside = 0;
    /// How far the camera has been moved onto whole pixels. The ship moves with it, to stay steady.
    Vec3 snap{};
    /// The size of a dot of the screen at the camera's focus, in world units.
    float dot_size = 0;
    const Relief& relief;
    /// How dark the place is, and the spots on the ground that searchlights light.
    float dark = 0;
    Few<Vec3, 6> lamps{};
    /// How far the ship has come.
    float rail = world.ship_body().position.z;

    /// Where a point of the logic's world is drawn, and where a shadow under a point is.
    [[nodiscard]] Vec3 lifted(Vec3 point) const {
        return {point.x, point.y + relief.height(point.z), point.z};
    }
    [[nodiscard]] Vec3 below(Vec3 point) const {
        return lifted({point.x, shadow_height + 7 * std::abs(relief.slope(point.z)), point.z});
    }

    /// How much of a point's colour the dark takes, from 0 to 1.
    [[nodiscard]] float darkness(Vec3 position) const;

    /// How distance changes something at a place. It takes `share` of the fog, and in perspective
    /// it dissolves before the end of the rows that have objects.
    [[nodiscard]] Finish finish(Vec3 position, float share = 1) const {
        const float to_horizon = (rows_ahead - 0.5F) * cell_size - (position.z - rail);
        Finish result = fog.finish(dot(position - Vec3{0, 0, rail}, list.facing().forward), share);
        if (dark > 0) {
            result.fade = std::max(result.fade, darkness(position) * mix(0.35F, 1, share));
        }
        result.opacity = mix(1, clamp(to_horizon / 35, 0, 1), clamp(4 * perspective, 0, 1));
        return result;
    }
};

/// Draws all of a frame.
void draw_frame(const KitFrame<World, Rules, Art>& kit);

/// The object list, and the ghost.
void draw_objects(const Frame& frame);

/// A boss: one part of one, or all of a Warden. `body` has been lifted.
void draw_part(const Frame& frame, const Part& part, const Body& body);
void draw_warden(const Frame& frame, const Warden& warden, const Body& body);

/// The glow at a muzzle that announces a shot, from 0 to 1.
void draw_charge(const Frame& frame, Vec3 muzzle, float charge);

/// The instruments and the messages.
void draw_hud(const Frame& frame);

} // namespace halfspace::fortress
