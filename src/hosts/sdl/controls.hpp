// The player's hands. Controls takes SDL's events with poll(), once a frame, and take() then gives
// the arcade its Devices for each tick. Keys go by position, so WASD is a cross on any layout.
#pragma once

#include "arcade/input/input.hpp"
#include "arcade/video/fit.hpp"

#include <string>
#include <utility>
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
    /// The paths of the files and folders that were dropped on the window.
    std::vector<std::string> dropped{};
};

/// Every pad and stick that is plugged in, at any time. One is the first player's and the rest are
/// the second's. A pad keeps its player while others come and go, and gets it back when it returns.
class Pads {
public:
    /// Takes an event, if it is a pad's. True if a player's pad was unplugged.
    [[nodiscard]] bool handle(const SDL_Event& event, Devices& devices);

    /// Fills in the pads' part of `devices`.
    void read(Devices& devices);

    /// Shakes them for a moment, from 0 to 1.
    void rumble(float strength) const;

private:
    struct Pad {
        /// SDL's number for it, which is new each time that it is plugged in.
        std::int32_t id = 0;
        /// Its model and serial number, which are not.
        std::string identity{};
        /// 0 or 1. A device that SDL does not know may be a mouse or pedals, so it has no player
        /// until it is used.
        std::optional<std::size_t> player{};
        /// For the same reason, an axis of such a device counts once it has been seen at rest.
        std::array<bool, 2> axis_counts{};
    };

    void add(int device_index);
    void give_player(Pad& pad);

    /// SDL closes them when it quits.
    std::vector<Pad> pads_;
    /// The identity of the pad that each player had last.
    std::array<std::string, 2> last_identity_;
    /// Whose pad was used last.
    std::size_t active_player_ = 0;
};

/// The fingers on a touch screen.
class Fingers {
public:
    /// Takes a finger's event. If that finger has just come down, returns where, in points.
    [[nodiscard]] std::optional<Vec2> handle(const SDL_Event& event, const Fit& fit,
                                             Vec2 pixels_a_point);

    /// Adds the fingers' part to one tick's `devices`.
    void read(Devices& devices, const Fit& fit);

    /// Lets go of them all.
    void clear() { fingers_.clear(); }

private:
    struct Finger {
        /// SDL's numbers for its screen and for it.
        std::pair<std::int64_t, std::int64_t> id;
        TouchPoint point;
        bool lifted = false;
    };

    std::vector<Finger> fingers_;
    /// In the window's pixels.
    float fingertip_ = 0;
};

/// Keyboard, mouse, pads and touch screen.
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
    void rumble(float strength) const;

    /// Keypad Enter is Enter, unless these bindings give it a use of its own.
    void apply(const Bindings& keys);

    /// What the layout prints on a key, if that is a letter, a digit or a sign of ASCII; else 0.
    [[nodiscard]] static char key_label(int code);

private:
    void on_key(const SDL_Event& event, Events& events);
    void on_motion(const SDL_Event& event, Events& events);
    void on_click(const SDL_Event& event);
    void queue(const Mouse& event);
    void on_window(const SDL_Event& event, Events& events);

    Devices devices_;
    /// The left button and the right.
    std::array<bool, 2> mouse_held_{};
    std::array<bool, 2> mouse_pressed_{};
    /// Where the mouse is, in points, while it is in the window.
    std::optional<Vec2> mouse_at_;
    bool mouse_moved_ = false;
    /// Clicks and notches that have not been taken yet, each with its place in points.
    std::vector<Mouse> mouse_events_;
    Fit fit_{standard_size};
    Vec2 pixels_a_point_{1, 1};
    /// Letters that have not been taken yet: a tick has room for one.
    std::string typed_;
    bool keypad_enter_is_bound_ = false;
    Pads pads_;
    Fingers fingers_;
};

} // namespace halfspace
