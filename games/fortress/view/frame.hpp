// What the painters of one frame of Fortress share. draw_frame() points the camera, adds that to
// the kit's frame, and calls each painter.
#pragma once

#include "fortress/view/art.hpp"
#include "game/frame.hpp"

namespace halfspace::fortress {

/// Shadows lie this far above the floor, clear of its markings.
inline constexpr float shadow_height = 0.35F;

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
    /// How far the ship has come.
    float rail = world.ship_body().position.z;

    /// How distance changes something at a place. It takes `share` of the fog, and in perspective
    /// it dissolves before the end of the rows that have objects.
    [[nodiscard]] Finish finish(Vec3 position, float share = 1) const {
        const float to_horizon = (rows_ahead - 0.5F) * cell_size - (position.z - rail);
        Finish result = fog.finish(dot(position - Vec3{0, 0, rail}, list.facing().forward), share);
        result.opacity = mix(1, clamp(to_horizon / 35, 0, 1), clamp(4 * perspective, 0, 1));
        return result;
    }
};

/// Draws all of a frame.
void draw_frame(const KitFrame<World, Rules, Art>& kit);

/// The object list, and the ghost.
void draw_objects(const Frame& frame);

/// The instruments and the messages.
void draw_hud(const Frame& frame);

} // namespace halfspace::fortress
