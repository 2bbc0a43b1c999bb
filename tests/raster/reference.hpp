// The contract, written the slow and obvious way. It shares no code with the rasterizer.
#pragma once

#include "raster/support.hpp"

namespace halfspace::raster::test {

/// Draws unclipped triangles one pixel at a time: 64-bit edge functions, and doubles for the rest.
class Reference {
public:
    Reference(int width, int height);
    void draw(const Draw& draw);

    Picture picture;
    /// Pixels whose colour hangs on a near tie: in depth, between texels or in the alpha test.
    std::vector<bool> doubtful;

private:
    struct Point;
    void triangle(const Draw& draw, std::array<Point, 3> p);
    void pixel(const State& state, int x, int y, const Point& at);

    std::vector<double> depth_;
};

/// The reference picture of `draws`.
Picture reference_picture(int width, int height, const std::vector<Draw>& draws);

} // namespace halfspace::raster::test
