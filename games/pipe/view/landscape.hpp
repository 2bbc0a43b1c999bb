// The world outside the pipe, where a zone is open to it: a day sky, and hills and lakes far below.
// The pipe has no place in space, so the land is drawn with a camera of its own, from the Bearing.
#pragma once

#include "draw/day_sky.hpp"
#include "pipe/sim/world.hpp"

namespace halfspace::pipe {

/// A sky and a square of land that repeats. Its heights and colours are made once.
class Landscape {
public:
    /// Reads a zone's `land` in looks.toml. Throws a ContentError if it is wrong.
    Landscape(const Toml& table, const Palette& palette);

    /// `slice` is the pipe's at the craft. It leaves the list looking through `camera`.
    void draw(DrawList& list, const Camera& camera, const Pose& slice,
              const Bearing& bearing) const;

private:
    static constexpr int cells = 32;
    static constexpr float cell_size = Bearing::land_size / cells;

    struct Cell {
        // Of its first corner.
        float height = 0;
        // Of its two triangles.
        std::array<Color, 2> colors{};
    };

    [[nodiscard]] static std::size_t index(int x, int z);
    void draw_ground(DrawList& list, Vec2 place) const;

    Fog fog_;
    DaySky sky_;
    std::vector<Cell> cells_;
};

} // namespace halfspace::pipe
