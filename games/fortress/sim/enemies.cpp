// Turrets, silos, missiles and fighters; and the Warden, which backs away down its arena and can be
// hurt only in its core.
#include "fortress/sim/logic.hpp"
#include "math/intercept.hpp"
#include "math/trig.hpp"

#include <algorithm>

namespace halfspace::fortress {
namespace {

// Between the blasts that shake it apart.
constexpr int blast_beat = 11;

// The unit vector `from`, turned towards `to` by at most `degrees`.
Vec3 turned(Vec3 from, Vec3 to, float degrees) {
    if (dot(from, to) >= cos_deg(degrees)) {
        return to;
    }
    const Vec3 aside = normalized(flattened(to, from), {0, 0, -1});
    return normalized(from * cos_deg(degrees) + aside * sin_deg(degrees));
}

class Enemies : Combat {
public:
    explicit Enemies(const Combat& combat) : Combat(combat) {}

    void move(Target& target, Body& body) {
        const TargetType& type = rules_.targets[target.type];
        count_down(target.flash);
        if (type.sway > 0) {
            const float angle =
                target.phase + 360 * to_float(body.age) / to_float(type.sway_period);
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
    bool trigger(Gun& gun, int warning, int reload, bool wanted) const {
        if (!wanted || ship_.wrecked > 0) {
            gun.charge = 0;
            return false;
        }
        if (!count_down(gun.reload) || gun.charge++ < warning) {
            return false;
        }
        gun = {.reload = round_to_int(to_float(reload) * rules_.grades[world_.difficulty].reload),
               .shots = gun.shots + 1};
        return true;
    }

    // The way to fire so as to meet a ship that keeps its course.
    [[nodiscard]] Vec3 lead(Vec3 from) const {
        const Vec3 offset = ship_body_.position - from;
        const auto meeting = intercept(offset, ship_body_.velocity, rules_.bolt.speed);
        return normalized(meeting ? meeting->direction : offset, {0, 0, -1});
    }

    void fire_bolt(Vec3 from, Vec3 direction) {
        world_.objects.add(Bolt{}, {.position = from,
                                    .velocity = direction * rules_.bolt.speed,
                                    .shape = sphere(rules_.bolt.radius),
                                    .team = Team::enemy,
                                    .lifetime = rules_.bolt.lifetime});
    }

    void aim_turret(Target& target, Body& body) {
        const TurretRules& rules = rules_.turret;
        const bool engaged = ahead(body) <= rules.range && ahead(body) >= rules.closest &&
                             ship_body_.position.y <= rules.ceiling;
        if (engaged) {
            const Attitude aim = attitude_towards(lead(body.position));
            body.attitude.yaw = turn_towards(body.attitude.yaw, aim.yaw, rules.base_turn);
            body.attitude.pitch = turn_towards(body.attitude.pitch, aim.pitch, rules.gun_turn);
        }
        if (trigger(target.gun, rules.gun.warning, rules.gun.reload, engaged)) {
            const Vec3 barrel = rotation(body.attitude).forward;
            fire_bolt(body.position, barrel);
            tick_.burst("muzzle", body.position + barrel * 7);
            sound("enemy_shot", body.position);
        }
    }

    void arm_silo(Target& target, const Body& body) {
        const MissileRules& rules = rules_.missile;
        Gun& gun = target.gun;
        gun.reload = 0;
        const bool near = ahead(body) <= rules.silo_range && ahead(body) >= rules.silo_closest;
        if (trigger(gun, rules.silo_warning, 0, near && gun.shots == 0)) {
            launch_missile(body.position, {0, 1, 0});
        } else if (gun.charge == 1) {
            sound("silo", body.position);
        }
    }

    void guide_missile(const Target& target, Body& body) {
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
        if (heading.y < 0 &&
            body.position.y + heading.y * rules.speed * tick_seconds < rules.floor) {
            heading = normalized({heading.x, 0, heading.z}, {0, 0, -1});
        }
        body.velocity = heading * rules.speed;
        body.attitude = attitude_towards(heading);
    }

    // The fighters left on the ground are shared out among the waves.
    void launch_wave(const Row& row) {
        const FighterRules& rules = rules_.fighter;
        const Layout& layout = rules_.layout(world_);
        const std::int64_t survivors = std::max(layout.parked - world_.stats.grounded, 0);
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
    void fly_fighter(Target& target, Body& body) {
        const FighterRules& rules = rules_.fighter;
        const int arrival = to_ticks((rules.entry - rules.station) / rules.closing);
        const bool attacking = body.age >= arrival && body.age < arrival + rules.attack;
        body.velocity.z = ship_body_.velocity.z - (attacking ? 0 : rules.closing);
        // Coming to the ship's height makes it a fair target where there is no floor to judge by.
        const float rise = (ship_body_.position.y - body.position.y) / tick_seconds;
        body.velocity.y = attacking ? clamp(rise, -rules.seek, rules.seek) : 0;
        body.attitude.roll = clamp(-1.5F * body.velocity.x, -40, 40);
        if (trigger(target.gun, rules.gun.warning, rules.gun.reload, attacking)) {
            fire_bolt(body.position, lead(body.position));
            sound("enemy_shot", body.position);
        }
    }

    void summon_boss() {
        const BossRules& rules = rules_.boss;
        const Handle boss = world_.objects.add(
            Boss{}, {.position = {0, rules.height, ship_body_.position.z + rules.entry},
                     .shape = box(rules.size),
                     .team = Team::enemy});
        if (!boss) {
            return;
        }
        const Handle core = add_target(world_, rules_, rules.core, {},
                                       {.parent = boss, .mount = {0, 0, -rules.size.z / 2}});
        if (!core) {
            world_.objects.remove(boss);
            return;
        }
        world_.boss = boss;
        world_.objects.get<Boss>(boss)->core = core;
        world_.objects.get<Target>(core)->health = rules.phases[0].health;
        announce("warning");
    }

    void move(Boss& boss, Body& body) {
        const BossRules& rules = rules_.boss;
        const BossPhase& phase = rules.phases[boss.phase];
        const float gap = ahead(body) - rules.station;
        body.velocity.z = ship_body_.velocity.z - clamp(2 * gap, -rules.closing, rules.closing);
        if (boss.dying > 0) {
            collapse(boss, body);
            return;
        }
        const float angle = 360 * to_float(boss.clock % phase.period) / to_float(phase.period);
        const auto towards = [&](float goal, float now) {
            return clamp((goal - now) / tick_seconds, -rules.agility, rules.agility);
        };
        body.velocity.x = towards(phase.sway.x * sin_deg(angle), body.position.x);
        body.velocity.y =
            towards(rules.height + phase.sway.y * sin_deg(2 * angle), body.position.y);
        // The fight begins once it is nearly at its station.
        if (boss.clock > 0 || gap < rules.closing / 2) {
            if (++boss.clock == 1) {
                announce("boss_phase", 0.6F);
            }
        }
        if (trigger(boss.gun, phase.gun.warning, phase.gun.reload,
                    boss.clock >= rules.announcement)) {
            attack(boss, body);
        }
    }

    void attack(const Boss& boss, const Body& body) {
        const BossRules& rules = rules_.boss;
        const bool odd = boss.gun.shots % 2 == 1;
        const Vec3 hand = body.position + scaled(rules.hand, {odd ? 1.F : -1.F, 1, 1});
        switch (rules.phases[boss.phase].attack) {
        case BossPhase::Attack::cannons:
            fire_bolt(hand, lead(hand));
            tick_.burst("muzzle", hand, body.velocity);
            break;
        case BossPhase::Attack::missiles:
            launch_missile(hand, {0, 0, -1});
            return;
        case BossPhase::Attack::curtain:
            // A line of bolts through the ship's place: across, and the next time upright.
            const int reach = floor_to_int(flight_.reach / rules.curtain_spacing);
            for (int i = -reach; i <= reach; ++i) {
                const float along = to_float(i) * rules.curtain_spacing;
                fire_bolt({odd ? along : ship_body_.position.x,
                           odd ? ship_body_.position.y : flight_.rail_height + along, hand.z},
                          {0, 0, -1});
            }
            break;
        }
        sound("enemy_shot", hand);
    }

    void hit_core(Target& core, const Body& body) {
        if (world_.status.over || !count_down(core.health)) {
            return;
        }
        Boss& boss = *world_.objects.get<Boss>(world_.boss);
        reward(rules_.targets[core.type], body.position);
        feedback_.effects.burst(explosions_[core.type].effect, body.position, ship_body_.velocity);
        sound("big_explosion", body.position, 0.8F);
        clear_the_air();
        if (boss.phase + 1 < rules_.boss.phases.size()) {
            boss = {.phase = boss.phase + 1, .core = boss.core};
            core.health = rules_.boss.phases[boss.phase].health;
        } else {
            boss.dying = 1;
            boss.gun = {};
            world_.objects.remove(body.self);
            announce("boss_down", 1);
        }
    }

    void collapse(Boss& boss, Body& body) {
        const BossRules& rules = rules_.boss;
        const float fall = rules.height - rules.size.y / 2;
        body.velocity.x = 0;
        body.velocity.y = -fall / (to_float(rules.collapse) * tick_seconds);
        // The ship has won, whatever is left in its tank.
        ship_.fuel = std::max(ship_.fuel, 2);
        if (boss.dying % blast_beat == 0) {
            Random scatter{world_.ticks};
            tick_.burst("blast", body.position + scaled(scatter.in_sphere(), rules.size),
                        {0, 0, body.velocity.z});
            sound("explosion", body.position, 0.4F);
        }
        boss.dying = std::min(boss.dying + 1, rules.collapse);
        if (boss.dying == rules.collapse && ship_.wrecked == 0) {
            tick_.burst("meltdown", body.position, {0, 0, body.velocity.z / 2});
            sound("big_explosion", body.position, 1);
            world_.objects.remove(body.self);
            world_.boss = {};
            begin_tally();
        }
    }
};

} // namespace

void move_target(const Combat& combat, Target& target, Body& body) {
    Enemies(combat).move(target, body);
}

void launch_wave(const Combat& combat, const Row& row) {
    Enemies(combat).launch_wave(row);
}

void summon_boss(const Combat& combat) {
    Enemies(combat).summon_boss();
}

void move_boss(const Combat& combat, Boss& boss, Body& body) {
    Enemies(combat).move(boss, body);
}

void hit_core(const Combat& combat, Target& core, const Body& body) {
    Enemies(combat).hit_core(core, body);
}

} // namespace halfspace::fortress
