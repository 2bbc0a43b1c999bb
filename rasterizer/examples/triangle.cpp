// Draws a triangle and writes it as a PPM image: ./triangle > triangle.ppm
#include <halfspace/raster.hpp>

#include <cstdio>
#include <vector>

int main() {
    using namespace halfspace::raster;
    constexpr int width = 320;
    constexpr int height = 240;
    std::vector<Color> pixels(std::size_t{width} * height);

    const std::array<Vertex, 3> corners{
        {{160, 20, 0, 0xffff0000}, {20, 220, 0, 0xff00ff00}, {300, 220, 0, 0xff0000ff}}};
    const Draw draw{.vertices = corners,
                    .transform = pixel_space(width, height),
                    .state = {.shading = Shading::smooth}};

    Renderer renderer;
    const Result result = renderer.render({.target = {pixels.data(), width, height}}, {&draw, 1});
    if (!result) {
        std::fprintf(stderr, "%s\n", describe(result.status));
        return 1;
    }
    std::printf("P3 %d %d 255\n", width, height);
    for (const Color pixel : pixels) {
        std::printf("%u %u %u\n", pixel >> 16 & 255, pixel >> 8 & 255, pixel & 255);
    }
}
