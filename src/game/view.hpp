// What every game does with a View.
#pragma once

#include "draw/camera.hpp"
#include "game/game.hpp"

namespace halfspace {

/// The camera for a view, from one for each of GameInfo::cameras. It is moved by `shake` unless
/// the player would rather not.
[[nodiscard]] Camera view_camera(const View& view, std::span<const Camera> cameras, Vec3 shake);

} // namespace halfspace
