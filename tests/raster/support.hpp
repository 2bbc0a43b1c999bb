// Pictures, seeded numbers and threads for the rasterizer's tests.
#pragma once

#include <halfspace/raster.hpp>

#include <algorithm>
#include <cstdint>
#include <stdexcept>
#include <vector>

namespace halfspace::raster::test {

/// splitmix64. Every value it gives is exact, so it is the same on every CPU.
class Random {
public:
    explicit Random(std::uint64_t seed) : state_(seed) {}

    std::uint32_t word() {
        std::uint64_t z = state_ += 0x9e3779b97f4a7c15;
        z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9;
        z = (z ^ (z >> 27)) * 0x94d049bb133111eb;
        return static_cast<std::uint32_t>(z ^ (z >> 31));
    }
    /// From `low` to `high`, both included.
    int between(int low, int high) {
        return low + static_cast<int>(word() % static_cast<std::uint32_t>(high - low + 1));
    }
    float real(float low, float high) {
        return low + (high - low) * (static_cast<float>(word() >> 8) * 0x1p-24F);
    }
    bool one_in(int n) { return between(1, n) == 1; }

private:
    std::uint64_t state_;
};

constexpr Color black = 0xff000000;

struct Picture {
    Picture(int columns, int rows, Color color = black)
        : width(columns), height(rows), pixels(static_cast<std::size_t>(columns * rows), color) {}

    [[nodiscard]] std::size_t index(int x, int y) const {
        const int pixel = y * width + x;
        return static_cast<std::size_t>(pixel);
    }
    Color& at(int x, int y) { return pixels[index(x, y)]; }
    [[nodiscard]] Color at(int x, int y) const { return pixels[index(x, y)]; }
    Target target() { return {.pixels = pixels.data(), .width = width, .height = height}; }
    [[nodiscard]] int count(Color color) const {
        int n = 0;
        for (const Color pixel : pixels) {
            n += pixel == color ? 1 : 0;
        }
        return n;
    }

    int width;
    int height;
    std::vector<Color> pixels;
};

inline int channel(Color color, int n) {
    return static_cast<int>(color >> (8 * n) & 0xff);
}

/// The greatest difference in any channel.
inline int distance(Color a, Color b) {
    int most = 0;
    for (int n = 0; n < 4 && a != b; ++n) {
        most = std::max({most, channel(a, n) - channel(b, n), channel(b, n) - channel(a, n)});
    }
    return most;
}

/// How many pixels have a channel that differs by more than `tolerance`.
inline int differences(const Picture& a, const Picture& b, int tolerance = 0) {
    int count = 0;
    for (std::size_t i = 0; i < a.pixels.size(); ++i) {
        count += distance(a.pixels[i], b.pixels[i]) > tolerance ? 1 : 0;
    }
    return count;
}

inline std::vector<Backend> backends() {
    std::vector<Backend> list;
    for (const Backend backend : all_backends) {
        if (available(backend)) {
            list.push_back(backend);
        }
    }
    return list;
}

inline Picture render(Backend backend, int width, int height, const std::vector<Draw>& draws,
                      Workers workers = {}) {
    Picture picture(width, height, 0x12345678);
    const Result result =
        Renderer(backend).render({.target = picture.target(), .workers = workers}, draws);
    if (!result) {
        throw std::runtime_error(describe(result.status));
    }
    return picture;
}

/// With this state and the colour `one`, a pixel counts how often it was covered.
inline constexpr State counting{
    .depth_test = DepthTest::always, .depth_write = false, .blend = Blend::additive};
constexpr Color one = 0xff000001;

/// A camera at the origin that looks along +z, with a 90 degree field of view each way.
inline Matrix perspective(float near_z, float far_z) {
    const float a = far_z / (far_z - near_z);
    return {{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, a, -a * near_z}, {0, 0, 1, 0}}};
}

/// Two triangles.
inline std::vector<Vertex> rectangle(float left, float top, float right, float bottom, float z,
                                     Color color) {
    const Vertex a{left, top, z, color, 0, 0};
    const Vertex b{right, top, z, color, 1, 0};
    const Vertex c{right, bottom, z, color, 1, 1};
    const Vertex d{left, bottom, z, color, 0, 1};
    return {a, b, c, a, c, d};
}

/// A draw whose vertices are in pixels.
inline Draw flat_draw(const std::vector<Vertex>& vertices, int width, int height,
                      const State& state = {}) {
    return {.vertices = vertices, .transform = pixel_space(width, height), .state = state};
}

/// Appends a triangle in pixels, whose corners are within `reach` pixels of a point on the
/// picture, on multiples of `grid` subpixels. Coarse grids put many pixel centres on edges.
inline void add_random_triangle(std::vector<Vertex>& to, Random& random, int width, int height,
                                int reach, int grid, Color color) {
    const int x = random.between(0, width * 256);
    const int y = random.between(0, height * 256);
    const auto around = [&](int centre) {
        const int subpixels = (centre + random.between(-reach * 256, reach * 256)) / grid * grid;
        return static_cast<float>(subpixels) / 256;
    };
    for (int k = 0; k < 3; ++k) {
        to.push_back({around(x), around(y), 0.5F, color});
    }
}

} // namespace halfspace::raster::test
