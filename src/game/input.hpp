// What the player is doing in one tick. Keys, pads, replays and pilots all come down to an Input:
// the buttons that are held and the position of one stick. It is all that a game's logic hears of
// them.
#pragma once

#include "math/vec.hpp"

#include <array>
#include <cstdint>
#include <string_view>

namespace halfspace {

/// The controls. Every device has the first six, and every game can be played with those alone.
enum class Button : std::uint8_t {
    up,
    down,
    left,
    right,
    fire,
    action,
    // For a player who wants fuller control.
    special,
    swap,
    turn_left,
    turn_right,
    // The second player's six.
    up_2,
    down_2,
    left_2,
    right_2,
    fire_2,
    action_2,
};

/// How many buttons every device has.
inline constexpr int button_count = 6;

/// How many there are in all.
inline constexpr int all_button_count = 16;
/// What scripts and hints call each.
inline constexpr std::array<std::string_view, all_button_count> button_words{
    "up",        "down",       "left", "right",  "fire",   "action",  "special", "swap",
    "turn_left", "turn_right", "up_2", "down_2", "left_2", "right_2", "fire_2",  "action_2"};

/// The value of Input::x or y for a push from -1 to 1. A harder push counts as a full one.
[[nodiscard]] constexpr std::int8_t stick_at(float push) {
    return static_cast<std::int8_t>(round_to_int(clamp(push, -1, 1) * 127));
}

/// The buttons held and the stick's position.
struct Input {
    /// Bit n is set while Button n is held.
    std::uint16_t buttons = 0;
    /// From -127 (left) to 127 (right), with the dead zone taken out.
    std::int8_t x = 0;
    /// From -127 (down) to 127 (up, away from the player).
    std::int8_t y = 0;

    bool operator==(const Input&) const = default;

    /// Whether a button is down.
    [[nodiscard]] constexpr bool held(Button button) const { return (buttons & bit(button)) != 0; }

    /// Presses a button, or lets it go.
    constexpr Input& set(Button button, bool down = true) {
        buttons = static_cast<std::uint16_t>(down ? buttons | bit(button) : buttons & ~bit(button));
        return *this;
    }

    /// The d-pad and the stick together, from -1 to 1 each way: x is right and y is up.
    [[nodiscard]] constexpr Vec2 direction() const {
        return {axis(x, Button::left, Button::right), axis(y, Button::down, Button::up)};
    }

    /// With up and down changed over.
    [[nodiscard]] constexpr Input inverted() const {
        Input other{buttons, x, static_cast<std::int8_t>(-y)};
        return other.set(Button::up, held(Button::down)).set(Button::down, held(Button::up));
    }

    /// The second player's buttons, in the places of the first's.
    [[nodiscard]] constexpr Input second() const {
        return {static_cast<std::uint16_t>(buttons >> static_cast<unsigned>(Button::up_2))};
    }

    /// Makes the first six buttons of `other` the second player's.
    constexpr Input& set_second(const Input& other) {
        const unsigned six = bit(Button::special) - 1;
        buttons = static_cast<std::uint16_t>((buttons & (bit(Button::up_2) - 1)) |
                                             (other.buttons & six) * bit(Button::up_2));
        return *this;
    }

private:
    static constexpr unsigned bit(Button button) { return 1U << static_cast<unsigned>(button); }

    [[nodiscard]] constexpr float axis(std::int8_t stick, Button less, Button more) const {
        return clamp(to_float(stick) / 127 + to_float(held(more)) - to_float(held(less)), -1, 1);
    }
};

} // namespace halfspace
