// Turrets, silos, missiles and fighters.
#include "fortress/logic.hpp"
#include "fortress/spawn.hpp"
#include "math/intercept.hpp"
#include "math/trig.hpp"

#include <algorithm>

namespace halfspace::fortress {
namespace {

// The unit vector `from`, turned towards `to` by at most `degrees`.
Vec3 turned(Vec3 from, Vec3 to, float degrees) {
    if (dot(from, to) >= cos_deg(degrees)) {
        return to;
    }
    const Vec3 aside = normalized(flattened(to, from), {0, 0, -1});
    return normalized(from * cos_deg(degrees) + aside * sin_deg(degrees));
}

} // namespace

void Logic::behave(Target& target, Body& body) {
    const TargetType& type = rules_.targets[target.type];
    count_down(target.flash);
    if (type.sway > 0) {
        const float angle = target.phase + 360 * to_float(body.age) / to_float(type.sway_period);
        const float x = target.home.x + type.sway * sin_deg(angle);
        body.velocity.x = (x - body.position.x) / tick_seconds;
    }
    if (type.role == Role::turret) {
        aim_turret(target, body);
    } else if (type.role == Role::silo) {
        arm_silo(target, body);
    } else if (type.role == Role::missile) {
        guide_missile(target, body);
    } else if (type.role == Role::fighter) {
        fly_fighter(target, body);
    }
}

// Reloads, then glows, for as long as a shot is wanted. True at the moment to fire.
bool Logic::trigger(Gun& gun, const GunRules& rules, bool wanted) const {
    if (!wanted || ship_.wrecked > 0) {
        gun.charge = 0;
        return false;
    }
    if (!count_down(gun.reload) || gun.charge++ < rules.warning) {
        return false;
    }
    gun = {.reload = round_to_int(to_float(rules.reload) * rules_.grades[world_.difficulty].reload),
           .shots = gun.shots + 1};
    return true;
}

// The way to fire so as to meet a ship that keeps its course.
Vec3 Logic::lead(Vec3 from) const {
    const Vec3 offset = ship_body_.position - from;
    const auto meeting = intercept(offset, ship_body_.velocity, rules_.bolt.speed);
    return normalized(meeting ? meeting->direction : offset, {0, 0, -1});
}

void Logic::fire_bolt(Vec3 from, Vec3 direction) {
    world_.objects.add(Bolt{}, {.position = from,
                                .velocity = direction * rules_.bolt.speed,
                                .shape = sphere(rules_.bolt.radius),
                                .team = Team::enemy,
                                .lifetime = rules_.bolt.lifetime});
}

void Logic::aim_turret(Target& target, Body& body) {
    const TurretRules& rules = rules_.turret;
    const bool engaged = ahead(body) <= rules.range && ahead(body) >= rules.closest &&
                         ship_body_.position.y <= rules.ceiling;
    if (engaged) {
        const Attitude aim = attitude_towards(lead(body.position));
        body.attitude.yaw = turn_towards(body.attitude.yaw, aim.yaw, rules.base_turn);
        body.attitude.pitch = turn_towards(body.attitude.pitch, aim.pitch, rules.gun_turn);
    }
    if (trigger(target.gun, rules.gun, engaged)) {
        const Vec3 barrel = rotation(body.attitude).forward;
        fire_bolt(body.position, barrel);
        feedback_.effects.burst(art_.muzzle, body.position + barrel * 7);
        sound("enemy_shot", body.position);
    }
}

void Logic::arm_silo(Target& target, const Body& body) {
    const MissileRules& rules = rules_.missile;
    Gun& gun = target.gun;
    gun.reload = 0;
    const bool near = ahead(body) <= rules.silo_range && ahead(body) >= rules.silo_closest;
    if (trigger(gun, {.warning = rules.silo_warning}, near && gun.shots == 0)) {
        launch_missile(body.position, {0, 1, 0});
    } else if (gun.charge == 1) {
        sound("silo", body.position);
    }
}

void Logic::launch_missile(Vec3 from, Vec3 direction) {
    add_target(world_, rules_, rules_.missile.type, {},
               {.position = from,
                .velocity = direction * rules_.missile.speed,
                .attitude = attitude_towards(direction)});
    feedback_.effects.burst(art_.muzzle, from);
    sound("missile", from, 0.2F);
}

void Logic::guide_missile(const Target& target, Body& body) {
    const MissileRules& rules = rules_.missile;
    if (ahead(body) < -rules.past) {
        explode(target, body);
        return;
    }
    Vec3 heading = normalized(body.velocity);
    if (body.age >= rules.rise) {
        heading = turned(heading, normalized(ship_body_.position - body.position, heading),
                         rules.turn_per_tick);
    }
    if (heading.y < 0 && body.position.y + heading.y * rules.speed * tick_seconds < rules.floor) {
        heading = normalized({heading.x, 0, heading.z}, {0, 0, -1});
    }
    body.velocity = heading * rules.speed;
    body.attitude = attitude_towards(heading);
}

// The fighters left on the ground are shared out among the waves.
void Logic::launch_wave(const Row& row) {
    const FighterRules& rules = rules_.fighter;
    const Layout& layout = data_.layout(world_);
    const std::int64_t survivors = std::max(layout.parked - world_.feats.grounded, 0);
    const std::int64_t share =
        survivors * (row.wave + 1) / layout.waves - survivors * row.wave / layout.waves;
    const auto count =
        std::min(static_cast<std::size_t>(rules.escort + share), row.formation.size());
    const float phase = to_float(180 * world_.random.below(2));
    for (std::size_t i = 0; i < count; ++i) {
        const Vec3 home = row.formation[i];
        const Gun gun{.reload = world_.random.below(rules.gun.hesitation)};
        add_target(world_, rules_, rules.type, {.home = home, .phase = phase, .gun = gun},
                   {.position = home + Vec3{0, 0, ship_body_.position.z + rules.entry},
                    .attitude = {.yaw = 180}});
    }
    if (count > 0) {
        announce("fighter");
    }
}

// It closes to its station, weaves and fires there, and then dashes past.
void Logic::fly_fighter(Target& target, Body& body) {
    const FighterRules& rules = rules_.fighter;
    const int arrival = to_ticks((rules.entry - rules.station) / rules.closing);
    const bool attacking = body.age >= arrival && body.age < arrival + rules.attack;
    body.velocity.z = ship_body_.velocity.z - (attacking ? 0 : rules.closing);
    // Coming to the ship's height makes it a fair target where there is no floor to judge by.
    const float rise = (ship_body_.position.y - body.position.y) / tick_seconds;
    body.velocity.y = attacking ? clamp(rise, -rules.seek, rules.seek) : 0;
    body.attitude.roll = clamp(-1.5F * body.velocity.x, -40, 40);
    if (trigger(target.gun, rules.gun, attacking)) {
        fire_bolt(body.position, lead(body.position));
        sound("enemy_shot", body.position);
    }
}

// Takes away all that has been fired or launched at the ship.
void Logic::clear_the_air() {
    world_.objects.remove_all<Bolt>();
    world_.objects.each([&](const Target& target, const Body& body) {
        const Role role = rules_.targets[target.type].role;
        if (role == Role::missile || role == Role::fighter) {
            world_.objects.remove(body.self);
        }
    });
}

} // namespace halfspace::fortress
