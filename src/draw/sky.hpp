// A backdrop of space: a dithered nebula, drifting stars and planets.
#pragma once

#include "content/palette.hpp"
#include "draw/draw_list.hpp"

namespace halfspace {

/// Fills the screen behind the world. Its triangles are made once.
class Sky {
public:
    /// Reads a table as docs/architecture.md describes. Throws a ContentError if it is wrong.
    Sky(const Toml& table, const Palette& palette);

    /// `drift` is how far the nearest stars have moved, in dots. The others move less.
    /// `shift` moves the planets, in shares of the screen for each share of their radius.
    void draw(DrawList& list, Vec2 drift, Vec2 shift = {}) const;

private:
    struct Star {
        Vec2 place;
        float nearness;
        Color color;
    };
    struct Planet {
        Vec2 place;
        float radius;
        std::vector<raster::Vertex> triangles;
    };

    std::vector<raster::Vertex> nebula_;
    std::vector<Star> stars_;
    std::vector<Planet> planets_;
};

} // namespace halfspace
