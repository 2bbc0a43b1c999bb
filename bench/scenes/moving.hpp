// The scenes that are like real programs' frames. Each is several frames long, and the camera or
// the things in it move, so that a CPU cannot learn one picture's branches.
#pragma once

#include "scenes/parts.hpp"

namespace halfspace::bench {

/// How many frames each has.
inline constexpr int moving_frames = 8;

/// A scene whose frame n is draws_of(n).
template <class DrawsOf>
[[nodiscard]] Scene moving_scene(Size size, DrawsOf draws_of, raster::Color clear = 0xff000000) {
    std::vector<std::vector<raster::Draw>> frames;
    frames.reserve(moving_frames);
    for (int frame = 0; frame < moving_frames; ++frame) {
        frames.push_back(draws_of(frame));
    }
    return {size, std::move(frames), {clear}};
}

/// Indexed triangles, built a quad at a time.
struct Quads {
    std::vector<raster::Vertex> vertices;
    std::vector<std::uint32_t> indices;

    void add(const std::array<raster::Vertex, 4>& corners) {
        const auto first = static_cast<int>(vertices.size());
        vertices.insert(vertices.end(), corners.begin(), corners.end());
        add_quad(indices, first, first + 1, first + 2, first + 3);
    }

    [[nodiscard]] raster::Draw draw(const raster::Matrix& transform,
                                    const raster::State& state) const {
        return {.vertices = vertices, .indices = indices, .transform = transform, .state = state};
    }
};

/// A picture that is made by a function of a texel's column and row.
class Painting {
public:
    template <class Paint>
    Painting(int width, int height, Paint paint) : size_{width, height} {
        texels_.reserve(size_.pixels());
        for (int y = 0; y < height; ++y) {
            for (int x = 0; x < width; ++x) {
                texels_.push_back(paint(x, y));
            }
        }
    }

    [[nodiscard]] raster::Texture view() const {
        return {texels_.data(), size_.width, size_.height};
    }

private:
    Size size_;
    std::vector<raster::Color> texels_;
};

// In three dimensions: worlds.cpp.
[[nodiscard]] Scene layer_scene(Size size);
[[nodiscard]] Scene rooms_scene(Size size, raster::Filter filter);
[[nodiscard]] Scene foliage_scene(Size size);
[[nodiscard]] Scene terrain_scene(Size size);
[[nodiscard]] Scene crates_scene(Size size);

// In two: screens.cpp.
[[nodiscard]] Scene sprites_scene(Size size);
[[nodiscard]] Scene tiles_scene(Size size);
[[nodiscard]] Scene upscale_scene(Size size);

} // namespace halfspace::bench
