// The faces of a model that have a material: textured ones, sprites, and those in the colours of an
// imported file. A Mesh draws its own through a Skin, so a game needs this only to texture
// triangles that it makes itself, with state_for.
#pragma once

#include "content/model/model.hpp"
#include "draw/draw_list.hpp"

namespace halfspace {

/// What is done to a mesh's colours after lighting.
struct Finish {
    /// From 0 to 1: how far they move towards `tint`. White is a hit; the sky's colour is distance.
    float fade = 0;
    Color tint = white;
    /// Under 1, the mesh is stippled.
    float opacity = 1;
};

/// How a material is drawn from its front, with what is translucent stippled. The material's
/// texture must last until the frame has been drawn.
[[nodiscard]] raster::State state_for(const FaceMaterial& material);

/// A colour of a file's own on a face that is turned to the light by `facing`, from -1 to 1. It is
/// unchanged in full light.
[[nodiscard]] Color shaded(Color color, float facing);

/// Those faces of a model, sorted by group and material.
class Skin {
public:
    Skin() = default;
    explicit Skin(const Model& model);

    [[nodiscard]] std::size_t triangles() const { return normals_.size(); }

    /// Draws those of one group. `light` is in the model's space. With `every_face`, even those
    /// that are turned away go to the rasterizer.
    void draw(DrawList& list, std::size_t group, const Pose& pose, Vec3 light, const Finish& finish,
              bool every_face = false) const;

    /// Draws all of them unlit in the overlay, as seen from the front, with the model's origin at
    /// `at` and `scale` dots to a unit.
    void draw_flat(DrawList& list, Vec2 at, float scale, const Finish& finish) const;

private:
    struct Run {
        FaceMaterial material;
        raster::State state;
        std::size_t first = 0;
        std::size_t count = 0;
    };

    /// Those of each group.
    std::vector<std::vector<Run>> runs_;
    std::vector<raster::Vertex> corners_;
    std::vector<Vec3> normals_;
};

} // namespace halfspace
