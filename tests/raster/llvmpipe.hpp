// Mesa's llvmpipe as a judge that is wholly independent. While an Llvmpipe lives, OpenGL calls draw
// into its picture, whose first row is OpenGL's y = 0.
#pragma once

#include "raster/support.hpp"
#include "support/catch.hpp"

#include <GL/osmesa.h>

#include <cstdlib>

namespace halfspace::raster::test {

class Llvmpipe {
public:
    Llvmpipe(int width, int height) : picture_(width, height) {
        setenv("GALLIUM_DRIVER", "llvmpipe", 1);
        setenv("LP_NUM_THREADS", "0", 1);
        context_.reset(OSMesaCreateContextExt(OSMESA_RGBA, 0, 0, 0, nullptr));
        REQUIRE(context_);
        REQUIRE(OSMesaMakeCurrent(context_.get(), bytes_.data(), GL_UNSIGNED_BYTE, width, height));
        // Mesa's other software renderer has other rules.
        REQUIRE(std::string(reinterpret_cast<const char*>(glGetString(GL_RENDERER)))
                    .starts_with("llvmpipe"));
        OSMesaPixelStore(OSMESA_Y_UP, 1);
    }

    /// Waits for what has been drawn. Its alpha is full.
    const Picture& picture() {
        glFinish();
        for (std::size_t i = 0; i < picture_.pixels.size(); ++i) {
            picture_.pixels[i] =
                black | static_cast<Color>(bytes_[4 * i] << 16 | bytes_[4 * i + 1] << 8 |
                                           bytes_[4 * i + 2]);
        }
        return picture_;
    }

private:
    Picture picture_;
    std::vector<GLubyte> bytes_ = std::vector<GLubyte>(4 * picture_.pixels.size());
    std::unique_ptr<osmesa_context, decltype(&OSMesaDestroyContext)> context_{nullptr,
                                                                              OSMesaDestroyContext};
};

} // namespace halfspace::raster::test
