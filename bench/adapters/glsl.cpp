#include "adapters/glsl.hpp"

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
#if FOG
uniform vec4 fog_plane;
out float fog;
#endif

void main() {
    gl_Position = transform * vec4(position, 1.0);
    color = vertex_color;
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
uniform float alpha_cutoff;
uniform vec3 fog_color;
uniform float dither_steps;
#if TEXTURE
in vec2 uv;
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
#if ALPHA_TEST
    if (c.a < alpha_cutoff) discard;
#endif
#if STIPPLE
    if (c.a < threshold()) discard;
#endif
#if FOG
    c.rgb = mix(c.rgb, fog_color, clamp(fog, 0.0, 1.0));
#endif
#if DITHER
    c.rgb = floor(c.rgb * dither_steps + threshold()) / dither_steps;
#endif
    pixel = c;
}
)";

} // namespace

Glsl glsl_for(const raster::Draw& draw) {
    const raster::State& state = draw.state;
    std::string head = "#version 330 core\n#define SHADING ";
    head += state.shading == raster::Shading::flat ? "flat\n" : "smooth\n";
    const auto define = [&](const char* name, bool on) {
        head.append("#define ").append(name).append(on ? " 1\n" : " 0\n");
    };
    define("TEXTURE", state.texture.texels != nullptr);
    define("ALPHA_TEST", state.alpha_cutoff > 0);
    define("STIPPLE", state.stipple);
    define("FOG", draw.fog != std::array<float, 4>{});
    define("DITHER", state.dither_bits > 0);
    return {head + vertex_source, head + fragment_source};
}

} // namespace halfspace::bench
