// Advice on the screen that names the buttons of whatever the player is holding.
#pragma once

#include "draw/label.hpp"
#include "game/game.hpp"

namespace halfspace {

/// `text` with {up}, {down}, {left}, {right}, {fire} and {action} replaced by the buttons' names.
[[nodiscard]] Label with_button_names(std::string_view text, const ButtonNames& buttons);

} // namespace halfspace
