// What the standard scenes are built from. Geometry is worked out in double and rounded once, so
// that the last bit of a C library's sine does not reach the floats.
#pragma once

#include "scenes/scene.hpp"

#include <cmath>
#include <numbers>

namespace halfspace::bench {

/// A full turn in radians.
inline constexpr double turn = 2 * std::numbers::pi;

/// An opaque colour from channels in [0, 255].
[[nodiscard]] constexpr raster::Color opaque(unsigned red, unsigned green, unsigned blue) {
    return 0xff000000 | red << 16 | green << 8 | blue;
}

/// splitmix64, from seed 1.
class Random {
public:
    /// The next 64 bits.
    std::uint64_t next() {
        std::uint64_t bits = state_ += 0x9e3779b97f4a7c15;
        bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
        bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
        return bits ^ (bits >> 31);
    }

    /// Uniform in [low, high).
    double between(double low, double high) {
        return low + (high - low) * static_cast<double>(next() >> 11) * 0x1p-53;
    }

    /// Opaque, each channel uniform in [64, 256).
    raster::Color color() {
        const auto red = static_cast<unsigned>(between(64, 256));
        const auto green = static_cast<unsigned>(between(64, 256));
        const auto blue = static_cast<unsigned>(between(64, 256));
        return opaque(red, green, blue);
    }

private:
    std::uint64_t state_ = 1;
};

/// A square of random texels: any wrong texel shows when pictures are compared.
class NoiseTexture {
public:
    /// Texels along each side.
    static constexpr int side = 256;

    NoiseTexture() : texels_(Size{side, side}.pixels()) {
        Random random;
        for (raster::Color& texel : texels_) {
            texel = random.color();
        }
    }

    /// The texture, repeating.
    [[nodiscard]] raster::Texture view() const { return {texels_.data(), side, side}; }

private:
    std::vector<raster::Color> texels_;
};

/// An eye at the origin that looks along -z, with y up and 60 degrees from top to bottom.
struct Eye {
    Size size;
    double near = 1;
    double far = 20;

    /// From the eye's space to clip space.
    [[nodiscard]] raster::Matrix matrix() const {
        const double depth_scale = far / (near - far);
        return {{{static_cast<float>(zoom * size.height / size.width), 0, 0, 0},
                 {0, static_cast<float>(zoom), 0, 0},
                 {0, 0, static_cast<float>(depth_scale), static_cast<float>(depth_scale * near)},
                 {0, 0, -1, 0}}};
    }

    /// The vertex `distance` ahead that lands on the pixel position (x, y).
    [[nodiscard]] raster::Vertex vertex_at(double x, double y, double distance) const {
        const double units_a_pixel = 2 * distance / (zoom * size.height);
        return {.x = static_cast<float>((x - size.width / 2.0) * units_a_pixel),
                .y = static_cast<float>((size.height / 2.0 - y) * units_a_pixel),
                .z = static_cast<float>(-distance)};
    }

    /// The cotangent of 30 degrees.
    static constexpr double zoom = std::numbers::sqrt3;
};

/// Appends two triangles for the quad a, b, c, d.
inline void add_quad(std::vector<std::uint32_t>& indices, int a, int b, int c, int d) {
    for (const int index : {a, b, c, a, c, d}) {
        indices.push_back(static_cast<std::uint32_t>(index));
    }
}

/// A scene of one draw.
[[nodiscard]] inline Scene single_draw(Size size, const raster::Draw& draw) {
    return {size, std::span(&draw, 1)};
}

/// The `mesh` scene around its own model, a trefoil knot.
[[nodiscard]] Scene knot_scene(Size size, int multiplier);

} // namespace halfspace::bench
