// Mesa's llvmpipe on one thread, through OSMesa, drawing into a framebuffer object.
//
// The picture is drawn upside down, as OpenGL sees it. Its first row in memory is then the top one,
// and llvmpipe's fill rule, scissor and gl_FragCoord all agree with ours.
#include "adapters/adapter.hpp"
#include "adapters/glsl.hpp"

#define GL_GLEXT_PROTOTYPES
#include <GL/osmesa.h>

#include <algorithm>
#include <cstdlib>
#include <map>

namespace halfspace::bench {
namespace {

using raster::Draw;

float channel(raster::Color color, int shift) {
    return static_cast<float>(color >> shift & 255) / 255;
}

/// OpenGL takes offsets into a buffer as pointers.
const void* buffer_offset(std::size_t bytes) {
    return reinterpret_cast<const void*>(bytes); // NOLINT(performance-no-int-to-ptr)
}

void enable(GLenum capability, bool on) {
    (on ? glEnable : glDisable)(capability);
}

bool uses_depth(const Draw& draw) {
    return draw.state.depth_test != raster::DepthTest::always || draw.state.depth_write;
}

GLuint link(const Glsl& glsl) {
    const GLuint program = glCreateProgram();
    const auto attach = [&](GLenum stage, const char* source) {
        const GLuint shader = glCreateShader(stage);
        glShaderSource(shader, 1, &source, nullptr);
        glCompileShader(shader);
        glAttachShader(program, shader);
    };
    attach(GL_VERTEX_SHADER, glsl.vertex.c_str());
    attach(GL_FRAGMENT_SHADER, glsl.fragment.c_str());
    glLinkProgram(program);
    GLint linked = GL_FALSE;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (linked == GL_FALSE) {
        throw std::runtime_error("llvmpipe refused a shader");
    }
    return program;
}

GLuint upload(const raster::Texture& texture) {
    GLuint name = 0;
    glGenTextures(1, &name);
    glBindTexture(GL_TEXTURE_2D, name);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, texture.width, texture.height, 0, GL_BGRA,
                 GL_UNSIGNED_INT_8_8_8_8_REV, texture.texels);
    const GLint wrap = texture.wrap == raster::Wrap::repeat ? GL_REPEAT : GL_CLAMP_TO_EDGE;
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, wrap);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, wrap);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    return name;
}

template <typename T>
void upload(GLenum target, std::span<const T> data) {
    GLuint name = 0;
    glGenBuffers(1, &name);
    glBindBuffer(target, name);
    glBufferData(target, static_cast<GLsizeiptr>(data.size_bytes()), data.data(), GL_STATIC_DRAW);
}

/// Uploads a draw's vertices and indices as a vertex array object.
GLuint upload(const Draw& draw) {
    GLuint name = 0;
    glGenVertexArrays(1, &name);
    glBindVertexArray(name);
    upload(GL_ARRAY_BUFFER, draw.vertices);
    upload(GL_ELEMENT_ARRAY_BUFFER, draw.indices);
    const auto attribute = [](GLuint index, GLint size, GLenum type, std::size_t offset) {
        glVertexAttribPointer(index, size, type, type == GL_FLOAT ? GL_FALSE : GL_TRUE,
                              sizeof(raster::Vertex), buffer_offset(offset));
        glEnableVertexAttribArray(index);
    };
    attribute(0, 3, GL_FLOAT, offsetof(raster::Vertex, x));
    attribute(1, GL_BGRA, GL_UNSIGNED_BYTE, offsetof(raster::Vertex, color));
    attribute(2, 2, GL_FLOAT, offsetof(raster::Vertex, u));
    return name;
}

/// Each draw has a program object of its own, so its uniforms are set once, outside the timing.
GLuint program_for(const Draw& draw) {
    const GLuint program = link(glsl_for(draw));
    glUseProgram(program);
    const auto uniform = [&](const char* name) { return glGetUniformLocation(program, name); };
    std::array<float, 16> upside_down{};
    for (std::size_t i = 0; i < upside_down.size(); ++i) {
        upside_down[i] = draw.transform[i / 4][i % 4] * (i / 4 == 1 ? -1.0F : 1.0F);
    }
    const raster::State& state = draw.state;
    glUniformMatrix4fv(uniform("transform"), 1, GL_TRUE, upside_down.data());
    glUniform1f(uniform("alpha_cutoff"), (static_cast<float>(state.alpha_cutoff) - 0.5F) / 255);
    glUniform4fv(uniform("fog_plane"), 1, draw.fog.data());
    glUniform3f(uniform("fog_color"), channel(state.fog_color, 16), channel(state.fog_color, 8),
                channel(state.fog_color, 0));
    glUniform1f(uniform("dither_steps"), static_cast<float>((1 << state.dither_bits) - 1));
    return program;
}

/// Mesa ignores a setting that changes nothing, so setting them all for each draw is cheap.
void set_state(const Draw& draw, Size size) {
    const raster::State& state = draw.state;
    enable(GL_CULL_FACE, state.cull != raster::Cull::none);
    glCullFace(state.cull == raster::Cull::front ? GL_FRONT : GL_BACK);

    constexpr std::array<GLenum, 3> depth_tests{GL_ALWAYS, GL_LESS, GL_LEQUAL};
    enable(GL_DEPTH_TEST, uses_depth(draw));
    glDepthFunc(depth_tests.at(static_cast<std::size_t>(state.depth_test)));
    glDepthMask(state.depth_write ? GL_TRUE : GL_FALSE);
    // Polygon offset skips lines and points. A depth range is clamped to [0, 1], so each draw gets
    // half of it, with room on either side for the largest bias.
    glDepthRange(0.25 + state.depth_bias / 2, 0.75 + state.depth_bias / 2);

    enable(GL_BLEND, state.blend != raster::Blend::opaque);
    glBlendFunc(GL_SRC_ALPHA,
                state.blend == raster::Blend::additive ? GL_ONE : GL_ONE_MINUS_SRC_ALPHA);

    const raster::Rect& scissor = state.scissor;
    enable(GL_SCISSOR_TEST,
           scissor != raster::Rect{} && scissor != raster::Rect{0, 0, size.width, size.height});
    glScissor(scissor.x, scissor.y, std::max(scissor.width, 0), std::max(scissor.height, 0));
    if (draw.primitive != raster::Primitive::triangles && draw.size > 0) {
        glLineWidth(draw.size);
        glPointSize(draw.size);
    }
}

class Llvmpipe final : public Adapter {
public:
    explicit Llvmpipe(const Scene& scene) : scene_(scene) {
        open_context();
        const std::span draws = scene.draws();
        make_framebuffer(std::any_of(draws.begin(), draws.end(), uses_depth));
        // Our clip z runs from 0 to w. OSMesa exports no symbol for a function this recent.
        reinterpret_cast<PFNGLCLIPCONTROLPROC>(OSMesaGetProcAddress("glClipControl"))(
            GL_LOWER_LEFT, GL_ZERO_TO_ONE);
        glFrontFace(GL_CW);
        glProvokingVertex(GL_FIRST_VERTEX_CONVENTION);
        glDisable(GL_DITHER);
        const raster::Color clear = scene.clear_color();
        glClearColor(channel(clear, 16), channel(clear, 8), channel(clear, 0), 1);

        std::map<std::pair<const raster::Color*, raster::Wrap>, GLuint> textures;
        for (const Draw& draw : draws) {
            const raster::Texture& texture = draw.state.texture;
            GLuint& name = textures[{texture.texels, texture.wrap}];
            if (name == 0 && texture.texels != nullptr) {
                name = upload(texture);
            }
            calls_.push_back({&draw, program_for(draw), upload(draw), name});
        }
    }

    void activate() override {
        if (OSMesaMakeCurrent(context_.get(), &window_pixel_, GL_UNSIGNED_BYTE, 1, 1) == GL_FALSE) {
            throw Unsupported("OSMesa could not use its context");
        }
    }

    void draw() override {
        glDisable(GL_SCISSOR_TEST);
        glDepthMask(GL_TRUE);
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
        for (const Call& call : calls_) {
            const Draw& draw = *call.draw;
            set_state(draw, scene_.size());
            glUseProgram(call.program);
            glBindVertexArray(call.vertex_array);
            glBindTexture(GL_TEXTURE_2D, call.texture);
            constexpr std::array<GLenum, 3> modes{GL_TRIANGLES, GL_LINES, GL_POINTS};
            const GLenum mode = modes.at(static_cast<std::size_t>(draw.primitive));
            const auto count = static_cast<GLsizei>(corner_count(draw));
            if (draw.indices.empty()) {
                glDrawArrays(mode, 0, count);
            } else {
                glDrawRangeElements(mode, 0, static_cast<GLuint>(draw.vertices.size() - 1), count,
                                    GL_UNSIGNED_INT, nullptr);
            }
        }
        glFinish();
    }

    Pixels picture() override {
        const Size size = scene_.size();
        Pixels pixels(size.pixels());
        glReadPixels(0, 0, size.width, size.height, GL_BGRA, GL_UNSIGNED_INT_8_8_8_8_REV,
                     pixels.data());
        if (const GLenum error = glGetError(); error != GL_NO_ERROR) {
            throw std::runtime_error("llvmpipe reported OpenGL error " + std::to_string(error));
        }
        return pixels;
    }

private:
    struct Call {
        const Draw* draw;
        GLuint program;
        GLuint vertex_array;
        GLuint texture;
    };

    void open_context() {
        // Mesa reads this once, when the process makes its first context.
        setenv("LP_NUM_THREADS", "0", 1);
        constexpr std::array attributes{OSMESA_FORMAT,
                                        OSMESA_BGRA,
                                        OSMESA_DEPTH_BITS,
                                        0,
                                        OSMESA_PROFILE,
                                        OSMESA_CORE_PROFILE,
                                        OSMESA_CONTEXT_MAJOR_VERSION,
                                        4,
                                        OSMESA_CONTEXT_MINOR_VERSION,
                                        5,
                                        0};
        context_.reset(OSMesaCreateContextAttribs(attributes.data(), nullptr));
        if (!context_) {
            throw Unsupported("OSMesa has no OpenGL 4.5 context, so it is not llvmpipe");
        }
        activate();
        const std::string renderer = reinterpret_cast<const char*>(glGetString(GL_RENDERER));
        if (!renderer.starts_with("llvmpipe")) {
            throw Unsupported("OSMesa's renderer is " + renderer + ", not llvmpipe");
        }
    }

    void make_framebuffer(bool with_depth) const {
        const Size size = scene_.size();
        GLuint framebuffer = 0;
        glGenFramebuffers(1, &framebuffer);
        glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
        const auto attach = [&](GLenum attachment, GLenum format) {
            GLuint buffer = 0;
            glGenRenderbuffers(1, &buffer);
            glBindRenderbuffer(GL_RENDERBUFFER, buffer);
            glRenderbufferStorage(GL_RENDERBUFFER, format, size.width, size.height);
            glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer);
        };
        attach(GL_COLOR_ATTACHMENT0, GL_RGBA8);
        if (with_depth) {
            attach(GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT32F);
        }
        glViewport(0, 0, size.width, size.height);
    }

    const Scene& scene_;
    /// OSMesa wants a window, though nothing is drawn to it.
    raster::Color window_pixel_ = 0;
    /// Owns every OpenGL object made here.
    std::unique_ptr<osmesa_context, void (*)(OSMesaContext)> context_{nullptr,
                                                                      OSMesaDestroyContext};
    std::vector<Call> calls_;
};

} // namespace

std::unique_ptr<Adapter> make_llvmpipe(const Scene& scene) {
    return std::make_unique<Llvmpipe>(scene);
}

} // namespace halfspace::bench
