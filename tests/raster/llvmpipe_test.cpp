// Mesa's llvmpipe as a second, wholly independent judge of coverage.
#include "raster/llvmpipe.hpp"

using namespace halfspace::raster;
using namespace halfspace::raster::test;

namespace {

constexpr int width = 256;
constexpr int height = 192;
/// The viewport reaches this far past the picture, so that llvmpipe clips nothing.
constexpr int margin = 512;

/// Adds up the triangles' colours.
Picture add_up(Llvmpipe& llvmpipe, const std::vector<Vertex>& vertices) {
    const auto byte = [](Color color, int n) { return static_cast<GLubyte>(channel(color, n)); };
    glViewport(-margin, -margin, width + 2 * margin, height + 2 * margin);
    glMatrixMode(GL_PROJECTION);
    glLoadIdentity();
    glOrtho(-margin, width + margin, -margin, height + margin, -1, 1);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE);
    glClear(GL_COLOR_BUFFER_BIT);
    glBegin(GL_TRIANGLES);
    for (const Vertex& v : vertices) {
        glColor3ub(byte(v.color, 2), byte(v.color, 1), byte(v.color, 0));
        glVertex2f(v.x, v.y);
    }
    glEnd();
    return llvmpipe.picture();
}

} // namespace

TEST_CASE("15,000 random triangles cover exactly llvmpipe's pixels") {
    Llvmpipe llvmpipe(width, height);
    Random random(1);
    for (const int reach : {2, 8, 30, 120, 500}) {
        for (const int grid : {1, 16, 128}) {
            for (int round = 0; round < 10; ++round) {
                CAPTURE(reach, grid, round);
                // Too few to saturate a channel, so every wrong pixel of every triangle counts.
                std::vector<Vertex> vertices;
                for (int i = 0; i < 100; ++i) {
                    add_random_triangle(vertices, random, width, height, reach, grid,
                                        black | 1U << (8 * (i % 3)));
                }
                const Picture expected = add_up(llvmpipe, vertices);
                REQUIRE(expected.count(black) < width * height);
                const Draw draw{.vertices = vertices,
                                .transform = pixel_space(width, height),
                                .state = counting};
                for (const Backend backend : backends()) {
                    REQUIRE(differences(render(backend, width, height, {draw}), expected) == 0);
                }
            }
        }
    }
}
