// The least GLSL that draws a raster::Draw: a state that a draw does not use costs nothing.
#pragma once

#include "scenes/scene.hpp"

#define GL_GLEXT_PROTOTYPES
#include <GL/gl.h>
#include <GL/glext.h>

#include <map>

namespace halfspace::bench {

/// A linked program, which takes position, colour and two pairs of texture coordinates as
/// attributes 0 to 3, and the texture and the lightmap in units 0 and 1.
class GlProgram {
public:
    /// Compiles the shaders, with `head` in front of each. Throws if OpenGL refuses them.
    explicit GlProgram(const std::string& head);

    /// Makes this the current program, with the numbers of `state`.
    void use(const raster::State& state) const;

    /// Sets the transform, upside down, the colour and the fog plane. The program must be current.
    void place(const raster::Draw& draw) const;

private:
    GLuint name_;
    GLint transform_;
    GLint alpha_cutoff_;
    GLint fog_plane_;
    GLint fog_color_;
    GLint dither_steps_;
    GLint tint_;
};

/// The programs of one context.
class GlPrograms {
public:
    /// The program for the states that `draw` uses, compiled when it is first asked for.
    [[nodiscard]] const GlProgram& program_for(const raster::Draw& draw, const Surface& surface);

private:
    std::map<std::string, GlProgram> programs_;
};

/// Red, green, blue and alpha, from 0 to 1.
[[nodiscard]] std::array<float, 4> to_floats(raster::Color color);

} // namespace halfspace::bench
