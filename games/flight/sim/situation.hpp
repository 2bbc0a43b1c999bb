// Questions about a world of Flight, such as what threatens the player or where a bomb would land.
// The logic, the autopilot and the instruments all ask them of a Situation, and so agree.
#pragma once

#include "flight/sim/world.hpp"

namespace halfspace::flight {

/// What the action button lets go.
enum class Weapon : std::uint8_t { bomb, missile, flare };

/// A world, with its rules and its island.
struct Situation {
    const World& world;
    const Rules& rules;
    Ground ground;

    /// The mission being flown, and its present wave.
    [[nodiscard]] const Mission& mission() const;
    [[nodiscard]] const Wave& wave() const;

    /// The player's kind of aircraft.
    [[nodiscard]] const AircraftType& aircraft() const {
        return rules.aircraft[world.plane().type];
    }

    /// How many enemies there are; with `ships_only`, how many are afloat.
    [[nodiscard]] int enemies(bool ships_only = false) const;

    /// Whether an enemy is in the air.
    [[nodiscard]] bool airborne(Handle enemy) const;

    /// The ring to fly through next, or null.
    [[nodiscard]] const Body* next_ring() const;

    /// The nearest missile that is locked on an aircraft, or null.
    [[nodiscard]] const Body* threat(const Body& plane) const;

    /// Whether a missile would follow the player's target.
    [[nodiscard]] bool locked() const { return world.pilot.lock >= rules.targeting.lock_time; }

    /// Whether an enemy's gun bears on the player, or is about to.
    [[nodiscard]] bool menaces(const Body& enemy) const;

    /// Whether a fighter that menaces the player is in pursuit from behind.
    [[nodiscard]] bool tailed() const;

    /// Whether the player has so little armour that it is time for repairs.
    [[nodiscard]] bool crippled() const;

    /// A flare when a missile is near, a missile for a target in the air, and otherwise a bomb.
    [[nodiscard]] Weapon weapon() const;

    /// How a bomb would leave an aircraft.
    [[nodiscard]] Vec3 bomb_velocity(const Body& plane) const {
        return plane.velocity +
               normalized(plane.velocity) * (plane.team == Team::player ? rules.bomb.kick : 0);
    }

    /// Where it would land.
    [[nodiscard]] Vec3 bomb_impact(const Body& plane) const {
        return ground.impact(plane.position, bomb_velocity(plane), rules.bomb.gravity);
    }

    /// How many of the player's bombs are in the air.
    [[nodiscard]] int bombs_falling() const;

    /// The least climb, in degrees, that stays `margin` above the ground for the next seconds.
    [[nodiscard]] float safe_climb(const Body& plane, float margin) const;

    /// Whether the player is about to hit the ground, and not to land.
    [[nodiscard]] bool ground_ahead() const;
};

/// The direction in which to fire at `target` with a gun whose shots take on the shooter's
/// velocity, or straight at it if it cannot be caught.
[[nodiscard]] Vec3 lead(const Body& shooter, const Body& target, const Gun& gun);

/// The turn, for a Course, that brings an aircraft's nose round to a direction.
[[nodiscard]] float turn_to(const Motion& motion, Vec3 direction);

/// Calls `visit(arms, body)` for each aircraft and turret of the enemy.
template <class Visit>
void each_enemy(const World& world, Visit visit) {
    world.objects.each([&](const auto& kind, const Body& body) {
        if constexpr (requires { kind.arms; }) {
            if (body.team == Team::enemy) {
                visit(kind.arms, body);
            }
        }
    });
}

} // namespace halfspace::flight
