// A scene in OpenGL: uploaded once, then one call for each draw, with state set only as it changes.
//
// The picture is drawn upside down, as OpenGL sees it. Its first row in memory is then the top one,
// and llvmpipe's fill rule, scissor and gl_FragCoord all agree with ours.
#pragma once

#include "adapters/gl_shaders.hpp"

namespace halfspace::bench {

/// Needs a context of its own, current during every call, with clip z from 0 to w. The context
/// owns the OpenGL objects made here.
class GlScene {
public:
    /// Uploads `scene`, which must outlive this.
    explicit GlScene(const Scene& scene);

    /// Whether any draw reads or writes depth.
    [[nodiscard]] bool uses_depth() const { return uses_depth_; }

    /// Clears and draws a frame, without waiting for the result.
    void draw(std::size_t frame) const;

private:
    struct Call {
        const raster::Draw* draw;
        const GlProgram* program;
        std::array<GLuint, 2> textures; ///< by unit
        GLint first_vertex;
        std::size_t first_index;
        GLuint least_index, greatest_index;
        bool changes_state;
    };

    void set_state(const Call& call) const;

    const Scene& scene_;
    GlPrograms programs_;
    std::vector<std::vector<Call>> frames_;
    double largest_bias_ = 0;
    bool uses_depth_ = false;
};

} // namespace halfspace::bench
