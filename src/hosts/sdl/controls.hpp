// Keyboard, pads and mouse, from SDL's events.
#pragma once

#include "arcade/input/panel.hpp"
#include "arcade/video/fit.hpp"

#include <string>
#include <vector>

union SDL_Event;

namespace halfspace {

/// What happened since the last look, apart from the state of keys and pads.
struct Events {
    /// The window was closed, or the program was asked to end.
    bool quit = false;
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

/// Turns SDL's events into Devices. Keys go by position, so WASD is a cross on any layout; every
/// pad that SDL knows works, and may be plugged in at any time. The pad that has been plugged in
/// longest is the first, and the others together are the second.
class Controls {
public:
    /// Takes every event that is waiting.
    [[nodiscard]] Events poll();

    /// The keys and pads for one tick. Each press is reported once.
    [[nodiscard]] Devices take();

    /// Tells it where the picture is in the window, so that the mouse is given in its pixels.
    void aim(const Fit& fit, Vec2 pixels_a_point) {
        fit_ = fit;
        pixels_a_point_ = pixels_a_point;
    }

    /// Has the screen name a pad's buttons, until a key is pressed.
    void expect_pad() { devices_.in_use = Device::pad; }

    /// Shakes the pads for a moment, from 0 to 1, unless the player is at the keyboard.
    void rumble(float strength);

    /// What the layout prints on a key, if that is a letter, a digit or a sign of ASCII; else 0.
    [[nodiscard]] static char key_label(int code);

private:
    void on_key(const SDL_Event& event, Events& events);
    void on_motion(const SDL_Event& event, Events& events);
    void on_click(const SDL_Event& event);
    void queue(const Mouse& deed);
    void on_pad(const SDL_Event& event, Events& events);
    void on_window(const SDL_Event& event, Events& events);
    void read_pads();

    Devices devices_;
    /// The left button and the right.
    std::array<bool, 2> mouse_held_{};
    std::array<bool, 2> mouse_pressed_{};
    /// Where the mouse is, in points, while it is in the window.
    std::optional<Vec2> mouse_at_;
    bool mouse_moved_ = false;
    /// Clicks and notches that have not been taken yet, each with its place in points.
    std::vector<Mouse> mouse_deeds_;
    Fit fit_{standard_size};
    Vec2 pixels_a_point_{1, 1};
    /// Letters that have not been taken yet: a tick has room for one.
    std::string typed_;
    /// SDL's instance numbers of the open pads, which it closes when it quits.
    std::vector<std::int32_t> pads_;
};

} // namespace halfspace
