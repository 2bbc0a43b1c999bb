// All that is too far off to come any nearer: sky, sun, stars, clouds and skylines.
#pragma once

#include "loop/shot.hpp"

namespace halfspace::loop {

/// A painted dome that moves with the eye. Its triangles are made once.
class Horizon {
public:
    /// Nothing of it is further from the eye than this.
    static constexpr float radius = 900;

    /// Reads a table as docs/play/loop.md describes. Throws a ContentError if it is wrong.
    Horizon(const Toml& table, const Palette& palette);

    /// Fills whatever the world leaves uncovered. `field_of_view` is the camera's.
    void draw(const Shot& shot, float field_of_view) const;

private:
    // A slice of the dome, which is drawn only if it is in sight.
    struct Sector {
        std::vector<raster::Vertex> triangles;
        // Those that a brief shot does without.
        std::vector<raster::Vertex> detail;
        Bounds bounds;
    };

    // Points are a bearing and an elevation in degrees. Each layer is nearer than the last.
    void add(const std::array<Vec2, 3>& points, Color color);
    void add_quad(const std::array<Vec2, 4>& points, Color color);
    void add_fan(Vec2 centre, Vec2 size, int sides, float sweep, Color color);
    void add_stars(const Toml& table, const Palette& palette);
    void add_sun(const Toml& table, const Palette& palette);
    void add_clouds(const Toml& table, const Palette& palette);
    void add_skyline(const Toml& table, const Palette& palette);
    void next_layer() { distance_ -= 9; }

    std::vector<Color> sky_;
    std::array<Sector, 16> sectors_;
    float distance_ = radius;
    // Whether what is being added is detail.
    bool fine_ = false;
};

} // namespace halfspace::loop
