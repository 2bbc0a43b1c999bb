// The `arena` scene: a real lightmapped level of OpenArena, read from the game's own files where
// they are installed, and seen from each place where a player starts.
#pragma once

#include "scenes/scene.hpp"

namespace halfspace::bench {

/// Why there can be no scene from the .pk3 files in `folder`, and what to install. Empty if there
/// can.
[[nodiscard]] std::string why_no_arena(const std::string& folder);

/// Throws std::runtime_error, naming the file, if one is missing or damaged.
[[nodiscard]] Scene arena_scene(const std::string& folder, Size size);

} // namespace halfspace::bench
