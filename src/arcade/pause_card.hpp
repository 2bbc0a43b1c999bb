// What a paused game shows.
#pragma once

#include "content/palette.hpp"
#include "game/game.hpp"

namespace halfspace {

/// What the device in the player's hands calls its buttons.
struct DeviceNames {
    ButtonNames buttons{};
    std::string_view pause = "P";
    std::string_view back = "ESC";
};

/// Dims the game and says how to go on. It keeps to the top, so that the player can see what
/// awaits them.
class PauseCard {
public:
    explicit PauseCard(const Palette& palette);

    /// Adds it over what the list holds.
    void draw(DrawList& list, const DeviceNames& names) const;

private:
    Color ink_;
    Color accent_;
};

} // namespace halfspace
