#include "flight/sim/situation.hpp"

#include "math/intercept.hpp"
#include "math/trig.hpp"
#include "world/objects.hpp"

#include <algorithm>

namespace halfspace::flight {

const Mission& Situation::mission() const {
    if (world.mode == Mode::missions) {
        const auto number = static_cast<std::size_t>(world.status.level - 1);
        return rules.missions[number % rules.missions.size()];
    }
    return rules.other_modes[world.mode == Mode::endless ? 0 : 1];
}

const Wave& Situation::wave() const {
    const std::vector<Wave>& waves = mission().waves;
    return waves[static_cast<std::size_t>(world.progress.wave) % waves.size()];
}

int Situation::enemies(bool ships_only) const {
    int count = 0;
    each_enemy(world, [&](const Arms& /*arms*/, const Body& body) {
        const auto* turret = world.objects.get<Turret>(body.self);
        const bool ship = turret != nullptr && rules.turrets[turret->type].footing == Footing::sea;
        count += ship || !ships_only ? 1 : 0;
    });
    return count;
}

bool Situation::airborne(Handle enemy) const {
    const auto* turret = world.objects.get<Turret>(enemy);
    return turret != nullptr ? rules.turrets[turret->type].footing == Footing::air
                             : world.objects.get<Plane>(enemy) != nullptr;
}

const Body* Situation::next_ring() const {
    return least(world.objects, [](const Ring& ring, const Body& /*body*/) { return ring.order; });
}

const Body* Situation::threat(const Body& plane) const {
    return least(world.objects, [&](const Missile& missile, const Body& body) {
        return missile.target == plane.self ? length(body.position - plane.position) : never;
    });
}

bool Situation::menaces(const Body& enemy) const {
    const Vec3 offset = world.body().position - enemy.position;
    // In metres beyond its gun's range: what the two will close by in a second, and a little more.
    const float closing = dot(enemy.velocity - world.body().velocity, normalized(offset));
    const float notice = 30 + std::max(closing, 0.F);
    const auto within = [&](const Gun& gun) {
        return gun.range > 0 && length(offset) < gun.range + notice;
    };
    if (const auto* turret = world.objects.get<Turret>(enemy.self)) {
        return within(rules.turrets[turret->type].unit.gun);
    }
    const auto* plane = world.objects.get<Plane>(enemy.self);
    if (plane == nullptr) {
        return false;
    }
    // A bomber's gun is in its tail.
    const Unit& unit = rules.aircraft[plane->type].unit;
    const float off = degrees_between(offset, plane->motion.axes.forward);
    return within(unit.gun) && (unit.torch_interval > 0 ? off > 100 : off < 45);
}

bool Situation::tailed() const {
    const Body& player = world.body();
    bool found = false;
    world.objects.each([&](const Plane& plane, const Body& body) {
        found =
            found || (plane.mood == Mood::pursue && body.team == Team::enemy &&
                      dot(body.position - player.position, player.velocity) < 0 && menaces(body));
    });
    return found;
}

bool Situation::crippled() const {
    return world.plane().arms.armour < aircraft().unit.armour * 0.4F;
}

Weapon Situation::weapon() const {
    const Stores& stores = world.plane().stores;
    const Body* missile = threat(world.body());
    if (missile != nullptr && stores.flares > 0 &&
        length(missile->position - world.body().position) < rules.flare.range) {
        return Weapon::flare;
    }
    return airborne(world.pilot.target) || (stores.bombs == 0 && stores.missiles > 0)
               ? Weapon::missile
               : Weapon::bomb;
}

int Situation::bombs_falling() const {
    int count = 0;
    world.objects.each([&](const Bomb& /*bomb*/, const Body& body) {
        count += body.team == Team::player ? 1 : 0;
    });
    return count;
}

float Situation::safe_climb(const Body& plane, float margin) const {
    const Vec3 heading = normalized(level(plane.velocity));
    const float speed = std::max(length(plane.velocity), 30.F);
    float slope = -10;
    for (const float seconds : {0.5F, 0.9F, 1.4F, 2.F, 2.7F}) {
        const float distance = speed * seconds;
        const float lack = margin - ground.clearance(plane.position + heading * distance);
        slope = std::max(slope, lack / distance);
    }
    return atan2_deg(slope, 1);
}

bool Situation::ground_ahead() const {
    const Body& body = world.body();
    const auto hits = [&](float seconds) {
        const Vec3 point = body.position + body.velocity * seconds;
        return ground.clearance(point) < 0 && Airstrip::distance(point) > 0;
    };
    return hits(0.6F) || hits(1.2F) || hits(1.8F);
}

Vec3 lead(const Body& shooter, const Body& target, const Gun& gun) {
    const Vec3 offset = target.position - shooter.position;
    const auto meeting = intercept(offset, target.velocity - shooter.velocity, gun.speed);
    return meeting ? meeting->direction : normalized(offset);
}

float turn_to(const Motion& motion, Vec3 direction) {
    // Within this many degrees the turn eases off.
    constexpr float easing = 22;
    const Vec3 nose = motion.axes.forward;
    const float off = atan2_deg(cross(nose, direction).y, dot(level(nose), direction));
    return clamp(off / easing, -1, 1);
}

} // namespace halfspace::flight
