// What the viewer looks at: an OBJ file, or the models of a TOML file.
#pragma once

#include "content/model/model.hpp"
#include "content/model/obj.hpp"

#include <variant>

namespace halfspace {

/// One model to look at.
struct Subject {
    std::string name;
    std::variant<ObjMesh, Model> geometry;

    /// How many triangles it has.
    [[nodiscard]] std::size_t triangles() const;
};

/// The models that a command line names; at least one. `name` is the path of an OBJ file, the
/// path of a TOML file or the name of a game; the last two may be followed by ":MODEL".
/// Throws a ContentError with the cause if there are none.
[[nodiscard]] std::vector<Subject> load_subjects(const std::string& name, Assets assets);

} // namespace halfspace
