// The whole state of a run of Invaders, and the two things that change it: the start of a run, and
// a tick. The cannons, the creatures and all that they fire are in one object list.
#pragma once

#include "game/tick.hpp"
#include "invaders/sim/rules.hpp"

namespace halfspace::invaders {

// The field. x runs to the right and z towards the cannons, which are at z = 0.
inline constexpr float edge = 120;   ///< from the middle to either side
inline constexpr float hover = 6;    ///< the height at which everything meets
inline constexpr float landing = -9; ///< a creature that marches past this z has won

enum class Rank : std::uint8_t { drone, soldier, captain, count };
enum class Power : std::uint8_t { rapid, spread, repair, count };

// The kinds of object. Each also has a Body: its place, speed, size, team, owner and lifetime.
struct Cannon {
    bool second = false; ///< whether it is the second player's
    int since_shot = 1000;
    Power power{};
    int power_left = 0;
};
struct Creature {
    Vec3 home{};  ///< its place in the formation
    int turn = 0; ///< the creature whose turn is lowest steps next
    Rank rank{};
    bool armoured = false;
    int diving = 0; ///< ticks since it was told to dive, or 0
    Animation animation{};
};
struct Shot {};
struct Bomb {};
struct Saucer {};
struct Gift {
    Power power{};
};

/// A player, who outlives each cannon.
struct Seat {
    Handle cannon{};
    int wait = 0, points = 0;
};

/// The formation, and all else that starts afresh with each wave.
struct March {
    int round = -1; ///< in a round, each creature steps once
    bool leftwards = false, dropping = false, at_edge = false, landed = false;
    int clock = 0, cleared = 0; ///< ticks since the wave began, and since it was beaten
    int beats = 0, beat_wait = 0, bomb_wait = 0;
    int shots = 0, hits = 0;
    Handle aimed_bomb{};

    [[nodiscard]] float way() const { return leftwards ? -1 : 1; }
    /// The percentage of shots that hit.
    [[nodiscard]] int accuracy() const {
        return round_to_int(100 * clamp(to_float(hits) / to_float(std::max(shots, 1)), 0, 1));
    }
};

/// Plain data, so the engine can hash, save and rewind it.
struct World {
    Status status{};
    Difficulty difficulty{};
    bool two_players = false;
    Random random{};
    int ticks = 0;
    std::array<Seat, 2> seats{};
    March march{};
    Objects<96, Cannon, Creature, Shot, Bomb, Saucer, Gift, VoxelWall> objects{};
};

/// Sets up a world that the kit has seeded.
void begin_run(World& world, const Rules& rules, const Setup& setup);

/// One tick.
void run_tick(const KitTick<World, Rules>& tick);

} // namespace halfspace::invaders
