// The contract of raster.hpp, written the slow and obvious way. It shares no code with the
// rasterizer. Give a Reference the draws of a frame, then compare its picture with the real one,
// leaving out the pixels that it calls doubtful.
#pragma once

#include "raster/support.hpp"

namespace halfspace::raster::test {

/// Draws unclipped triangles one sample at a time: 64-bit edge functions, and doubles for the rest.
class Reference {
public:
    /// Takes the size, format, clear values and samples of `frame`, and none of its memory.
    explicit Reference(const Frame& frame);
    void draw(const Draw& draw);

    /// Premultiplied, if the target has alpha.
    [[nodiscard]] Picture picture() const;

    /// Pixels whose colour hangs on a near tie (in depth, between texels or mip levels, or in the
    /// alpha test) or on what the contract leaves open.
    std::vector<bool> doubtful;
    /// By pixel: the steps that fixed-point arithmetic may be off by, after all that was drawn.
    std::vector<int> slack;
    /// As in DepthBuffer::values, but from 0 to 1.
    std::vector<double> depth;

private:
    struct Point;
    struct Triangle;
    struct Shaded;
    void rasterize(const Draw& draw, const Triangle& triangle);
    [[nodiscard]] static Shaded shade(const Draw& draw, const Triangle& triangle, int x, int y);
    void put(const State& state, const Shaded& source, std::size_t at, double z);

    int width_;
    int height_;
    int samples_;
    bool has_alpha_;
    /// In the order of `depth`.
    std::vector<Color> colors_;
};

/// The reference picture of `draws`.
Picture reference_picture(int width, int height, const std::vector<Draw>& draws);

/// Blue, green, red and alpha, from 0 to 255.
using Channels = std::array<double, 4>;

/// A texel of a mip level.
Channels reference_texel(const Texture& texture, int level, int x, int y);

} // namespace halfspace::raster::test
