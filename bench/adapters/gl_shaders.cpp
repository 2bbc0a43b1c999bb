#include "adapters/gl_shaders.hpp"

#include <stdexcept>

namespace halfspace::bench {
namespace {

constexpr const char* vertex_source = R"(
layout(location = 0) in vec3 position;
layout(location = 1) in vec4 vertex_color;
uniform mat4 transform;
SHADING out vec4 color;
#if TEXTURE
layout(location = 2) in vec2 vertex_uv;
out vec2 uv;
#endif
#if LIGHTMAP
layout(location = 3) in vec2 vertex_uv2;
out vec2 uv2;
#endif
uniform vec4 tint;
#if FOG
uniform vec4 fog_plane;
out float fog;
#endif

void main() {
    gl_Position = transform * vec4(position, 1.0);
    color = vertex_color;
#if TINT
    color *= tint;
#endif
#if LIGHTMAP
    uv2 = vertex_uv2;
#endif
#if TEXTURE
    uv = vertex_uv;
#endif
#if FOG
    fog = dot(fog_plane, vec4(position, 1.0));
#endif
}
)";

constexpr const char* fragment_source = R"(
SHADING in vec4 color;
out vec4 pixel;
uniform sampler2D image;
uniform sampler2D lightmap;
uniform float alpha_cutoff;
uniform vec3 fog_color;
uniform float dither_steps;
#if TEXTURE
in vec2 uv;
#endif
#if LIGHTMAP
in vec2 uv2;
#endif
#if FOG
in float fog;
#endif

// The 4x4 Bayer matrix by arithmetic: llvmpipe indexes a table one lane at a time.
float threshold() {
    ivec2 at = ivec2(gl_FragCoord.xy);
    int mixed = at.x ^ at.y;
    int rank = (mixed & 1) << 3 | (at.y & 1) << 2 | (mixed & 2) | (at.y & 2) >> 1;
    return (float(rank) + 0.5) / 16.0;
}

void main() {
    vec4 c = color;
#if TEXTURE
    c *= texture(image, uv);
#endif
#if LIGHTMAP
    c *= texture(lightmap, uv2);
#endif
#if ALPHA_TEST
    if (c.a < alpha_cutoff) discard;
#endif
#if STIPPLE
    if (c.a * 255.0 + 0.5 < threshold() * 256.0) discard;
#endif
#if FOG
    c.rgb = mix(c.rgb, fog_color, clamp(fog, 0.0, 1.0));
#endif
#if DITHER
    // Halfspace dithers an 8-bit colour.
    c.rgb = floor(roundEven(c.rgb * 255.0) * (dither_steps / 255.0) + threshold()) / dither_steps;
#endif
#if FULL_ALPHA
    c.a = 1.0;
#endif
    pixel = c;
}
)";

/// The lines that choose what the two sources above do.
std::string head_for(const raster::Draw& draw, const Surface& surface) {
    const raster::State& state = draw.state;
    std::string head = "#version 330 core\n#define SHADING ";
    head += state.shading == raster::Shading::flat ? "flat\n" : "smooth\n";
    const auto define = [&](const char* name, bool on) {
        head.append("#define ").append(name).append(on ? " 1\n" : " 0\n");
    };
    define("TEXTURE", state.texture.texels != nullptr);
    define("LIGHTMAP", state.lightmap.texels != nullptr);
    define("TINT", draw.color != 0xffffffff);
    define("FULL_ALPHA", surface.has_alpha && state.blend == raster::Blend::opaque);
    define("ALPHA_TEST", state.alpha_cutoff > 0);
    define("STIPPLE", state.stipple);
    define("FOG", has_fog(draw));
    define("DITHER", state.dither_bits > 0);
    return head;
}

GLuint link(const std::string& head) {
    const GLuint program = glCreateProgram();
    const auto attach = [&](GLenum stage, const char* source) {
        const GLuint shader = glCreateShader(stage);
        const std::array parts{head.c_str(), source};
        glShaderSource(shader, 2, parts.data(), nullptr);
        glCompileShader(shader);
        glAttachShader(program, shader);
    };
    attach(GL_VERTEX_SHADER, vertex_source);
    attach(GL_FRAGMENT_SHADER, fragment_source);
    glLinkProgram(program);
    GLint linked = GL_FALSE;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (linked == GL_FALSE) {
        throw std::runtime_error("OpenGL refused a shader");
    }
    return program;
}

} // namespace

GlProgram::GlProgram(const std::string& head)
    : name_(link(head)), transform_(glGetUniformLocation(name_, "transform")),
      alpha_cutoff_(glGetUniformLocation(name_, "alpha_cutoff")),
      fog_plane_(glGetUniformLocation(name_, "fog_plane")),
      fog_color_(glGetUniformLocation(name_, "fog_color")),
      dither_steps_(glGetUniformLocation(name_, "dither_steps")),
      tint_(glGetUniformLocation(name_, "tint")) {
    glUseProgram(name_);
    glUniform1i(glGetUniformLocation(name_, "lightmap"), 1);
}

void GlProgram::use(const raster::State& state) const {
    glUseProgram(name_);
    // OpenGL ignores a uniform that the program lacks.
    glUniform1f(alpha_cutoff_, (static_cast<float>(state.alpha_cutoff) - 0.5F) / 255);
    glUniform3fv(fog_color_, 1, to_floats(state.fog_color).data());
    glUniform1f(dither_steps_, static_cast<float>((1 << state.dither_bits) - 1));
}

void GlProgram::place(const raster::Draw& draw) const {
    std::array<float, 16> upside_down{};
    for (std::size_t i = 0; i < upside_down.size(); ++i) {
        upside_down[i] = draw.transform[i / 4][i % 4] * (i / 4 == 1 ? -1.0F : 1.0F);
    }
    glUniformMatrix4fv(transform_, 1, GL_TRUE, upside_down.data());
    glUniform4fv(fog_plane_, 1, draw.fog.data());
    if (tint_ >= 0) {
        glUniform4fv(tint_, 1, to_floats(draw.color).data());
    }
}

const GlProgram& GlPrograms::program_for(const raster::Draw& draw, const Surface& surface) {
    const std::string head = head_for(draw, surface);
    return programs_.try_emplace(head, head).first->second;
}

std::array<float, 4> to_floats(raster::Color color) {
    const auto channel = [&](int shift) { return static_cast<float>(color >> shift & 255) / 255; };
    return {channel(16), channel(8), channel(0), channel(24)};
}

} // namespace halfspace::bench
