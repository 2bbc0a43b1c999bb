// Keyboard, pads and mouse, from SDL's events.
#pragma once

#include "arcade/app.hpp"

#include <bitset>
#include <string>
#include <vector>

union SDL_Event;

namespace halfspace {

/// What happened since the last look, apart from the game's own buttons.
struct Events {
    /// The window was closed, or the program was asked to end.
    bool quit = false;
    /// P, Pause or a pad's Start.
    bool pause = false;
    /// Escape or a pad's Back.
    bool back = false;
    /// C or a pad's Y.
    bool camera = false;
    /// F11 or Alt+Enter. The window has seen to it already.
    bool fullscreen = false;
    /// The player can no longer play: the window lost the focus, or a pad was unplugged.
    bool interrupted = false;
    /// The window must be drawn again even if nothing in the picture has changed.
    bool exposed = false;
    /// The letters and digits that were pressed, by their labels, in lower case.
    std::string keys;
    /// How far the mouse moved with its left button down, in window points; y is down.
    Vec2 drag{};
    /// Notches of the mouse wheel, away from the player.
    int wheel = 0;
};

/// Turns SDL's events into Input. Keys go by position, so WASD is a cross on any layout; every
/// pad that SDL knows works, and may be plugged in at any time.
class Controls {
public:
    /// Takes every event that is waiting.
    [[nodiscard]] Events poll();

    /// The input for one tick. A button that was pressed since the last call counts as held, even
    /// if it is up again.
    [[nodiscard]] Input take_input();

    /// What the buttons are called on the device that was used last.
    [[nodiscard]] DeviceNames names() const;

private:
    void on_key(const SDL_Event& event, Events& events);
    void on_pad(const SDL_Event& event, Events& events);
    void on_window(const SDL_Event& event, Events& events);

    std::bitset<512> keys_held_;
    Input tapped_;
    /// SDL's instance numbers of the open pads, which it closes when it quits.
    std::vector<std::int32_t> pads_;
    bool using_pad_ = false;
};

} // namespace halfspace
