// The standard scenes, which need no files. docs/develop/benchmark.md defines them.
#pragma once

#include "scenes/scene.hpp"

namespace halfspace::bench {

/// A named way to make a scene, at any size and with `multiplier` times the usual triangles.
struct Recipe {
    std::string_view name;
    Scene (*make)(Size size, int multiplier);
};

/// One frame of one draw each: tiny, small, medium, fill, filltex, particles, mesh and pipe.
[[nodiscard]] std::span<const Recipe> still_scenes();

/// Those of moving.hpp, from layer to upscale. They take no notice of `multiplier`.
[[nodiscard]] std::span<const Recipe> moving_scenes();

/// The standard scene called `name`. Throws std::invalid_argument, listing the names, if none is.
[[nodiscard]] Scene standard_scene(std::string_view name, Size size = {}, int multiplier = 1);

/// Triangles over shared positions, anticlockwise from outside.
struct Model {
    std::vector<std::array<double, 3>> positions;
    std::vector<std::uint32_t> indices;
};

/// The `mesh` scene with any model in it. Throws std::invalid_argument if the model has no extent.
[[nodiscard]] Scene model_scene(const Model& model, Size size);

} // namespace halfspace::bench
