// What every game does with a View.
#pragma once

#include "game/game.hpp"

namespace halfspace {

/// How much one of GameInfo::cameras counts in a view, from 0 to 1. A change eases in and out.
[[nodiscard]] float camera_share(const View& view, std::size_t camera);

/// The camera for a view, from one for each of GameInfo::cameras. It is moved by `shake` unless
/// the player would rather not.
[[nodiscard]] Camera view_camera(const View& view, std::span<const Camera> cameras, Vec3 shake);

/// On for the first half of every `period` ticks; always on for a player who wants no flashing.
[[nodiscard]] bool blink(const View& view, std::uint32_t ticks, std::uint32_t period = 30);

} // namespace halfspace
