// A tick of the game. Its functions are in logic.cpp, player.cpp, enemies.cpp, weapons.cpp and
// campaign.cpp.
#pragma once

#include "flight/situation.hpp"
#include "game/feedback.hpp"

namespace halfspace::flight {

/// The effects that the logic sets off.
struct Fireworks {
    explicit Fireworks(const EffectSet& set);

    Effect sparks, dust, spray, hurt, air_burst, blast, splash, torch, crash, leaves, ring;
};

/// Changes a world by one tick.
class Logic {
public:
    Logic(World& world, const Rules& rules, Island& island, const Fireworks& fireworks,
          Feedback& feedback)
        : world_(world), rules_(rules), island_(island), now_{world, rules, {island, world.scars}},
          fireworks_(fireworks), feedback_(feedback) {}

    /// Sets up a blank world.
    void begin(const Setup& setup);

    /// The whole tick.
    void run(const Input& input);

    /// Adds an enemy aircraft in level flight, or a turret.
    Handle add_plane(std::uint8_t type, Vec3 position, Vec3 heading);
    Handle add_turret(std::uint8_t type, Vec3 position);

    /// The behaviour pass of the object list.
    void behave(Plane& plane, Body& body);
    void behave(Turret& turret, Body& body);
    void behave(Shot& shot, Body& body);
    void behave(Bomb& bomb, Body& body);
    void behave(Missile& missile, Body& body);
    void behave(Wreck& wreck, Body& body);
    void behave(Ring& ring, Body& body);

    /// Its contacts pass.
    void touch(Shot& shot, Body& body, Plane& plane, Body& victim, Vec3 at);
    void touch(Shot& shot, Body& body, Turret& turret, Body& victim, Vec3 at);
    void touch(Missile& missile, Body& body, Plane& plane, Body& victim, Vec3 at);
    void touch(Missile& missile, Body& body, Turret& turret, Body& victim, Vec3 at);
    void touch(Bomb& bomb, Body& body, Turret& turret, Body& victim, Vec3 at);

private:
    // logic.cpp
    void burn(Blaze& blaze);
    void ignite(Vec3 point);
    void damage(Plane& plane, Body& body, float amount);
    void damage(Turret& turret, Body& body, float amount);
    void bring_down(Plane& plane, Body& body);
    void crash(Vec3 point);
    void reward(int points, Vec3 point);
    void sound_at(std::string_view name, Vec3 point, float rumble = 0);
    [[nodiscard]] const Grade& grade() const;
    [[nodiscard]] int paced(int ticks) const;

    // player.cpp
    void launch_player(std::uint8_t type, Vec3 position);
    void fly_player(Plane& plane, Body& body);
    [[nodiscard]] Controls assisted_controls(const Plane& plane, const Body& body);
    [[nodiscard]] Controls full_controls(const Plane& plane) const;
    void meet_ground(Plane& plane, Body& body);
    void rearm(Plane& plane, const Body& body);
    void pick_target(const Plane& plane, const Body& body);
    void use_weapons(Plane& plane, const Body& body);
    void sound_warnings();

    // enemies.cpp
    void fly_enemy(Plane& plane, Body& body);
    void change_mood(Plane& plane, const Body& body);
    void attack(Plane& plane, const Body& body);
    void lob_torch(const Body& body);
    [[nodiscard]] Vec3 living_tree(Vec3 near, float range);
    [[nodiscard]] bool open_season() const;

    // weapons.cpp
    bool fire_gun(Arms& arms, const Gun& gun, const Body& shooter, Vec3 muzzle, Vec3 direction);
    bool drop_bomb(const Body& from, Vec3 velocity);
    bool launch_missile(const Body& from, Vec3 velocity, Handle target);
    void drop_flare(Plane& plane, const Body& body);
    void explode(const Body& bomb, Vec3 point);
    void strike_ground(Vec3 point, const Crater& crater, Effect effect);
    [[nodiscard]] const Seeker& seeker(const Body& missile) const;

    // campaign.cpp
    void begin_mission(std::uint8_t aircraft);
    void begin_wave();
    void bring(const Arrival& arrival, int number, Vec3 bearing);
    void lay_rings(int count);
    [[nodiscard]] Vec3 free_clearing();
    void follow_mission();
    [[nodiscard]] bool wave_done() const;
    void debrief();
    void end(Ending ending);

    World& world_;
    const Rules& rules_;
    Island& island_;
    Situation now_;
    const Fireworks& fireworks_;
    Feedback& feedback_;
    Input input_{};
};

/// Takes a tick off each of the timers of some arms.
constexpr void cool_down(Arms& arms) {
    for (int* timer : {&arms.gun, &arms.missile, &arms.bomb, &arms.hurt}) {
        count_down(*timer);
    }
}

} // namespace halfspace::flight
