// Games that cost nothing to make a second time.
#pragma once

#include "game/game.hpp"

namespace halfspace::fuzz {

/// As all_games(), but a game with the built-in rules is kept when it is done with, and is used
/// again. Reading content would otherwise take most of a fuzzer's time.
[[nodiscard]] std::span<const GameInfo> spare_games();

} // namespace halfspace::fuzz
