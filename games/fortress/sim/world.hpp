// The whole state of a run of Fortress. The ship flies along a rail in +z, and the rows of the map
// near it are objects in one list. Times are in ticks.
#pragma once

#include "game/chain.hpp"
#include "math/random.hpp"
#include "world/objects.hpp"

namespace halfspace::fortress {

/// What a ship was lost to.
enum class Crash : std::uint8_t { wall, bolt, missile, collision, fuel, count };

/// The player. There is always one; its z is how far the rail has come.
struct Ship {
    int fuel = 0;
    int reload = 0;
    /// While this counts down, nothing can hurt it.
    int shield = 0;
    /// For how long it has been destroyed; 0 while it flies.
    int wrecked = 0;
    /// The z that the rail goes back to after a crash.
    float restart = 0;
    /// For how long it has been flying high.
    int high = 0;
    /// While it is destroyed, why.
    Crash cause = Crash::wall;
};

/// Fired by the player.
struct Shot {};

/// Fired at the player.
struct Bolt {};

/// One box of the wall in a row.
struct Block {
    /// Positions in Maps::walls and in that wall's parts.
    std::uint32_t wall = 0;
    std::uint32_t part = 0;
    int row = 0;
};

/// An enemy's weapon.
struct Gun {
    int reload = 0;
    /// For how long it has been glowing before a shot.
    int charge = 0;
    int shots = 0;
};

/// Something to shoot. A turret's yaw is that of its base, and its pitch that of its gun.
struct Target {
    /// A position in Rules::targets.
    std::uint32_t type = 0;
    int health = 0;
    /// For how long it still shows white after a hit.
    int flash = 0;
    /// The place that it sways about; for a fighter, z is its distance behind the leader.
    Vec3 home{};
    /// Where in the sway it started, in degrees.
    float phase = 0;
    Gun gun{};
    /// Its cell of the map. What was launched has no lane.
    int row = 0;
    int lane = -1;
};

/// What is left of a target on the ground.
struct Wreck {
    std::uint32_t type = 0;
};

/// The armoured body of the boss. Its weak point is a Target that rides on it.
struct Boss {
    /// A position in BossRules::phases.
    std::uint32_t phase = 0;
    /// Since the phase began.
    int clock = 0;
    Gun gun{};
    Handle core{};
    /// For how long it has been falling apart.
    int dying = 0;
};

/// Which part of which map lies along the rail.
struct Course {
    std::uint64_t seed = 0;
    /// The level that is laid out from the row `origin` on. It is the next one during the tally.
    int level = 1;
    int origin = 0;
    /// The rows that have their objects, from `first_row` up to but not including `next_row`.
    int first_row = 0;
    int next_row = 0;
    /// The highest that `next_row` has been.
    int fresh_row = 0;
    /// A bit for each lane of the latest rows, so that a rewind does not mend what was destroyed.
    std::array<std::uint8_t, 512> destroyed{};

    /// The bits of a row.
    [[nodiscard]] std::uint8_t& destroyed_in(int row) {
        return destroyed[static_cast<std::uint32_t>(row) % destroyed.size()];
    }
};

/// What the player has done on this level.
struct Stats {
    int kills = 0;
    /// Parked fighters destroyed in the outer fortress.
    int grounded = 0;
    int deaths = 0;
    Chain chain{};
};

/// The bonuses that end a level: for the boss, kills, fuel and losing no ship.
struct Tally {
    /// Since the boss fell; 0 at other times.
    int ticks = 0;
    std::array<int, 4> bonuses{};
    /// How many of them have been paid.
    int paid = 0;
};

/// Everything that changes.
struct World {
    Status status{};
    Difficulty difficulty = Difficulty::normal;
    Objects<112, Ship, Shot, Bolt, Block, Target, Wreck, Boss> objects{};
    Handle player{};
    Handle boss{};
    Random random{};
    std::uint32_t ticks = 0;
    /// When the stage began, and when the extra life came; 0 until it has.
    std::uint32_t stage_began = 0;
    std::uint32_t extra_life_at = 0;
    Course course{};
    Stats stats{};
    Tally tally{};

    /// The player's own part.
    [[nodiscard]] Ship& ship() { return *objects.get<Ship>(player); }
    [[nodiscard]] const Ship& ship() const { return *objects.get<Ship>(player); }
    /// The player's body.
    [[nodiscard]] Body& ship_body() { return *objects.body(player); }
    [[nodiscard]] const Body& ship_body() const { return *objects.body(player); }

    /// The clock of the wall in a row. Each wall has a lead of its own, which the seed picks.
    [[nodiscard]] std::uint32_t wall_clock(int row) const {
        Random lead{course.seed ^ static_cast<std::uint64_t>(row)};
        return ticks + static_cast<std::uint32_t>(lead.below(3600));
    }
};

} // namespace halfspace::fortress
