// Mesa's llvmpipe as a second, wholly independent judge of coverage.
#include "raster/support.hpp"
#include "support/catch.hpp"

#include <GL/osmesa.h>

#include <cstdlib>

using namespace halfspace::raster;
using namespace halfspace::raster::test;

namespace {

constexpr int width = 256;
constexpr int height = 192;
/// The viewport reaches this far past the picture, so that llvmpipe clips nothing.
constexpr int margin = 512;

class Llvmpipe {
public:
    Llvmpipe() {
        setenv("GALLIUM_DRIVER", "llvmpipe", 1);
        setenv("LP_NUM_THREADS", "0", 1);
        context_.reset(OSMesaCreateContextExt(OSMESA_RGBA, 0, 0, 0, nullptr));
        REQUIRE(context_);
        REQUIRE(OSMesaMakeCurrent(context_.get(), bytes_.data(), GL_UNSIGNED_BYTE, width, height));
        // Mesa's other software renderer has other rules.
        REQUIRE(std::string(reinterpret_cast<const char*>(glGetString(GL_RENDERER)))
                    .starts_with("llvmpipe"));
        OSMesaPixelStore(OSMESA_Y_UP, 1);
        glViewport(-margin, -margin, width + 2 * margin, height + 2 * margin);
        glMatrixMode(GL_PROJECTION);
        glOrtho(-margin, width + margin, -margin, height + margin, -1, 1);
        glEnable(GL_BLEND);
        glBlendFunc(GL_ONE, GL_ONE);
    }

    /// Adds up the triangles' colours.
    Picture draw(const std::vector<Vertex>& vertices) {
        const auto byte = [](Color color, int n) {
            return static_cast<GLubyte>(channel(color, n));
        };
        glClear(GL_COLOR_BUFFER_BIT);
        glBegin(GL_TRIANGLES);
        for (const Vertex& v : vertices) {
            glColor3ub(byte(v.color, 2), byte(v.color, 1), byte(v.color, 0));
            glVertex2f(v.x, v.y);
        }
        glEnd();
        glFinish();
        Picture picture(width, height);
        for (std::size_t i = 0; i < picture.pixels.size(); ++i) {
            picture.pixels[i] |= static_cast<Color>(bytes_[4 * i] << 16 | bytes_[4 * i + 1] << 8 |
                                                    bytes_[4 * i + 2]);
        }
        return picture;
    }

private:
    std::vector<GLubyte> bytes_ = std::vector<GLubyte>(4 * width * height);
    std::unique_ptr<osmesa_context, decltype(&OSMesaDestroyContext)> context_{nullptr,
                                                                              OSMesaDestroyContext};
};

} // namespace

TEST_CASE("15,000 random triangles cover exactly llvmpipe's pixels") {
    Llvmpipe llvmpipe;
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
                const Picture expected = llvmpipe.draw(vertices);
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
