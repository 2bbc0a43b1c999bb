// The logic of Flight: how a run begins, and what happens in a tick. A tick is shared between the
// player's logic, the enemies', their arrivals and the campaign's, which all build on Combat.
#pragma once

#include "flight/sim/situation.hpp"
#include "game/tick.hpp"

namespace halfspace::flight {

using Tick = KitTick<World, Rules>;

/// What every part of a tick may do: launch, fire, harm and score. Both sides use the same weapons.
class Combat {
public:
    /// `island` is the world's.
    Combat(const Tick& tick, Island& island) : tick_(tick), island_(island) {}

    /// Adds an enemy aircraft in level flight, or a turret.
    Handle add_plane(std::uint8_t type, Vec3 position, Vec3 heading);
    Handle add_turret(std::uint8_t type, Vec3 position);
    Handle add_raider(std::size_t type, Vec3 position, Vec3 heading);

protected:
    void launch_player(std::uint8_t type, Vec3 position, Vec3 heading = {0, 0, 1});
    bool fire_gun(Arms& arms, const Gun& gun, const Body& shooter, Vec3 muzzle, Vec3 direction);
    bool drop_bomb(const Body& from, Vec3 velocity, Load load = Load::charge);
    void lob(Vec3 from, Vec3 target, Load load);
    void lob_at_forest(Vec3 from, float range);
    bool launch_missile(const Body& from, Vec3 velocity, Handle target);
    void drop_flare(Plane& plane, const Body& body);
    void explode(Load load, const Body& bomb, Vec3 point);
    void splash(Vec3 point);
    void strike_ground(Vec3 point, const Crater& crater, std::string_view effect);
    [[nodiscard]] const Seeker& seeker(const Body& missile) const;
    void ignite(Vec3 point);
    void damage(Plane& plane, Body& body, float amount);
    void damage(Turret& turret, Body& body, float amount);
    void damage(Raider& raider, Body& body, float amount);
    void damage(Part& part, Body& body, float amount);
    void damage(Ward& ward, Body& body, float amount);
    void destroy(const Raider& raider, const Body& body);
    void harm_player(Harm cause, Vec3 from, float amount);
    void leave_crate(Vec3 point, float chance);
    void link(int count);
    [[nodiscard]] FireFront front() const {
        return {world_.fire, world_.scars, island_, rules_.wildfire};
    }
    [[nodiscard]] float escalation() const;
    [[nodiscard]] Vec3 patrol_goal(float range);
    void bring_down(Plane& plane, Body& body);
    void crash(Vec3 point);
    void reward(int points, Vec3 point);
    void sound_at(std::string_view name, Vec3 point, float rumble = 0);
    [[nodiscard]] const Grade& grade() const;
    [[nodiscard]] int paced(int ticks) const;
    [[nodiscard]] Vec3 living_tree(Vec3 near, float range);
    [[nodiscard]] bool player_exposed() const;
    void end(Ending ending);

    const Tick& tick_;
    Island& island_;
    World& world_ = tick_.world;
    const Rules& rules_ = tick_.rules;
    Feedback& feedback_ = tick_.feedback;
    Situation now_{world_, rules_, {island_, world_.scars}};
    Input input_ = world_.status.over ? Input{} : tick_.input;
};

/// Sets up a world that the kit has seeded.
void begin_run(const Combat& combat, const Setup& setup);

/// One tick.
void run_tick(const Combat& combat);

/// Its parts.
void fly_player(const Combat& combat, Plane& plane, Body& body);
void fly_enemy(const Combat& combat, Plane& plane, Body& body);
void work_turret(const Combat& combat, Turret& turret, Body& body);
void follow_mission(const Combat& combat);
void work_tank(const Combat& combat);
void fly_stunts(const Combat& combat);
void work_raider(const Combat& combat, Raider& raider, Body& body);
void work_boss(const Combat& combat, Body& body);
void work_part(const Combat& combat, Part& part, Body& body);

/// Brings on the present wave; and after that, each tick, its reserves and its hazard.
void open_wave(const Combat& combat);
void feed_wave(const Combat& combat);

/// Brings on some things near the player.
void bring_near(const Combat& combat, std::span<const Arrival> arrivals);

/// Takes a tick off each of the timers of some arms.
constexpr void cool_down(Arms& arms) {
    for (int* timer : {&arms.gun, &arms.missile, &arms.bomb, &arms.hurt}) {
        count_down(*timer);
    }
}

} // namespace halfspace::flight
