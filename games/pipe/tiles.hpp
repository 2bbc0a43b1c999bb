// The wall's texture: a chequer of two tiles, with blurred copies for the distance.
#pragma once

#include "content/image/palette.hpp"
#include "draw/color.hpp"

namespace halfspace::pipe {

/// A tile is this many sides of the pipe wide, and a ring long.
inline constexpr int sides_a_tile = 2;

/// Two tiles by two. The rasterizer takes the nearest texel, so a far wall would glitter without
/// the copies.
class Tiles {
public:
    /// Each copy has half as many rows as the one before.
    static constexpr int levels = 4;

    /// Reads a zone's `tile`, `even` and `odd`. Throws a ContentError if they are wrong.
    Tiles(const Toml& zone, const Palette& palette);

    /// A copy, from 0 for the sharpest. It lasts as long as this does.
    [[nodiscard]] raster::Texture texture(int level) const;

    /// The mean colour of the even tiles or of the odd ones.
    [[nodiscard]] Color mean(bool odd) const { return means_[odd ? 1 : 0]; }

private:
    std::array<std::vector<Color>, levels> texels_;
    std::array<Color, 2> means_{};
};

} // namespace halfspace::pipe
