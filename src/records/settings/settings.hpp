// Everything that a player can choose, as a plain value. SettingsStore keeps it in storage.
#pragma once

#include "game/game.hpp"
#include "records/settings/bindings.hpp"

#include <map>

namespace halfspace {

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
    bool crt = false;
    bool reduce_flashing = false;
    bool reduce_shake = false;
    Overlay overlay = Overlay::off;

    Bindings keys = default_keys();
    Bindings pad = default_pad();

    /// By the name of a game: its choices, as records/choices.hpp writes them.
    std::map<std::string, std::string> choices{};

    bool operator==(const Settings&) const = default;
};

} // namespace halfspace
