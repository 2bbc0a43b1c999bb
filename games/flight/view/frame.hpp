// What the painters of one frame of Flight share, and the painters. draw_frame() points the camera,
// adds the time of day to the kit's frame, and calls each of them.
#pragma once

#include "flight/sim/situation.hpp"
#include "flight/view/art.hpp"
#include "game/frame.hpp"

namespace halfspace::flight {

/// One picture in the making. The list already has its camera.
struct Frame : KitFrame<World, Rules, Art> {
    const Situation& now;
    const Daylight& day =
        art.days[static_cast<std::size_t>(
                     (now.mission().sky > 0 ? now.mission().sky : world.status.level) - 1) %
                 art.days.size()];
    Vec3 eye = list.eye();
    /// How many dots a metre covers at a distance of one metre.
    float focal = list.focal_length();
    /// How much the ranges of detail are shortened: a little at 360 lines, and more at 240.
    float detail = list.low_detail() ? 0.38F : 0.92F;
    /// Whether the eye is in the cockpit.
    bool inside = camera_share(view, 1) > 0.8F && world.flying() && world.career.finale == 0;
    /// The player's target, or null.
    const Body* target = world.objects.body(world.pilot.target);

    /// The run's clock, in seconds. It goes round, to stay precise.
    [[nodiscard]] float seconds() const { return to_float(ticks % 216'000) * tick_seconds; }

    /// How much larger than life an enemy is drawn at a point. True to size, an aircraft would be a
    /// speck at the ranges where it is fought.
    [[nodiscard]] float magnified(Vec3 point, bool aircraft) const {
        const float scale = clamp(std::sqrt(length(point - eye) / 80), 1, 3);
        return aircraft ? scale : mix(1, scale, 0.25F);
    }

    /// In metres a second. Under rules that have none, there is a breeze for the smoke's sake.
    [[nodiscard]] Vec3 wind() const {
        return world.fire.wind == Vec3{} ? Vec3{4, 0, 2} : world.fire.wind;
    }

    /// The axes of the player's aircraft as it is seen, which turn right round in a roll.
    [[nodiscard]] Rotation rolled_axes() const {
        const Stunts& stunts = world.pilot.stunts;
        const float left =
            smooth_step(to_float(stunts.rolling) / to_float(std::max(rules.roll.time, 1)));
        return world.plane().motion.axes *
               rotation({.roll = (stunts.roll_side > 0 ? 360.F : -360.F) * left});
    }

    /// The middle of the boss, if there is one and it is out of the picture.
    [[nodiscard]] const Body* unseen_boss() const {
        const Body* hull = world.objects.body(world.boss.hull);
        return hull != nullptr && !list.sees(hull->position, 20) ? hull : nullptr;
    }

    /// Whether any part of the boss is about to fire.
    [[nodiscard]] bool boss_menaces() const {
        bool any = false;
        world.objects.each([&](const Part&, const Body& part) { any = any || now.menaces(part); });
        return any;
    }

    /// A colour as it is seen at a point.
    [[nodiscard]] Color fogged(Color color, Vec3 point) const {
        return day.fog.apply(color, point - eye);
    }
};

/// Where a cloud hangs over an island.
[[nodiscard]] Vec3 cloud_place(const Island& island, int number);

/// How much of the sun reaches each post, past hills and clouds.
class Sunlight {
public:
    /// Works it out afresh, without allocating, unless it is for this island and day already.
    void follow(const Island& island, const Daylight& day);

    /// From 0 to 1.
    [[nodiscard]] float operator[](Post post) const {
        return to_float(shares_[post.index()]) / 255;
    }

private:
    std::vector<std::uint8_t> shares_ = std::vector<std::uint8_t>(post_count);
    std::uint64_t seed_ = 0;
    const Daylight* day_ = nullptr;
};

/// The camera that follows the aircraft, before any shake.
[[nodiscard]] Camera chase_camera(const Situation& now);

/// Draws all of a frame. `sunlight` is a cache, which it brings up to date.
void draw_frame(const KitFrame<World, Rules, Art>& kit, const Situation& now, Sunlight& sunlight);

/// The score, the orders and the warnings; the gauges; and the marks that follow things in the
/// world.
void draw_hud(const Frame& frame);
void draw_gauges(const Frame& frame);
void draw_sights(const Frame& frame);

/// The small picture of an enemy that is out of sight. It leaves the list with no camera.
void draw_mirror(const Frame& frame);

/// What is shown once a mission is won: its medal, the upgrades, or the ending.
void draw_debriefing(const Frame& frame);

/// The colour of a medal, from 0 (bronze) to 2.
[[nodiscard]] inline Color medal_color(const Hues& hues, std::size_t medal) {
    return std::array{hues.sand[2], hues.steel[4], hues.fire[4]}[medal];
}

/// Waves, reefs, boats and buoys.
void draw_sea(const Frame& frame);

/// Clouds, rain and lightning.
void draw_weather(const Frame& frame);

/// The land and its shallows, in chunks that are coarser with distance, and the airfield.
void draw_terrain(const Frame& frame, const Sunlight& sunlight);

/// The trees, living and dead.
void draw_woods(const Frame& frame, const Sunlight& sunlight);

/// Villages and arches.
void draw_landmarks(const Frame& frame);

/// The smoke and the light of forest fires and of a volcano, and the wind that carries it.
void draw_fires(const Frame& frame);

/// A ball of smoke that faces the eye, with a lighter side. It is stippled if `opacity` is under 1,
/// and where it would hide the target.
void draw_smoke(const Frame& frame, Vec3 centre, float radius, Color color, float opacity);

/// The object list, and the ghost.
void draw_objects(const Frame& frame);

/// Terrain and trees are drawn in square chunks of this many cells.
inline constexpr int chunk_cells = 8;

/// What the parts of the HUD draw with.
struct HudPart : Frame {
    const Theme& theme = dashboard.theme;
    int width = list.width();
    int height = list.height();

    [[nodiscard]] Pen pen(Color color) const { return dashboard.pen(color); }
    [[nodiscard]] int card_top() const { return std::max(height / 7, 44); }
};

} // namespace halfspace::flight
