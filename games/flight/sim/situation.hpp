// Questions about a world of Flight, such as what threatens the player or where a bomb would land.
// The logic, the autopilot and the instruments all ask them of a Situation, and so agree.
#pragma once

#include "flight/sim/world.hpp"

namespace halfspace::flight {

/// What the action button lets go.
enum class Release : std::uint8_t { bomb, missile, flare, water };

/// The mission that a world is in, and the kind of island that it is on.
[[nodiscard]] const Mission& mission_of(const World& world, const Rules& rules);
[[nodiscard]] const Geography& geography_of(const World& world, const Rules& rules);

/// A world, with its rules and its island.
struct Situation {
    const World& world;
    const Rules& rules;
    Ground ground;

    /// The mission being flown, and its present wave.
    [[nodiscard]] const Mission& mission() const { return mission_of(world, rules); }
    [[nodiscard]] const Wave& wave() const;

    /// The player's kind of aircraft.
    [[nodiscard]] const AircraftType& aircraft() const {
        return rules.aircraft[world.plane().type];
    }

    /// What that has with its upgrades: armour, loads of water, and the reach of those and of
    /// bombs.
    [[nodiscard]] float full_armour() const {
        return aircraft().unit.armour * (1 + world.career[Perk::armour]);
    }
    [[nodiscard]] int full_tank() const {
        return rules.water.loads + floor_to_int(world.career[Perk::tank]);
    }
    [[nodiscard]] float splash() const {
        return rules.water.splash * (1 + world.career[Perk::splash]);
    }
    [[nodiscard]] float blast() const { return rules.bomb.blast * (1 + world.career[Perk::blast]); }

    /// The boss that is being fought, or null.
    [[nodiscard]] const BossType* boss() const {
        return world.objects.body(world.boss.hull) != nullptr ? &rules.bosses[world.boss.state.kind]
                                                              : nullptr;
    }

    /// The kind of an enemy that is a Raider, or else null.
    [[nodiscard]] const RaiderType* raider(Handle enemy) const {
        const auto* found = world.objects.get<Raider>(enemy);
        return found != nullptr ? &rules.raiders[found->enemy.kind] : nullptr;
    }

    /// How many more of the wave's reserves there are to come.
    [[nodiscard]] int reserves_left() const {
        return std::max(static_cast<int>(wave().reserves.size()) - world.progress.reserves, 0);
    }

    /// How many houses have been lost in this mission, apart from those that water could still
    /// save.
    [[nodiscard]] int homes_gone() const;

    /// Ticks until the mission is lost to its limit or to its boss, if it can be.
    [[nodiscard]] std::optional<int> time_left() const;

    /// Whether the player is low enough over water to take some on.
    [[nodiscard]] bool skimming() const;

    /// Whether the player has something close ahead to shoot, to put out or to take.
    [[nodiscard]] bool occupied() const;

    /// How many enemies there are, strays apart; with `ships_only`, how many are afloat.
    [[nodiscard]] int enemies(bool ships_only = false) const;

    /// Whether an enemy is in the air.
    [[nodiscard]] bool airborne(Handle enemy) const;

    /// What a raider at a place goes for: the nearest ward if it hunts those, or else the player.
    [[nodiscard]] const Body& prey_of(const RaiderType& type, Vec3 from) const;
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

    /// A flare when a missile is near, water over a fire, a missile for a target in the air, and
    /// otherwise a bomb.
    [[nodiscard]] Release release() const;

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
    [[nodiscard]] float safe_climb(const Body& plane, float margin) const {
        return safe_climb(plane, margin, margin, 3);
    }

    /// The same, with another margin over water, and looking only so many seconds ahead.
    [[nodiscard]] float safe_climb(const Body& plane, float margin, float water_margin,
                                   float foresight) const;

    /// Whether the player is about to hit the ground, and not to land.
    [[nodiscard]] bool ground_ahead() const;
};

/// The direction in which to fire at `target` with a gun whose shots take on the shooter's
/// velocity, or straight at it if it cannot be caught.
[[nodiscard]] Vec3 lead(const Body& shooter, const Body& target, const Gun& gun);

/// The turn, for a Course, that brings an aircraft's nose round to a direction.
[[nodiscard]] float turn_to(const Motion& motion, Vec3 direction);

/// Calls `visit(body)` for each enemy that can be a target.
template <class Visit>
void each_target(const World& world, Visit visit) {
    world.objects.each([&](const OneOf<Plane, Turret, Raider, Part> auto& kind, const Body& body) {
        if constexpr (requires { kind.hidden; }) {
            if (kind.hidden) {
                return;
            }
        }
        if (body.team == Team::enemy) {
            visit(body);
        }
    });
}

} // namespace halfspace::flight
