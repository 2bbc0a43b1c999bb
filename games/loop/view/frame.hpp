// What the painters of one frame of Loop share, and the painters. draw_frame() points the camera,
// adds the course's setting to the kit's frame, and calls each of them.
#pragma once

#include "game/frame.hpp"
#include "loop/sim/logic.hpp"
#include "loop/view/art.hpp"

namespace halfspace::loop {

/// How far above a road anything flat is drawn, to be clear of it even where it bends.
inline constexpr float decal_height = 0.1F;

/// A beaten boss burns for this many ticks before it is gone.
inline constexpr int burning_ticks = 85;

/// A frame being drawn.
struct Frame : KitFrame<World, Rules, Art> {
    const Setting& setting = art.setting(world, rules);
    const Course& course = rules.course(world);
    const Weather& weather = setting.weather;
    Vec3 eye = world.rig.eye;
    /// Nothing is seen further off, in metres. A small picture could not show it.
    float range = list.low_detail() ? 200 : 350;
    Fog fog{weather.haze, 25, range * 0.95F - 25, Fog::Falloff::eased};

    /// How to draw something that fades with distance, and dissolves just short of `limit`.
    [[nodiscard]] Finish finish(float distance, float limit) const {
        return {fog.amount(distance), fog.color, clamp((1 - distance / limit) * 8, 0, 1)};
    }

    /// A stippled patch on the ground.
    void draw_shadow(const Pose& ground, float radius) const;
};

/// Draws all of a frame.
void draw_frame(const KitFrame<World, Rules, Art>& kit);

/// Tock, the wind-up courier, with its scarf, its trail and its shadow; and its ghost.
void draw_runner(const Frame& frame);

/// What the course's file puts on its roads, and the loose gems.
void draw_things(const Frame& frame);

/// One of the rules' enemies.
void draw_enemy(const Frame& frame, const Thing& thing, const Finish& finish);

/// The boss and its shots, if there is a chase.
void draw_chase(const Frame& frame);

/// The spans of road that are in sight, with less detail further off.
void draw_roads(const Frame& frame);

/// The instruments, the advice and the result of a course.
void draw_hud(const Frame& frame);

/// What the screen calls each Medal.
inline constexpr std::array<std::string_view, 5> medal_names{"ACE", "GOLD", "SILVER", "BRONZE",
                                                             "NO MEDAL"};

/// What it says of a run or a life that ends in each Phase.
inline constexpr std::array<std::string_view, 7> phase_names{
    "GAME OVER",  "FELL OFF THE ROAD", "HIT WITH NO GEMS", "TIME UP",
    "DELIVERED!", "TOO SLOW: SANK",    "IT GOT AWAY"};

} // namespace halfspace::loop
