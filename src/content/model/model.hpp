// Flat-shaded models: painted or textured triangles, in groups that can turn. load_models builds
// them from a TOML file of parts, and a Mesh (draw/mesh.hpp) lights and draws one. Space is
// right-handed with y up, and a model's nose points along +z.
#pragma once

#include "content/image/palette.hpp"
#include "content/model/bounds.hpp"
#include "content/model/material.hpp"
#include "content/model/solids.hpp"

namespace halfspace {

/// One painted triangle, in the model's space.
struct Face {
    Corners corners{};
    /// Of length 1, pointing out of the front.
    Vec3 normal{};
    Paint paint{};
    /// It counts if the paint has a material.
    Coat coat{};
};

/// Faces that move as one: a turret's gun, a runner's leg.
struct Group {
    std::string name;
    /// The point that it turns about, in the model's space.
    Vec3 pivot{};
    /// The index of the group that carries it, which is always lower than its own; 0 for the body.
    std::size_t parent = 0;
    std::vector<Face> faces{};
};

/// Whether a model turns its front to the eye, whatever its pose.
enum class Billboard : std::uint8_t {
    none,
    upright, ///< about the vertical alone, as a tree would
    facing,  ///< squarely, as a spark would
};

/// Painted triangles in groups. Start from an empty one and add() solids, or see load_models.
struct Model {
    /// The first is the body.
    std::vector<Group> groups{Group{"body"}};
    /// What holds every face while no group is turned.
    Bounds bounds{};
    /// The distance from the origin to the farthest corner.
    float radius = 0;
    /// What its faces' paints refer to.
    std::vector<FaceMaterial> materials{};
    Billboard billboard = Billboard::none;

    /// Adds the triangles of `solid` that have an area to a group. If the paint has a material,
    /// `coats` has one for each triangle.
    void add(const Solid& solid, Paint paint, std::size_t group = 0,
             std::span<const Coat> coats = {});

    /// The number of faces in all groups.
    [[nodiscard]] std::size_t face_count() const;

    /// The index of the group called `name`, or groups.size() if there is none.
    [[nodiscard]] std::size_t find_group(std::string_view name) const;
};

/// The models of one file.
struct ModelSet {
    std::string file;
    /// In the order of the file; names[i] belongs to models[i].
    std::vector<std::string> names{};
    std::vector<Model> models{};

    /// The number of faces in all of them.
    [[nodiscard]] std::size_t face_count() const;

    /// The index of the model called `name`. Throws a ContentError if there is none.
    [[nodiscard]] std::size_t index(std::string_view name) const;
    /// The same, or nothing if there is none.
    [[nodiscard]] std::optional<std::size_t> find(std::string_view name) const;

    /// The model called `name`. Throws a ContentError if there is none.
    [[nodiscard]] const Model& operator[](std::string_view name) const {
        return models[index(name)];
    }
};

/// Builds every model in a TOML file of parts, as docs/make/content.md describes.
[[nodiscard]] ModelSet load_models(const Assets& assets, std::string_view path,
                                   const Palette& palette);

} // namespace halfspace
