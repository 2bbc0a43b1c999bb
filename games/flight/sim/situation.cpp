#include "flight/sim/situation.hpp"

#include "math/intercept.hpp"
#include "math/trig.hpp"
#include "world/objects.hpp"

#include <algorithm>

namespace halfspace::flight {

const Mission& mission_of(const World& world, const Rules& rules) {
    if (world.mode == Mode::missions) {
        const auto number = static_cast<std::size_t>(world.status.level - 1);
        return rules.missions[number % rules.missions.size()];
    }
    return rules.other_modes[static_cast<std::size_t>(world.mode) - 1];
}

const Geography& geography_of(const World& world, const Rules& rules) {
    const std::optional<std::size_t> island = mission_of(world, rules).island;
    return island ? rules.islands[*island] : rules.geography;
}

std::optional<int> Situation::time_left() const {
    if (const BossType* type = boss()) {
        return BossFight{type->kind}.time_left(world.boss.state);
    }
    const int limit = mission().limit;
    return limit > 0 ? std::optional(std::max(limit - world.progress.mission_time, 0))
                     : std::nullopt;
}

int Situation::homes_gone() const {
    int gone = world.scars.homes_lost;
    if (gone > 0) {
        world.fire.each(
            [&](Post post) { gone -= ground.island[post].cover == Cover::house ? 1 : 0; });
    }
    return std::max(gone, 0);
}

bool Situation::skimming() const {
    const Vec3 place = world.body().position;
    return rules.water.loads > 0 && place.y < rules.water.height && ground.surface(place) == 0;
}

const Wave& Situation::wave() const {
    const std::vector<Wave>& waves = mission().waves;
    return waves[static_cast<std::size_t>(world.progress.wave) % waves.size()];
}

int Situation::enemies(bool ships_only) const {
    int count = 0;
    world.objects.each([&](const OneOf<Plane, Turret, Raider> auto& /*kind*/, const Body& body) {
        if (const RaiderType* type = raider(body.self); type != nullptr && type->stray) {
            return;
        }
        const auto* turret = world.objects.get<Turret>(body.self);
        const bool ship = turret != nullptr && rules.turrets[turret->type].footing == Footing::sea;
        count += body.team == Team::enemy && (ship || !ships_only) ? 1 : 0;
    });
    return count;
}

bool Situation::occupied() const {
    const Body& player = world.body();
    const auto ahead = [&](const Body* body) {
        if (body == nullptr) {
            return false;
        }
        const Vec3 offset = body->position - player.position;
        return length(offset) < rules.arrival.range &&
               dot(normalized(offset), normalized(player.velocity)) > 0.9F;
    };
    return ahead(world.objects.body(world.pilot.target)) || world.pilot.tank.filling > 0 ||
           (world.pilot.tank.sighted > 0 && world.pilot.tank.loads > 0) || ahead(next_ring());
}

bool Situation::airborne(Handle enemy) const {
    if (const RaiderType* type = raider(enemy)) {
        return type->footing == Footing::air;
    }
    if (world.objects.get<Part>(enemy) != nullptr) {
        return rules.bosses[world.boss.state.kind].footing == Footing::air;
    }
    const auto* turret = world.objects.get<Turret>(enemy);
    return turret != nullptr ? rules.turrets[turret->type].footing == Footing::air
                             : world.objects.get<Plane>(enemy) != nullptr;
}

const Body& Situation::prey_of(const RaiderType& type, Vec3 from) const {
    const auto distance = [&](const Ward&, const Body& it) { return length(it.position - from); };
    const Body* ward = type.hunts_wards ? least(world.objects, distance) : nullptr;
    return ward != nullptr ? *ward : world.body();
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
    if (const RaiderType* type = raider(enemy.self)) {
        const bool aiming = world.objects.get<Raider>(enemy.self)->enemy.trigger.charge > 0;
        return !type->hunts_wards && (aiming || (type->ram > 0 && length(offset) < 90 + notice));
    }
    if (const auto* part = world.objects.get<Part>(enemy.self)) {
        const BossState& state = world.boss.state;
        return BossFight{rules.bosses[state.kind].kind}.warning(state, part->index) > 0;
    }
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
    return world.plane().arms.armour < full_armour() * 0.4F;
}

Release Situation::release() const {
    const Stores& stores = world.plane().stores;
    const Body* missile = threat(world.body());
    if (missile != nullptr && stores.flares > 0 &&
        length(missile->position - world.body().position) < rules.flare.range) {
        return Release::flare;
    }
    const Tank& tank = world.pilot.tank;
    const RaiderType* target = raider(world.pilot.target);
    if (tank.loads > 0 && (tank.sighted > 0 || (tank.nearby > 0 && !world.pilot.target) ||
                           (target != nullptr && target->molten))) {
        return Release::water;
    }
    return airborne(world.pilot.target) || (stores.bombs == 0 && stores.missiles > 0)
               ? Release::missile
               : Release::bomb;
}

int Situation::bombs_falling() const {
    int count = 0;
    world.objects.each([&](const Bomb& /*bomb*/, const Body& body) {
        count += body.team == Team::player ? 1 : 0;
    });
    return count;
}

float Situation::safe_climb(const Body& plane, float margin, float water_margin,
                            float foresight) const {
    const Vec3 heading = normalized(level(plane.velocity));
    const float speed = std::max(length(plane.velocity), 30.F);
    float slope = -10;
    for (const float seconds : {0.5F, 0.9F, 1.4F, 2.F, 2.7F}) {
        if (seconds > foresight) {
            break;
        }
        const float distance = speed * seconds;
        const Vec3 point = plane.position + heading * distance;
        const float surface = ground.surface(point);
        const float lack = (surface > 0 ? margin : water_margin) - (point.y - surface);
        slope = std::max(slope, lack / distance);
    }
    return atan2_deg(slope, 1);
}

bool Situation::ground_ahead() const {
    const Body& body = world.body();
    const auto hits = [&](float seconds) {
        const Vec3 point = body.position + body.velocity * seconds;
        const bool cushioned =
            world.pilot.assisted && rules.assist.skim > 0 && ground.surface(point) == 0;
        return ground.clearance(point) < 0 && Airstrip::distance(point) > 0 && !cushioned;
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
