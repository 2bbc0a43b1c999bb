// Every scene that the benchmark draws: the standard ones, and frames of the games.
#pragma once

#include "scenes/scene.hpp"

#include <functional>

namespace halfspace::bench {

/// A scene that is not made until it is needed.
struct Subject {
    std::string name;
    std::function<Scene(Size size, int multiplier)> make;
    /// Whether it is also measured with ten times the triangles.
    bool multiplies = false;
};

/// The eight standard scenes, then two frames of each game, such as "fortress-600". Unless
/// `mesh_file` is empty, that OBJ file replaces "mesh", as "mesh-obj". Throws if it cannot be read.
[[nodiscard]] std::vector<Subject> all_subjects(const std::string& mesh_file = "");

} // namespace halfspace::bench
