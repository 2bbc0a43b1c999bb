// Every scene that the benchmark draws: the standard ones, a real level, and frames of the games.
#pragma once

#include "harness/options.hpp"
#include "scenes/scene.hpp"

#include <functional>

namespace halfspace::bench {

/// A scene that is not made until it is needed.
struct Subject {
    std::string name;
    std::function<Scene(Size size, int multiplier)> make;
    /// Whether it is also measured with ten times the triangles.
    bool multiplies = false;
    /// Why it cannot be made on this machine, or empty.
    std::string missing{};
};

/// The standard scenes, "arena", then two frames of each game, such as "fortress-600". If the
/// options name an OBJ file, it replaces "mesh", as "mesh-obj". Throws if it cannot be read.
[[nodiscard]] std::vector<Subject> all_subjects(const Options& options = {});

} // namespace halfspace::bench
