// Moving pictures as files.
#pragma once

#include "arcade/video/image.hpp"

#include <functional>
#include <string>

namespace halfspace {

/// The ticks from one frame of an animation to the next.
inline constexpr int ticks_an_animation_frame = 3;

/// Hands over each frame in turn: at least one, all of a size, and the same ones on every call.
using Film = std::function<void(const std::function<void(const Image&)>& take)>;

/// Writes an animated PNG that goes round for ever, or throws with the cause. It has 256 colours,
/// so it is exact if the film has no more. The film is run twice, and never held in memory.
void write_animation(const Film& film, const std::string& path);

} // namespace halfspace
