// A gem with smooth edges on a clear background, as a PNG file: ./thumbnail gem.png
#include <halfspace/raster.hpp>

#include <stb/stb_image_write.h>

#include <cstdio>
#include <vector>

int main(int argc, char** argv) {
    using namespace halfspace::raster;
    if (argc != 2) {
        std::fprintf(stderr, "usage: thumbnail FILE.png\n");
        return 2;
    }
    // An octahedron. Each face takes the colour of its first corner.
    const std::array<Vertex, 6> corners{{{0.8F, 0, 0, 0xff1060c0},
                                         {0, 0, 0.8F, 0xff2070c0},
                                         {-0.8F, 0, 0, 0xff80d8ff},
                                         {0, 0, -0.8F, 0xff30a0f0},
                                         {0, 0.95F, 0, 0xffc0f0ff},
                                         {0, -0.95F, 0, 0xff104080}}};
    const std::array<std::uint16_t, 24> faces{0, 1, 4, 1, 2, 4, 2, 3, 4, 3, 0, 4,
                                              0, 5, 1, 1, 5, 2, 3, 2, 5, 5, 0, 3};
    // Turned a little, and seen from a little above.
    constexpr Matrix view{{{0.94F, 0, -0.34F, 0},
                           {0.1F, 0.95F, 0.28F, 0},
                           {0.16F, -0.15F, 0.45F, 0.5F},
                           {0, 0, 0, 1}}};
    const Draw gem{.vertices = corners, .transform = view, .indices16 = faces};

    // Red first, with straight alpha: what a PNG file holds.
    constexpr int side = 128;
    std::vector<std::uint8_t> bytes(std::size_t{4} * side * side);
    const Frame frame{.target = {.pixels = bytes.data(),
                                 .width = side,
                                 .height = side,
                                 .format = Format::rgba8888},
                      .clear_color = 0,
                      .samples = 4};
    if (const Result result = Renderer().render(frame, {&gem, 1}); !result) {
        std::fprintf(stderr, "%s\n", describe(result.status));
        return 1;
    }
    if (stbi_write_png(argv[1], side, side, 4, bytes.data(), 0) == 0) {
        std::fprintf(stderr, "cannot write %s\n", argv[1]);
        return 1;
    }
}
