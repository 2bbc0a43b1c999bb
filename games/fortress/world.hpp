// The whole state of a run of fortress.
#pragma once

#include "game/game.hpp"
#include "math/random.hpp"
#include "world/objects.hpp"

namespace halfspace::fortress {

/// The player. There is always one; its z is how far the rail has come. Times are in ticks.
struct Ship {
    int fuel = 0;
    int reload = 0;
    /// While this counts down, nothing can hurt it.
    int shield = 0;
    /// While this counts down, it is destroyed. It stays above 0 once the game is over.
    int wrecked = 0;
};

/// Fired by the player.
struct Shot {};

/// Fired at the player.
struct Bolt {};

/// A solid box of a wall.
struct Block {};

/// Something to shoot.
struct Target {
    /// A position in Rules::targets.
    std::uint32_t type = 0;
    int health = 0;
    /// Ticks for which it still shows white after a hit.
    int flash = 0;
    /// The x that it sways about, and where in the sway it started, in degrees.
    float home = 0;
    float phase = 0;
};

/// The gun on top of a Target, which is its parent.
struct Gun {
    int reload = 0;
    /// Ticks for which it has been glowing before a shot.
    int charge = 0;
};

/// What is left of a target on the ground.
struct Wreck {};

/// Everything that changes.
struct World {
    Status status{};
    Objects<160, Ship, Shot, Bolt, Block, Target, Gun, Wreck> objects{};
    Handle player{};
    Random random{};
    std::uint32_t ticks = 0;
    /// Complete trips through the stage.
    int laps = 0;
    /// The first row of the map whose objects have not been made.
    int next_row = 0;

    /// The player's own part.
    [[nodiscard]] Ship& ship() { return *objects.get<Ship>(player); }
    [[nodiscard]] const Ship& ship() const { return *objects.get<Ship>(player); }
    /// The player's body.
    [[nodiscard]] Body& ship_body() { return *objects.body(player); }
    [[nodiscard]] const Body& ship_body() const { return *objects.body(player); }
};

} // namespace halfspace::fortress
