// Mesa's llvmpipe on one thread, through OSMesa, drawing into a framebuffer object.
#include "adapters/adapter.hpp"
#include "adapters/gl_scene.hpp"

#include <GL/osmesa.h>

#include <cstdlib>

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace halfspace::bench {
namespace {

std::string gl_string(GLenum name) {
    const GLubyte* text = glGetString(name);
    return text != nullptr ? reinterpret_cast<const char*>(text) : "unknown";
}

/// An OpenGL context that is known to be llvmpipe's. It starts out current.
class Context {
public:
    Context() {
        // Mesa reads this once, when the process makes its first context.
        setenv("LP_NUM_THREADS", "0", 1);
#ifdef __GLIBC__
        // Giving the heap back after each frame would cost llvmpipe dearly on many small draws.
        mallopt(M_TRIM_THRESHOLD, 1 << 30);
        mallopt(M_MMAP_THRESHOLD, 32 << 20);
#endif
        // clang-format off
        constexpr std::array attributes{
            OSMESA_DEPTH_BITS, 0,
            OSMESA_PROFILE, OSMESA_CORE_PROFILE,
            OSMESA_CONTEXT_MAJOR_VERSION, 4,
            OSMESA_CONTEXT_MINOR_VERSION, 5,
            0};
        // clang-format on
        context_.reset(OSMesaCreateContextAttribs(attributes.data(), nullptr));
        if (!context_) {
            throw Unsupported("OSMesa has no OpenGL 4.5, so its renderer is not llvmpipe");
        }
        make_current();
        if (!gl_string(GL_RENDERER).starts_with("llvmpipe")) {
            throw Unsupported("OSMesa's renderer is " + gl_string(GL_RENDERER));
        }
        // Our clip z runs from 0 to w. OSMesa exports no symbol for a function this recent.
        reinterpret_cast<PFNGLCLIPCONTROLPROC>(OSMesaGetProcAddress("glClipControl"))(
            GL_LOWER_LEFT, GL_ZERO_TO_ONE);
    }

    void make_current() {
        if (OSMesaMakeCurrent(context_.get(), &window_pixel_, GL_UNSIGNED_BYTE, 1, 1) == GL_FALSE) {
            throw Unsupported("OSMesa could not use its context");
        }
    }

private:
    /// OSMesa wants a window, though nothing is drawn to it.
    raster::Color window_pixel_ = 0;
    std::unique_ptr<osmesa_context, void (*)(OSMesaContext)> context_{nullptr,
                                                                      OSMesaDestroyContext};
};

GLuint make_framebuffer(Size size, int samples, bool has_depth) {
    GLuint framebuffer = 0;
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    const auto attach = [&](GLenum attachment, GLenum format) {
        GLuint buffer = 0;
        glGenRenderbuffers(1, &buffer);
        glBindRenderbuffer(GL_RENDERBUFFER, buffer);
        glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples == 1 ? 0 : samples, format,
                                         size.width, size.height);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer);
    };
    attach(GL_COLOR_ATTACHMENT0, GL_RGBA8);
    // llvmpipe is no faster with 16 or 24 bits of depth than with floats.
    if (has_depth) {
        attach(GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT32F);
    }
    return framebuffer;
}

class Llvmpipe final : public Adapter {
public:
    explicit Llvmpipe(const Scene& scene)
        : size_(scene.size()), scene_(scene),
          drawn_(make_framebuffer(size_, scene.surface().samples, scene_.uses_depth())),
          resolved_(scene.surface().samples == 1 ? drawn_ : make_framebuffer(size_, 1, false)) {}

    void activate() override { context_.make_current(); }

    void draw(std::size_t frame) override {
        glBindFramebuffer(GL_FRAMEBUFFER, drawn_);
        scene_.draw(frame);
        if (resolved_ != drawn_) {
            glDisable(GL_SCISSOR_TEST);
            glBindFramebuffer(GL_DRAW_FRAMEBUFFER, resolved_);
            glBlitFramebuffer(0, 0, size_.width, size_.height, 0, 0, size_.width, size_.height,
                              GL_COLOR_BUFFER_BIT, GL_NEAREST);
        }
        glFinish();
    }

    Pixels picture() override {
        Pixels pixels(size_.pixels());
        glBindFramebuffer(GL_READ_FRAMEBUFFER, resolved_);
        glReadPixels(0, 0, size_.width, size_.height, GL_BGRA, GL_UNSIGNED_INT_8_8_8_8_REV,
                     pixels.data());
        if (const GLenum error = glGetError(); error != GL_NO_ERROR) {
            throw std::runtime_error("llvmpipe reported OpenGL error " + std::to_string(error));
        }
        return pixels;
    }

    [[nodiscard]] std::string version() const override {
        return gl_string(GL_RENDERER) + ", OpenGL " + gl_string(GL_VERSION);
    }

private:
    Size size_;
    Context context_;
    GlScene scene_;
    GLuint drawn_;
    GLuint resolved_;
};

} // namespace

std::unique_ptr<Adapter> make_llvmpipe(const Scene& scene) {
    return std::make_unique<Llvmpipe>(scene);
}

} // namespace halfspace::bench
