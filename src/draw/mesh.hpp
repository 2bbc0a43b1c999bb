// Models made ready to draw. A Mesh is built once from a Model, a palette and a light, and then
// adds its triangles, its outline or its shadow to a DrawList at any pose. A sprite is a model too.
#pragma once

#include "draw/skin.hpp"

namespace halfspace {

/// The one light of a scene.
struct Light {
    /// Towards the light, of length 1 and above the horizon.
    Vec3 direction{0.42F, 0.82F, -0.39F};
    /// What shadows are stippled with.
    Color shadow = 0xff0b0a1a;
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
/// light, two darker when it faces away. One with a material is shaded().
class Mesh {
public:
    /// Draws nothing.
    Mesh();
    Mesh(const Model& model, const Palette& palette, const Light& light = {});

    /// The same model in another palette or light. The two share their triangles, so it takes
    /// little memory.
    [[nodiscard]] Mesh relit(const Palette& palette, const Light& light = {}) const;

    /// Draws it at any pose, lighting each face afresh. A billboard takes only the position.
    void draw(DrawList& list, const Pose& pose, const Look& look = {}) const;

    /// Draws the faces that are towards the eye, unturned, as they were lit once and for all.
    /// Stamps that share an edge leave no crack.
    void stamp(DrawList& list, Vec3 position, const Finish& finish = {}) const;

    /// Draws its sprites and other textured faces in the overlay, `height` dots high, with their
    /// middle at `centre`.
    void draw_flat(DrawList& list, Vec2 centre, float height, const Finish& finish = {}) const;

    /// Rings a drawing of it at `pose` with a line of the shadows' colour, `width` units thick.
    void outline(DrawList& list, const Pose& pose, float width) const;

    /// Draws its exact shape straight below it at height `ground`, to show how high it flies.
    void drop_shadow(DrawList& list, const Pose& pose, float ground) const;

    /// Draws the convex shadow that a stamp throws, away from the light, on the level of its
    /// origin.
    void stamp_shadow(DrawList& list, Vec3 position) const;

    /// What holds it while it is unturned, or a billboard however it turns.
    [[nodiscard]] const Bounds& bounds() const { return geometry_->reach; }

    /// Whether a painted face, at rest, lies between two points of the model's own space.
    [[nodiscard]] bool blocks(Vec3 from, Vec3 to) const;

    /// How many it has.
    [[nodiscard]] std::size_t triangles() const {
        return lit_.size() + geometry_->skin.triangles();
    }

private:
    /// A paint's colours, from the darkest light to the brightest.
    using Shades = std::array<Color, 7>;
    struct Facet {
        Corners corners;
        Vec3 normal;
        /// A position in Geometry::paints.
        std::uint32_t paint = 0;
    };
    struct Part {
        Vec3 pivot;
        std::size_t parent;
        std::size_t first_facet;
        std::size_t facet_count;
    };
    /// All that does not depend on the palette or the light.
    struct Geometry {
        Geometry() = default;
        explicit Geometry(const Model& model);

        Bounds bounds{};
        Bounds reach{};
        float area = 0;
        Billboard billboard = Billboard::none;
        Skin skin;
        std::vector<Part> parts;
        std::vector<Paint> paints;
        /// The painted faces, and then those of the skin that have a silhouette.
        std::vector<Facet> facets;
        std::size_t painted = 0;
    };

    Mesh(std::shared_ptr<const Geometry> geometry, const Palette& palette, const Light& light);

    [[nodiscard]] Color color_of(const Facet& facet, Vec3 light) const;
    [[nodiscard]] std::span<const Facet> silhouette() const;
    void draw_parts(DrawList& list, const Pose& pose, const Look& look) const;
    void add_silhouette(DrawList& list, Layer layer, const Pose& pose, Vec3 sight) const;
    [[nodiscard]] Pose part_pose(std::size_t index, std::span<const Rotation> joints) const;

    std::shared_ptr<const Geometry> geometry_;
    Light light_{};
    /// One for each paint.
    std::vector<Shades> shades_;
    /// The colour of each painted face while the mesh is unturned.
    std::vector<Color> lit_;
    /// The corners of a stamp's shadow.
    std::vector<Vec3> footprint_;
};

/// Bounds the memory of a file that has the same models lit over and over, for each sky or stage.
class MeshBudget {
public:
    /// Up to about 100 MB of meshes.
    static constexpr std::size_t max_triangles = 1'000'000;

    /// Counts more, or throws a ContentError at the value that asks for too many.
    void spend(std::size_t triangles, const Toml& asker);

private:
    std::size_t spent_ = 0;
};

} // namespace halfspace
