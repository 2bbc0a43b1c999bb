// The logic of Fortress: how a run begins, what happens in a tick, and the questions that the
// instruments and the pilot ask of a world as well. A tick is shared between the ship's flight, its
// arms and the enemies, which all build on Combat.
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

/// Sets up a world that the kit has seeded.
void begin_run(World& world, const Rules& rules, const Setup& setup);

/// Makes the objects of the rows that have come within range, whichever way the rail has moved,
/// and removes those of the rows that have left it.
void scroll(World& world, const Rules& rules);

/// Whether a reserve is there, on a throw from 0 to 1.
[[nodiscard]] bool called_up(const World& world, const Rules& rules, float chance);

/// Adds an enemy with the health and the shape of its type.
Handle add_target(World& world, const Rules& rules, std::size_t type, Target target, Body body);

/// One tick of steering: turns the ship towards the attitude that `stick` asks for, and sets its
/// velocity across the rail from where its nose then points. Forward on the stick dives.
void steer(Body& ship, Vec2 stick, const FlightRules& rules);

/// What a chain of kills, and flying low, now multiply points by.
[[nodiscard]] int chain_multiplier(const World& world, const ScoreRules& rules);
[[nodiscard]] int low_multiplier(const World& world, const ScoreRules& rules);

/// Whether a Warden's weak point can be hurt.
[[nodiscard]] bool core_open(const Warden& warden, const WardenRules& rules);

/// Whether a material of the wall in a row is in the way, `later` ticks from now.
[[nodiscard]] bool solid(const World& world, const Wall& wall, Material material, int row,
                         std::uint32_t later = 0);
[[nodiscard]] bool solid(const World& world, const Rules& rules, const Block& block);

/// What an enemy knows of the ship. One that `keeps_pace` measures its moves from the ship's rail.
[[nodiscard]] Surroundings surroundings(const World& world, const Rules& rules, bool keeps_pace);

/// Whether a target cannot fire, for want of its radar or of an alarm.
[[nodiscard]] bool dormant(const World& world, const TargetType& type, const Target& target);

/// Where a searchlight points: a direction across and up.
[[nodiscard]] Vec3 beam_of(const TargetType& type, const Target& target, const Body& body);

/// Whether a part of the boss can now be hurt by a shot from a source.
[[nodiscard]] bool exposed(const World& world, const Rules& rules, const Part& part, Source source);

/// The nearest thing under the sight that one more missile of a salvo could hurt, or null.
[[nodiscard]] const Body* next_lock(const World& world, const Rules& rules);

/// The step of the weapon that the ship has, or null for its plain cannon.
[[nodiscard]] const WeaponStep* weapon_step(const World& world, const Rules& rules);

/// Whether the action button has been down for too long to be a tap.
[[nodiscard]] inline bool locking(const World& world, const Rules& rules) {
    return rules.action && world.arms.held > rules.action->tap;
}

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
    void tell(News news);
    void launch_missile(Vec3 from, Vec3 direction);
    void shoot(const Weapon& weapon, const Trigger& trigger, Vec3 muzzle, const Body& shooter,
               const Surroundings& around);
    void release(std::size_t type, Vec3 at, Vec3 velocity, bool mirrored);
    void drop(std::size_t item, Vec3 at);
    void spend(const Body& shot, Vec3 at, std::string_view noise);
    void explode(const Target& target, const Body& body);
    void clear_the_air();
    void award(int points);
    void earn(int points, Vec3 at);
    void refuel(int fuel, Vec3 at);
    void reward(const TargetType& type, Vec3 at, int bonus = 1);
    void destroy(const Target& target, const Body& body, int bonus = 1);
    void crash(Crash cause);
    void shake_apart(Vec3 middle, Vec3 size, int ticks);
    void finish_boss(const Body& body);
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

private:
    void break_links(const TargetType& type, const Target& target, const Body& body, int bonus);
    void leave_drops(const TargetType& type, const Target& target, const Body& body);
    void take_revenge(const Body& body);
    [[nodiscard]] float restart_point(float z) const;
};

/// The ship's arms: arms.cpp.
void use_arms(const Combat& combat);
void guide_shot(const Combat& combat, Shot& shot, Body& body);
void hit_target(const Combat& combat, Shot& shot, Body& body, Target& target, Body& other, Vec3 at);
void move_item(const Combat& combat, const Item& item, Body& body);

/// Enemies and bosses as the rules describe them: enemies.cpp.
void move_target(const Combat& combat, Target& target, Body& body);
void launch_wave(const Combat& combat, const Row& row, int number);
void summon_boss(const Combat& combat);
void move_boss(const Combat& combat, Body& body);
void hit_part(const Combat& combat, const Shot& shot, const Body& body, const Part& part, Vec3 at);

/// The roles with tables of their own, which are turrets, silos, fighters and a Warden: roles.cpp.
void play_role(const Combat& combat, Target& target, Body& body);
void scramble(const Combat& combat, const Row& row);
void summon_warden(const Combat& combat);
void move_warden(const Combat& combat, Warden& warden, Body& body);
void hit_core(const Combat& combat, const Body& shot, Target& core, const Body& body, Vec3 at);

} // namespace halfspace::fortress
