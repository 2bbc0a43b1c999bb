// A scene in OpenGL: uploaded once, then one call for each draw, with state set only as it changes.
//
// The picture is drawn upside down, as OpenGL sees it. Its first row in memory is then the top one,
// and llvmpipe's fill rule, scissor and gl_FragCoord all agree with ours.
#pragma once

#include "adapters/gl_shaders.hpp"

namespace halfspace::bench {

/// Whether a draw reads or writes depth.
[[nodiscard]] bool uses_depth(const raster::Draw& draw);

/// Needs a context of its own, current during every call, with clip z from 0 to w. The context
/// owns the OpenGL objects made here.
class GlScene {
public:
    /// Uploads `scene`, which must outlive this.
    explicit GlScene(const Scene& scene);

    /// Clears and draws, without waiting for the result.
    void draw() const;

private:
    struct Call {
        const raster::Draw* draw;
        const GlProgram* program;
        GLuint texture;
        GLint first_vertex;
        std::size_t first_index;
        bool changes_state;
    };

    void set_state(const raster::Draw& draw) const;

    GlPrograms programs_;
    std::vector<Call> calls_;
    double largest_bias_ = 0;
};

} // namespace halfspace::bench
