// The backdrop of a game in space: a dithered nebula, drifting stars and planets, all flat on the
// screen and read from a table of the game's view.toml. For a sky over land, see day_sky.hpp.
#pragma once

#include "content/image/palette.hpp"
#include "draw/draw_list.hpp"

namespace halfspace {

/// A part of the screen that something opaque is known to fill. The rasterizer shades nothing that
/// is hidden, but it still walks it. A backdrop that is told of a cover need not hand that over at
/// all.
class Cover {
public:
    /// Where a flat, convex shape in the world is on the screen. It hides nothing unless it is all
    /// in front of the camera, with its corners anticlockwise.
    Cover(const DrawList& list, const std::array<Vec3, 4>& corners);

    /// Whether all of a rectangle of dots is behind it, with a dot to spare.
    [[nodiscard]] bool hides(Vec2 middle, Vec2 half_size) const;

private:
    /// How far inside an edge a point is: dot(inward, point) + offset.
    struct Edge {
        Vec2 inward{};
        float offset = 0;
    };
    std::array<Edge, 4> edges_{};
};

/// Fills the screen behind the world. Its triangles are made once.
class Sky {
public:
    /// Reads a table as docs/make/content.md describes. Throws a ContentError if it is
    /// wrong.
    Sky(const Toml& table, const Palette& palette);

    /// `drift` is how far the nearest stars have moved, in dots. The others move less.
    /// `shift` moves the planets, in shares of the screen for each share of their radius.
    /// What is behind `cover` is left out.
    void draw(DrawList& list, Vec2 drift, Vec2 shift = {},
              const std::optional<Cover>& cover = {}) const;

    /// What draw_turning needs besides.
    struct Outlook {
        Vec2 drift{};
        Vec2 shift{};
        /// From 0 to 1, as planets move from their `at` to their `ahead`.
        float ahead = 0;
    };

    /// The same, `share` of the way to another sky: the nebula takes that one's colours, and its
    /// planets come in from the right as these leave to the left. The stars stay.
    void draw_turning(DrawList& list, const Sky& next, float share, const Outlook& outlook,
                      const std::optional<Cover>& cover = {}) const;

    /// The same for a camera that rolls: all of it is moved by `offset`, in heights of the screen,
    /// and then turned clockwise about the middle. Planets are placed within a square on that
    /// height.
    void draw_rolled(DrawList& list, Vec2 offset, float degrees) const;

private:
    /// A flat picture, and the rectangle round each pair of its triangles.
    struct Quads {
        struct Extent {
            Vec2 middle;
            Vec2 half_size;
        };
        std::vector<raster::Vertex> triangles;
        std::vector<Extent> extents;

        Quads() = default;
        explicit Quads(std::vector<raster::Vertex> pairs);
        /// Its colours are `share` of the way to those of `twin`, which has the same triangles.
        void draw(DrawList& list, Layer layer, Vec2 origin, Vec2 scale,
                  const std::optional<Cover>& cover, const Quads* twin = nullptr,
                  float share = 0) const;
    };
    struct Star {
        Vec2 place;
        float nearness;
        Color color;
    };
    struct Planet {
        Vec2 place;
        std::optional<Vec2> place_ahead;
        float radius;
        Quads picture;
    };

    void draw_planets(DrawList& list, const Outlook& outlook, float slide,
                      const std::optional<Cover>& cover) const;

    Quads nebula_;
    std::vector<Star> stars_;
    std::vector<Planet> planets_;
};

} // namespace halfspace
