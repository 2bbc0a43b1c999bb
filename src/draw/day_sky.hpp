// The sky over a landscape, by day or by night: a gradient from the horizon up, the open sea below
// it, and all that is too far off to come any nearer. Build one from its colours, add stars, a sun,
// clouds and skylines from the farthest to the nearest, and draw it with a perspective camera.
#pragma once

#include "draw/fog.hpp"

namespace halfspace {

/// A painted dome that moves with the eye. Its triangles are made once.
class DaySky {
public:
    /// What colours it.
    struct Style {
        /// From the horizon to the zenith.
        std::array<Color, 4> sky{};
        /// Below the horizon: a sea at height 0, seen through fog.
        Color sea = 0;
        Fog fog{};
        /// Towards the sun or the moon, and what that tints the sky and the sea with, if anything.
        Vec3 sun = skyward;
        std::optional<Color> glow{};
        /// How far the dome is from the eye, which the camera must reach.
        float radius = 1000;
    };

    explicit DaySky(const Style& style) : style_(style), distance_(style.radius) {}

    /// Stars take `colors` in turn, each as bright as its alpha, and fade near the horizon.
    void add_stars(int count, std::span<const Color> colors, std::uint64_t seed);
    /// Discs from the outside in, the first `degrees` in radius, in a halo as strong as `halo`.
    void add_sun(float degrees, std::span<const Color> colors, float halo = 0);
    /// Heaps of cloud that stand on the horizon, light along their tops and dark at their feet.
    void add_cloud_banks(Color light, Color dark);
    /// Rows of flat-bottomed puffs; and peaks, buttes or towers all round the horizon. Each reads a
    /// table as docs/make/loop.md describes, and throws a ContentError if it is wrong.
    void add_clouds(const Toml& table, const Palette& palette);
    void add_skyline(const Toml& table, const Palette& palette);

    /// The gradient's colour in a direction above the horizon.
    [[nodiscard]] Color sky_color(Vec3 way) const;
    /// The same below it, for an eye at a height.
    [[nodiscard]] Color sea_color(Vec3 way, float height) const;
    /// 1 towards the sun, and soon 0 away from it: the sooner, the greater `sharpness`.
    [[nodiscard]] float towards_sun(Vec3 way, int sharpness) const;

    /// Fills whatever the world leaves uncovered.
    void draw(DrawList& list) const;

private:
    // A slice of the dome, which is drawn only if it is in sight.
    struct Sector {
        std::vector<raster::Vertex> triangles;
        // Those that a picture of low detail does without.
        std::vector<raster::Vertex> detail;
        Bounds bounds;
    };
    struct Star {
        Vec3 way;
        Color color;
        int size;
    };

    [[nodiscard]] float layer_gap() const { return style_.radius / 100; }
    void add(std::array<Vec3, 3> corners, Color color);
    // Points are a bearing and an elevation in degrees.
    void add_triangle(const std::array<Vec2, 3>& points, Color color);
    void add_quad(const std::array<Vec2, 4>& points, Color color);
    void add_fan(Vec3 way, Vec2 degrees, int sides, float sweep, Color color);
    void draw_gradient(DrawList& list) const;

    Style style_;
    std::array<Sector, 16> sectors_;
    std::vector<Star> stars_;
    float halo_radius_ = 0;
    Color halo_ = 0;
    // Where the next shape goes, and whether it is detail.
    float distance_;
    bool detail_ = false;
};

/// Reads a table with four `colors`, a `sun`, and any `stars`, `clouds` and `skylines`. Below the
/// horizon there is only `haze`.
[[nodiscard]] DaySky read_day_sky(const Toml& table, const Palette& palette, Color haze,
                                  float radius);

} // namespace halfspace
