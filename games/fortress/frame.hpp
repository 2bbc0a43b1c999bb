// What all who draw one frame of fortress need to know.
#pragma once

#include "fortress/spawn.hpp"
#include "game/view.hpp"

namespace halfspace::fortress {

/// Shadows lie this far above the floor, clear of its markings.
inline constexpr float shadow_height = 0.35F;

/// How scenery fades with distance from the ship.
struct Haze {
    Color color = 0;
    /// In world units: where the fade begins, and how much further it would be complete.
    float start = 0;
    float depth = 1;
};

/// A frame being drawn, once its camera is set.
struct Frame {
    DrawList& list;
    const World& world;
    const View& view;
    Haze haze;
    /// From 0 for the isometric camera to 1 for the others.
    float perspective = 0;
    /// How far the ship has come.
    float rail = world.ship_body().position.z;

    /// How distance changes something at a place. It takes `share` of the haze, and in perspective
    /// it dissolves before the end of the rows that have objects.
    [[nodiscard]] Finish distance(Vec3 position, float share = 1) const {
        const float depth = dot(position - Vec3{0, 0, rail}, list.facing().forward);
        const float to_horizon = (rows_ahead - 0.5F) * cell_size - (position.z - rail);
        return {.fade = share * clamp((depth - haze.start) / haze.depth, 0, 1),
                .tint = haze.color,
                .opacity = mix(1, clamp(to_horizon / 35, 0, 1), clamp(4 * perspective, 0, 1))};
    }
};

} // namespace halfspace::fortress
