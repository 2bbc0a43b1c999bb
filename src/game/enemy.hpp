// Kinds of enemy as data, so that a mod can make a new one with no C++. An EnemyKind is a Path to
// move along, a Weapon, health and drops; docs/make/enemies.md lists the keys. A game keeps an
// Enemy in each such object, and decides what its shots and drops are:
//
//     void behave(Enemy& enemy, Body& body) {
//         const EnemyKind& kind = rules.enemies[enemy.kind];
//         if (act(enemy, body, kind, around) == Deed::fires) {
//             for (const Round& round : fire(*kind.weapon, enemy.trigger, body.position, around,
//                                            world.random)) { ... }
//         }
//     }
//
// Paths and weapons also serve alone, as for a formation or a boss (game/boss.hpp).
#pragma once

#include "game/rules.hpp"
#include "math/random.hpp"

namespace halfspace {

/// Ticks for which a hit shows.
inline constexpr int hit_flash = 5;

/// The names that a game lets its enemies' tables use. What is read holds positions in these.
struct EnemyNames {
    std::vector<std::string> enemies{};
    /// The game's kinds of shot, the usual one first.
    std::vector<std::string> shots{};
    /// What may be dropped, besides enemies.
    std::vector<std::string> items{};
};

/// What an enemy knows of the world in one tick.
struct Surroundings {
    /// Where the player is, and how it moves.
    Vec3 target{};
    Vec3 target_velocity{};
    /// The velocity of the space in which paths and shots are measured, as on a rail.
    Vec3 drift{};
    /// False while there is nothing to fire at.
    bool exposed = true;
    /// These multiply the time to reload and the speed of shots, as for a difficulty.
    float reload = 1;
    float shot_speed = 1;
};

/// Swinging to and fro along each axis. Two axes a quarter of a turn apart make a circle.
struct Sway {
    Vec3 reach{};
    /// In ticks, and in degrees.
    std::array<int, 3> period{1, 1, 1};
    Vec3 phase{};

    /// The offset from its middle after some ticks.
    [[nodiscard]] Vec3 at(int ticks) const;
};

/// Reads the keys `sway`, `period` and `phase` of a table.
[[nodiscard]] Sway read_sway(const Toml& table);

/// One stretch of a Path. Its motions add up.
struct PathMove {
    /// 0: for ever.
    int ticks = 0;
    /// Where it eases to, measured from the start of the path.
    std::optional<Vec3> to{};
    Vec3 velocity{};
    Sway sway{};
    /// The most speed along each axis with which it lines up with the target.
    Vec3 seek{};
    /// Above 0, it flies at this speed and turns towards the target, in place of all the rest.
    float chase = 0;
    float turn_per_tick = 0;
    bool fires = true;
};

/// Moves, one after another.
struct Path {
    std::vector<PathMove> moves{};
    /// The move that follows the last, if any does.
    std::optional<std::size_t> repeat{};
};

/// Reads a list of moves, which may be absent.
[[nodiscard]] Path read_path(const Toml& moves);

/// How far something has come along a Path. Any values are safe.
struct PathPlace {
    std::uint8_t move = 0;
    /// Whether x is the other way round.
    bool mirrored = false;
    /// Ticks into the move.
    int clock = 0;
    /// From the start of the path: now, and when the move began.
    Vec3 travelled{};
    Vec3 start{};
};

/// Sets a body's velocity for the next tick of a path. Returns the move that it is in, or null if
/// there is none left; it then goes with the drift.
const PathMove* follow(PathPlace& place, Body& body, const Path& path, const Surroundings& around);

/// When and how something fires. Times are in ticks.
struct Weapon {
    enum class Aim : std::uint8_t { lead, at, fixed };

    /// How long each burst is announced for, and the time between them.
    int warning = 1;
    int reload = 1;
    /// Before its first warning.
    int delay = 0;
    /// Volleys in a burst, and the time between those.
    int burst = 1;
    int gap = 1;
    /// It fires only at a target between these distances.
    Vec2 range{};

    Aim aim = Aim::lead;
    Vec3 direction{};
    /// A fan of so many columns and rows: the degrees between them, and the units between muzzles.
    std::array<int, 2> fan{1, 1};
    Vec2 spread{};
    Vec2 spacing{};
    /// How many neighbouring columns are left out, or rows of a single column, at random.
    int hole = 0;
    /// Or so many shots round a cone, of these degrees from its axis.
    int ring = 0;
    float cone = 0;
    /// Degrees that the pattern rolls about the aim from one volley to the next, and that the aim
    /// swings to the left within a burst.
    float spin = 0;
    float sweep = 0;

    float speed = 0;
    float radius = 0;
    int lifetime = 0;
    /// A position in EnemyNames::shots, or else in EnemyNames::enemies.
    std::size_t shot = 0;
    std::optional<std::size_t> launches{};
};

[[nodiscard]] Weapon read_weapon(const Toml& table, const EnemyNames& names);

/// The state of a Weapon. Any values are safe.
struct Trigger {
    /// Ticks until it is loaded, and for which it has been warning since.
    int wait = 0;
    int charge = 0;
    /// Volleys so far, in this burst and in all.
    std::uint8_t fired = 0;
    std::uint16_t volleys = 0;

    /// How near the next burst is, from 0 to 1, for drawing its warning.
    [[nodiscard]] float warning(const Weapon& weapon) const {
        return clamp(to_float(charge) / to_float(weapon.warning), 0, 1);
    }
};

/// What a weapon or an enemy does in a tick. It `warns` once, as a warning begins.
enum class Deed : std::uint8_t { nothing, warns, fires, leaves };

/// One tick of a weapon at `muzzle`. It always warns before a burst, and starts that again if it
/// loses its target.
Deed pull(Trigger& trigger, const Weapon& weapon, Vec3 muzzle, const Surroundings& around);

/// One shot, as it sets off.
struct Round {
    Vec3 position{};
    Vec3 velocity{};
};

inline constexpr int max_rounds = 48;

/// The shots that a weapon fires at once.
using Volley = Few<Round, max_rounds>;

/// The unit direction in which a weapon at `muzzle` points.
[[nodiscard]] Vec3 aim_of(const Weapon& weapon, Vec3 muzzle, const Surroundings& around);

/// The volley of a weapon that has just fired. Only a `hole` draws a random number.
[[nodiscard]] Volley fire(const Weapon& weapon, const Trigger& trigger, Vec3 muzzle,
                          const Surroundings& around, Random& random);

/// Something that an enemy leaves when it is destroyed.
struct Drop {
    /// A position in EnemyNames::items, or else in EnemyNames::enemies.
    std::size_t what = 0;
    bool is_enemy = false;
    int count = 1;
    float chance = 1;

    /// Whether it is left this time. One that is certain draws no random number.
    [[nodiscard]] bool comes(Random& random) const {
        return chance >= 1 || random.between(0, 1) < chance;
    }
};

/// One kind of enemy. A game may read keys of its own from the same table.
struct EnemyKind {
    /// What draws it.
    std::string model{};
    /// The box that can be hit.
    Vec3 size{};
    int health = 1;
    int points = 0;
    Path path{};
    std::optional<Weapon> weapon{};
    std::vector<Drop> drops{};
};

[[nodiscard]] EnemyKind read_enemy(const Toml& table, const EnemyNames& names);

/// One enemy. A game's `accepts` must check `kind`; any other values are safe.
struct Enemy {
    /// A position in the game's list of kinds.
    std::uint16_t kind = 0;
    int health = 1;
    /// Ticks for which it still shows a hit.
    int flash = 0;
    PathPlace place{};
    Trigger trigger{};

    /// Takes damage, and tells whether that destroyed it.
    bool hurt(int damage);
};

/// A new enemy of the kind in position `index`.
[[nodiscard]] Enemy make_enemy(const EnemyKind& kind, std::size_t index, bool mirrored = false);

/// One tick of an enemy. It `leaves` at the end of its path, and the game should then remove it.
/// One with no moves keeps its velocity, so that the game can move it.
Deed act(Enemy& enemy, Body& body, const EnemyKind& kind, const Surroundings& around);

} // namespace halfspace
