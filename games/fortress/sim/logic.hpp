// The logic of Fortress: how a run begins, what happens in a tick, and the questions that the
// instruments and the pilot ask of a world as well. A tick is shared between the ship's logic and
// the enemies', which both build on Combat.
#pragma once

#include "fortress/sim/rules.hpp"
#include "game/tick.hpp"

namespace halfspace::fortress {

using Tick = KitTick<World, Rules>;

/// How one type of target goes up. It is art, and cannot affect a run.
struct Explosion {
    Effect effect{};
    std::string sound{};
    float rumble = 0;
};

/// One tick. There is an Explosion for each of Rules::targets.
void run_tick(const Tick& tick, std::span<const Explosion> explosions);

/// Objects exist from this many rows ahead of the ship to this many behind: past any screen's edge.
inline constexpr int rows_ahead = 28;
inline constexpr int rows_behind = 18;

/// Sets up a world that the kit has seeded.
void begin_run(World& world, const Rules& rules, const Setup& setup);

/// Makes the objects of the rows that have come within range, whichever way the rail has moved,
/// and removes those of the rows that have left it.
void scroll(World& world, const Rules& rules);

/// Adds an enemy with the health and the shape of its type.
Handle add_target(World& world, const Rules& rules, std::size_t type, Target target, Body body);

/// One tick of steering: turns the ship towards the attitude that `stick` asks for, and sets its
/// velocity across the rail from where its nose then points. Forward on the stick dives.
void steer(Body& ship, Vec2 stick, const FlightRules& rules);

/// What a chain of kills, and flying low, now multiply points by.
[[nodiscard]] int chain_multiplier(const World& world, const ScoreRules& rules);
[[nodiscard]] int low_multiplier(const World& world, const ScoreRules& rules);

/// Whether the boss's weak point can be hurt.
[[nodiscard]] bool core_open(const Boss& boss, const BossRules& rules);

/// Where a shot fired now would end.
struct Aim {
    enum class On : std::uint8_t { nothing, obstacle, target };

    On on = On::nothing;
    /// On a moving thing, this is where that spot is now.
    Vec3 point{};
};

/// Follows a shot from the ship's nose.
[[nodiscard]] Aim take_aim(const World& world, const Rules& rules);

/// The row of the next wall, if one is near.
[[nodiscard]] std::optional<int> next_wall(const World& world, const Rules& rules);

/// Whether the wall in `row` would stop a ship that got there at this place across and up.
[[nodiscard]] bool in_the_way(const World& world, const Rules& rules, int row, Vec2 place);

/// A wall that the ship will soon hit, unless it moves.
struct Collision {
    /// Where it would hit, and in how many seconds.
    Vec3 point{};
    float seconds = 0;
    int row = 0;
};

/// The collision that is coming, if there is one.
[[nodiscard]] std::optional<Collision> coming_collision(const World& world, const Rules& rules);

/// Which way the nearest gap of the wall in `row` is, across and up: -1, 0 or 1 for each.
[[nodiscard]] Vec2 way_through(const World& world, const Rules& rules, int row);

/// What every part of a tick may do: make noise, fire, destroy and score.
class Combat {
public:
    Combat(const Tick& tick, std::span<const Explosion> explosions)
        : tick_(tick), explosions_(explosions) {}

protected:
    void sound(std::string_view name, Vec3 source, float rumble = 0);
    void announce(std::string_view name, float rumble = 0) { feedback_.sound(name, 0, rumble); }
    [[nodiscard]] float ahead(const Body& body) const {
        return body.position.z - ship_body_.position.z;
    }
    void launch_missile(Vec3 from, Vec3 direction);
    void explode(const Target& target, const Body& body);
    void clear_the_air();
    void award(int points);
    void reward(const TargetType& type, Vec3 at);
    void destroy(const Target& target, const Body& body);
    void begin_tally();
    void keep_score();

    const Tick& tick_;
    std::span<const Explosion> explosions_;
    World& world_ = tick_.world;
    const Rules& rules_ = tick_.rules;
    Feedback& feedback_ = tick_.feedback;
    Ship& ship_ = world_.ship();
    Body& ship_body_ = world_.ship_body();
    FlightRules flight_ = rules_.flight_on(world_);
};

/// The enemies' part in a tick.
void move_target(const Combat& combat, Target& target, Body& body);
void launch_wave(const Combat& combat, const Row& row);
void summon_boss(const Combat& combat);
void move_boss(const Combat& combat, Boss& boss, Body& body);
void hit_core(const Combat& combat, Target& core, const Body& body);

} // namespace halfspace::fortress
