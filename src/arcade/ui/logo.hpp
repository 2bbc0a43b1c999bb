// The arcade's name on the title, in solid letters. They are read from a grid of characters in
// assets/arcade/logo.toml or, if that has none, are the arcade's title in its font. They are drawn
// as flat strips in the overlay.
#pragma once

#include "content/image/palette.hpp"
#include "draw/draw_list.hpp"

namespace halfspace {

/// Slanted letters whose depth sways, and over which a glint passes.
class Logo {
public:
    /// Reads arcade/logo.toml. Throws a ContentError if it is wrong.
    explicit Logo(const Assets& assets);

    /// The largest size of a cell, in dots, that suits a screen.
    [[nodiscard]] int cell_for(const DrawList& list) const;

    /// How many dots it takes up from its top down, with its depth.
    [[nodiscard]] int height(int cell) const { return (rows_ + 3) * cell; }

    /// Adds it to the overlay, centred, as it looks at a tick.
    void draw(DrawList& list, int top, int cell, int tick, bool glint) const;

private:
    /// One row of a stroke, in cells from the middle of the top.
    struct Strip {
        std::array<Vec3, 4> corners;
        Color color = white;
    };

    void draw_glint(DrawList& list, Vec3 origin, float cell, float place) const;

    std::vector<Strip> strips_;
    std::vector<Color> sides_;
    int columns_ = 0;
    int rows_ = 0;
};

} // namespace halfspace
