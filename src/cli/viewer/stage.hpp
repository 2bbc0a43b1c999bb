// A subject, lit and framed.
#pragma once

#include "cli/viewer/subject.hpp"
#include "draw/mesh.hpp"

namespace halfspace {

/// Where the eye is. It looks at the middle of the model.
struct Orbit {
    /// Degrees round the model: 0 is in front of it, on +z, and 90 is on +x.
    float yaw = 35;
    /// Degrees above it.
    float pitch = 25;
    /// At 1 the model fits the picture from every side.
    float zoom = 1;

    bool operator==(const Orbit&) const = default;

    /// Turns by degrees and multiplies the zoom, within sensible limits.
    void move(Vec2 turn, float magnify = 1);
};

/// Turns one subject into draws. The light moves with the eye, so no side is always dark.
class Stage {
public:
    /// `subject` must outlast the stage.
    Stage(const Subject& subject, const Palette& palette);

    /// Unindexed triangles, then any lines and points, for a list that has just been begun. They
    /// last until the list or the stage is next used.
    [[nodiscard]] std::vector<raster::Draw> draws(DrawList& list, const Orbit& orbit);

private:
    void prepare(const ObjMesh& obj);
    void light(const ObjMesh& obj, const Rotation& turn);

    const ObjMesh* obj_;
    Ramp clay_;
    Color mark_color_;

    /// A TOML model is drawn as the games draw it.
    Mesh mesh_;
    Vec3 center_{};
    float radius_ = 1;

    /// An OBJ file has three vertices and a normal for each triangle, and marks for the rest.
    std::vector<raster::Vertex> corners_;
    std::vector<Vec3> normals_;
    std::vector<raster::Vertex> marks_;
};

} // namespace halfspace
