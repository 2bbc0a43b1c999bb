// Everything that a player can choose, as one plain value, Settings. It includes the Bindings,
// which say what each key and pad button does, under names that never change. SettingsStore reads
// and saves it.
#pragma once

#include "game/game.hpp"

#include <array>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace halfspace {

/// What can be bound. The first six are the games' own, in the order of Button.
enum class Control : std::uint8_t {
    up,
    down,
    left,
    right,
    fire,
    action,
    rewind,
    camera,
    pause,
    back,
    screenshot,
    overlay,
    fullscreen,
    // The rest of the games' own, in the order of Button again.
    special,
    swap,
    turn_left,
    turn_right,
    up_2,
    down_2,
    left_2,
    right_2,
    fire_2,
    action_2
};

/// What the settings file calls each Control.
inline constexpr std::array<std::string_view, 23> control_names{
    "up",         "down", "left",       "right",   "fire",       "action",  "rewind",  "camera",
    "pause",      "back", "screenshot", "overlay", "fullscreen", "special", "swap",    "turn_left",
    "turn_right", "up_2", "down_2",     "left_2",  "right_2",    "fire_2",  "action_2"};

/// How many of them a pad has. A second player has a pad of their own, with the same bindings.
inline constexpr std::size_t pad_control_count = static_cast<std::size_t>(Control::up_2);

/// The Control that works a Button.
[[nodiscard]] constexpr Control control_of(Button button) {
    const int number = static_cast<int>(button);
    return static_cast<Control>(number < button_count
                                    ? number
                                    : number - button_count + static_cast<int>(Control::special));
}

/// A pad's code for its triggers. Its buttons are numbered as SDL_GameControllerButton.
inline constexpr int pad_left_trigger = 30;
inline constexpr int pad_right_trigger = 31;

/// The name of each key by its code, which is its USB usage number and its SDL_Scancode. A code
/// is a position, named after a US keyboard; those with no other name are "key N".
[[nodiscard]] const std::vector<std::string>& key_names();

/// The name of each pad button by its code; those with no other name are "button N".
[[nodiscard]] const std::vector<std::string>& pad_names();

/// The codes that work each Control on one kind of device.
struct Bindings {
    /// A control takes no more codes than this.
    static constexpr std::size_t most = 8;

    std::array<std::vector<int>, control_names.size()> codes{};

    bool operator==(const Bindings&) const = default;

    /// A control's codes. The first is the one to name on the screen.
    [[nodiscard]] std::vector<int>& operator[](Control control) {
        return codes.at(static_cast<std::size_t>(control));
    }
    [[nodiscard]] const std::vector<int>& operator[](Control control) const {
        return codes.at(static_cast<std::size_t>(control));
    }

    /// Whether a code works a control, or any of them.
    [[nodiscard]] bool has(Control control, int code) const;
    [[nodiscard]] bool has(int code) const;

    /// Puts `code` in the place of a control's first, and takes it from the other controls. One
    /// that is left with nothing gets the code that was replaced, so it stays within reach.
    void rebind(Control control, int code);
};

/// Arrows or WASD, Space and X, and so on.
[[nodiscard]] Bindings default_keys();

/// The d-pad, A and B, and so on. The extra buttons share with spares of fire, action and rewind.
[[nodiscard]] Bindings default_pad();

/// How the picture fills a window: with whole square pixels, or as far as it can.
enum class Scaling : std::uint8_t { integer, fit };

/// What is shown about the renderer.
enum class Overlay : std::uint8_t { off, times, wireframe, overdraw };

/// The values that a number may take, with both ends.
struct Range {
    int least = 0;
    int most = 100;
};

/// The ranges of the numbers in Settings.
inline constexpr Range percent_range{0, 100};
inline constexpr Range dead_zone_range{0, 90};
inline constexpr Range resolution_range{120, 2160};
inline constexpr Range speed_range{25, 100};

/// The player's choices. Numbers are in percent, unless they say otherwise.
struct Settings {
    /// Of the games that have none in `difficulties`.
    Difficulty difficulty = Difficulty::normal;
    /// Below 100, a run is assisted.
    int speed = 100;
    bool ghost = true;
    bool hints = true;
    /// The last that were entered.
    std::string initials = "AAA";

    /// Of a stick's travel. Worn sticks rest as far out as a fifth.
    int dead_zone = 25;
    bool invert_y = false;
    bool auto_fire = false;
    int rumble = 100;

    int master_volume = 80;
    int music_volume = 70;
    int effects_volume = 100;

    /// The picture's height in pixels, as nearly as the scaling allows.
    int resolution = 360;
    Scaling scaling = Scaling::integer;
    bool fullscreen = false;
    bool vsync = true;
    /// Whether a display that is faster than 60 Hz is given frames between ticks.
    bool smooth = true;
    bool crt = false;
    bool reduce_flashing = false;
    bool reduce_shake = false;
    Overlay overlay = Overlay::off;

    Bindings keys = default_keys();
    Bindings pad = default_pad();

    /// By the name of a game: its choices, as to_text writes them.
    std::map<std::string, std::string> choices{};

    /// The game that the title opens on, by name.
    std::string last_game{};

    /// By the name of a game: one of difficulty_names, and the names of its chosen twists.
    std::map<std::string, std::string> difficulties{};
    std::map<std::string, std::string> twists{};

    bool operator==(const Settings&) const = default;

    /// The difficulty that the player last chose for a game.
    [[nodiscard]] Difficulty difficulty_of(std::string_view game) const;
};

} // namespace halfspace
