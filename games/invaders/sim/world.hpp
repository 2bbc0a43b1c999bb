// The whole state of a run of Invaders, and the two things that change it: the start of a run, and
// a tick. The cannons, the creatures and all that they fire are in one object list.
#pragma once

#include "game/tick.hpp"
#include "invaders/sim/rules.hpp"

namespace halfspace::invaders {

// The field. x runs to the right and z towards the cannons, which are at z = 0.
inline constexpr float edge = 120;       ///< from the middle to either side
inline constexpr float hover = 6;        ///< the height at which everything meets
inline constexpr float landing = -9;     ///< a creature that marches past this z has won
inline constexpr float twin_offset = 11; ///< from a cannon to one that it has won back
inline constexpr int score_attack_ticks = 180 * ticks_per_second;

/// The first three are the colours.
enum class Rank : std::uint8_t { drone, soldier, captain, stranger, count };
enum class Power : std::uint8_t { rapid, spread, repair, beam, bomb, none, count };
enum class Missile : std::uint8_t { bomb, dart, bouncer, cluster, lance, net, count };

// The kinds of object. Each also has a Body: its place, speed, size, team, owner and lifetime.
struct Cannon {
    bool second = false; ///< whether it is the second player's
    int since_shot = 1000;
    Power power{};
    int power_left = 0;
    Dash dash{};
    Rank color{};   ///< of its last kill
    int streak = 0; ///< kills that have gone into sets, with none out of place
};
struct Creature {
    Vec3 home{};  ///< its place in the formation
    int turn = 0; ///< the creature whose turn is lowest steps next
    Rank rank{};
    int diving = 0; ///< ticks since it was told to dive, or 0
    Animation animation{};
    Enemy enemy{}; ///< its health, its way along a path and, for a stranger, its kind
    std::uint8_t squad = 0, member = 0;
    bool loose = false, mended = false, has_captive = false;
    int shielded = 0; ///< a warden keeps this above 0

    [[nodiscard]] bool is_stranger() const { return rank == Rank::stranger; }
};
struct Shot {
    Power power = Power::none;
    bool aimed = true; ///< only such a shot can miss, or count towards a set
    bool has_hit = false;
};
struct Bomb {
    Missile kind{};
    bool grazed = false;
};
struct Saucer {};
struct Gift {
    Power power{};
};
struct Boss {};

/// A player, who outlives each cannon.
struct Seat {
    Handle cannon{};
    int wait = 0, points = 0;
    Missile hit_by{};
    bool rammed = false, twin = false; ///< a twin is a cannon that was won back
};

/// The steps of the formation.
struct March {
    int round = -1; ///< in a round, each creature steps once
    bool leftwards = false, dropping = false, at_edge = false, landed = false;
    int beats = 0, beat_wait = 0, bomb_wait = 0;
    int haste = 0; ///< a drummer keeps this above 0
    Handle aimed_bomb{};

    [[nodiscard]] float way() const { return leftwards ? -1 : 1; }
};

/// All else that starts afresh with each wave.
struct Battle {
    int clock = 0, cleared = 0; ///< ticks since the wave began, and since it was beaten
    int shots = 0, hits = 0, grazes = 0;
    std::uint8_t squads = 0, routed = 0; ///< how many have come, and how many have broken ranks
    bool mirrored = false;
    std::uint8_t color_shift = 0;
    Creature fallen{.loose = true}; ///< the last, which a medic may raise unless it was loose
    VoxelBossState boss{};

    /// The percentage of shots that hit.
    [[nodiscard]] int accuracy() const {
        return round_to_int(100 * clamp(to_float(hits) / to_float(std::max(shots, 1)), 0, 1));
    }
};

/// Plain data, so the engine can hash, save and rewind it.
struct World {
    Status status{};
    Difficulty difficulty{};
    bool two_players = false, score_attack = false;
    std::uint64_t seed = 0;
    Random random{};
    int ticks = 0;
    std::array<Seat, 2> seats{};
    Chain chain{};
    int fever = 0; ///< ticks left
    March march{};
    Battle battle{};
    Objects<144, Cannon, Creature, Shot, Bomb, Saucer, Gift, VoxelWall, Boss> objects{};
};

/// The wave that is being played. With no ending, the last goes on for ever.
[[nodiscard]] inline const Wave& wave_of(const World& world, const Rules& rules) {
    const auto played = static_cast<std::size_t>(world.status.level - 1), all = rules.waves.size();
    if (world.score_attack && !rules.score_attack.empty()) {
        return rules.waves[rules.score_attack[played % rules.score_attack.size()] % all];
    }
    const std::size_t index = rules.ending > 0 ? played % all : std::min(played, all - 1);
    return shuffled_in_groups(rules.waves, index, world.seed + played / all);
}

/// Whether the last wave of a round has just been beaten.
[[nodiscard]] inline bool at_ending(const World& world, const Rules& rules) {
    const int level = world.status.level + (world.battle.cleared > 0 && !world.score_attack);
    return rules.rounds_before(level) > rules.rounds_before(world.status.level);
}

/// What points are multiplied by.
[[nodiscard]] inline int multiplier(const World& world, const Rules& rules) {
    return world.chain.multiplier(rules.chain) * (world.fever > 0 ? 2 : 1);
}

/// Whether a creature is using a trick that is on and off by turns, as `&Stranger::reflects` is.
inline bool uses(int Stranger::* trick, const Rules& rules, const Creature& one, int age) {
    const int ticks = one.is_stranger() ? rules.strangers[one.enemy.kind].*trick : 0;
    return ticks > 0 && (age + 23 * one.member) / ticks % 2 == 0;
}

/// Sets up a world that the kit has seeded.
void begin_run(World& world, const Rules& rules, const Setup& setup);

/// One tick.
void run_tick(const KitTick<World, Rules>& tick);

} // namespace halfspace::invaders
