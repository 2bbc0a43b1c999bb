// The least GLSL that draws a raster::Draw: a state that a draw does not use costs nothing.
#pragma once

#include <halfspace/raster.hpp>

#include <string>

namespace halfspace::bench {

/// The source of a vertex and a fragment shader.
///
/// Attributes: 0 position, 1 colour, 2 texture coordinates. Uniforms, each present only if used:
/// transform, image, alpha_cutoff, fog_plane, fog_color, dither_steps.
struct Glsl {
    std::string vertex;
    std::string fragment;
};

/// Shaders for the states that `draw` uses.
[[nodiscard]] Glsl glsl_for(const raster::Draw& draw);

} // namespace halfspace::bench
