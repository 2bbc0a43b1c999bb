// Models made ready to draw. A Mesh is built once from a Model, a palette and a light, and then
// adds its flat-shaded triangles, its outline or its shadow to a DrawList at any pose.
#pragma once

#include "content/model/model.hpp"
#include "draw/draw_list.hpp"

namespace halfspace {

/// The one light of a scene.
struct Light {
    /// Towards the light, of length 1 and above the horizon.
    Vec3 direction{0.42F, 0.82F, -0.39F};
    /// What shadows are stippled with.
    Color shadow = 0xff0b0a1a;
};

/// What is done to a mesh's colours after lighting.
struct Finish {
    /// From 0 to 1: how far they move towards `tint`. White is a hit; the sky's colour is distance.
    float fade = 0;
    Color tint = white;
    /// Under 1, the mesh is stippled.
    float opacity = 1;
};

/// How one drawing of a mesh differs from the plain one.
struct Look {
    float scale = 1;
    Finish finish{};
    /// joints[i] turns group i + 1 about its pivot. Groups past the end stay as they were built.
    std::span<const Rotation> joints{};
    /// True hands even the faces that are turned away to the rasterizer, which then drops them.
    bool every_face = false;
};

/// A face is lit in half steps along its ramp: one shade lighter than its paint when it faces the
/// light, two darker when it faces away.
class Mesh {
public:
    /// Draws nothing.
    Mesh() = default;
    Mesh(const Model& model, const Palette& palette, const Light& light = {});

    /// Draws it at any pose, lighting each face afresh.
    void draw(DrawList& list, const Pose& pose, const Look& look = {}) const;

    /// Draws the faces that are towards the eye, unturned, as they were lit once and for all.
    /// Stamps that share an edge leave no crack.
    void stamp(DrawList& list, Vec3 position, const Finish& finish = {}) const;

    /// Rings a drawing of it at `pose` with a line of the shadows' colour, `width` units thick.
    void outline(DrawList& list, const Pose& pose, float width) const;

    /// Draws its exact shape straight below it at height `ground`, to show how high it flies.
    void drop_shadow(DrawList& list, const Pose& pose, float ground) const;

    /// Draws the convex shadow that a stamp throws, away from the light, on the level of its
    /// origin.
    void stamp_shadow(DrawList& list, Vec3 position) const;

    /// What holds it while it is unturned.
    [[nodiscard]] const Bounds& bounds() const { return bounds_; }

    /// How many it has.
    [[nodiscard]] std::size_t triangles() const { return facets_.size(); }

private:
    struct Facet {
        Vec3 normal;
        /// From the darkest light to the brightest.
        std::array<Color, 7> colors;

        [[nodiscard]] Color lit(Vec3 light) const;
    };
    struct Part {
        Vec3 pivot;
        std::size_t parent;
        std::size_t first_facet;
        std::size_t facet_count;
    };

    void add_silhouette(DrawList& list, Layer layer, const Pose& pose, Vec3 sight) const;
    [[nodiscard]] Pose part_pose(std::size_t index, std::span<const Rotation> joints) const;

    Vec3 light_{};
    Bounds bounds_{};
    float area_ = 0;
    std::vector<Part> parts_;
    std::vector<Facet> facets_;
    std::vector<raster::Vertex> lit_;
    std::vector<raster::Vertex> silhouette_;
    std::vector<raster::Vertex> footprint_;
};

/// Bounds the memory of a file that has the same models lit over and over, for each sky or stage.
class MeshBudget {
public:
    /// About 200 MB of meshes.
    static constexpr std::size_t max_triangles = 1'000'000;

    /// Counts more, or throws a ContentError at the value that asks for too many.
    void spend(std::size_t triangles, const Toml& asker);

private:
    std::size_t spent_ = 0;
};

} // namespace halfspace
