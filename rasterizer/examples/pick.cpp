// What is under a pixel of a 320x240 picture, and where in the world: ./pick 160 120
//
// No colour is drawn, and only that pixel. Each object is a call of its own over one depth buffer,
// so the last that changes the pixel's depth is the nearest.
#include <halfspace/raster.hpp>

#include <cstdio>
#include <sstream>

using namespace halfspace::raster;

namespace {

constexpr int width = 320;
constexpr int height = 240;

// An eye at the origin that looks along z. Clip w is z, and depth is 1 - near_z / z.
constexpr float near_z = 0.5F;
constexpr float zoom_x = 1.5F;
constexpr float zoom_y = 2;
constexpr Matrix camera{{{zoom_x, 0, 0, 0}, {0, zoom_y, 0, 0}, {0, 0, 1, -near_z}, {0, 0, 1, 0}}};

struct Object {
    const char* name;
    std::array<Vertex, 3> corners;
};

constexpr std::array<Object, 3> objects{{{"hill", {{{-6, -1, 12}, {6, -1, 12}, {0, 4, 12}}}},
                                         {"tent", {{{-1, -1, 4}, {1, -1, 4}, {0, 0.5F, 4}}}},
                                         {"ground", {{{-40, -1, 1}, {40, -1, 1}, {0, -1, 40}}}}}};

} // namespace

int main(int argc, char** argv) {
    int x = -1;
    int y = -1;
    if (argc != 3 || !(std::istringstream(argv[1]) >> x) || !(std::istringstream(argv[2]) >> y) ||
        x < 0 || x >= width || y < 0 || y >= height) {
        std::fprintf(stderr, "usage: pick X Y, from 0 0 to %d %d\n", width - 1, height - 1);
        return 2;
    }
    // The viewport is the whole picture, moved so that the one pixel of the target is (x, y).
    Depth depth = beyond_far;
    const Frame frame{.target = {.pixels = nullptr, .width = 1, .height = 1},
                      .depth = {.values = {&depth, 1}, .clear = false}};
    Renderer renderer;
    const char* nearest = nullptr;
    for (const Object& object : objects) {
        const Depth before = depth;
        const Draw draw{.vertices = object.corners,
                        .transform = camera,
                        .viewport = Rect{-x, -y, width, height}};
        if (const Result result = renderer.render(frame, {&draw, 1}); !result) {
            std::fprintf(stderr, "%s\n", describe(result.status));
            return 1;
        }
        nearest = depth != before ? object.name : nearest;
    }
    if (nearest == nullptr) {
        std::puts("nothing");
        return 0;
    }
    const double z = near_z / (1 - unit_depth(depth));
    std::printf("%s at %.2f %.2f %.2f\n", nearest, ((x + 0.5) * 2 / width - 1) * z / zoom_x,
                (1 - (y + 0.5) * 2 / height) * z / zoom_y, z);
}
