// The attackers that have a `role` and a table of their own in place of moves and a weapon:
// turrets, silos, fighters and the Warden of a [boss] table. The rules of edition 1 are written in
// these, and its replays depend on each step of their arithmetic.
#include "fortress/sim/logic.hpp"
#include "math/intercept.hpp"
#include "math/trig.hpp"

#include <algorithm>

namespace halfspace::fortress {
namespace {

class Roles : Combat {
public:
    explicit Roles(const Combat& combat) : Combat(combat) {}

    void play(Target& target, Body& body) {
        const Role role = rules_.type(target).role;
        if (role == Role::turret && rules_.turret) {
            aim_turret(*rules_.turret, target.enemy.trigger, body);
        } else if (role == Role::silo) {
            arm_silo(target.enemy.trigger, body);
        } else if (role == Role::fighter && rules_.fighter) {
            fly_fighter(*rules_.fighter, target.enemy.trigger, body);
        }
    }

    // Reloads, then glows, for as long as a shot is wanted. True at the moment to fire.
    bool trigger(Trigger& gun, int warning, int reload, bool wanted) const {
        if (!wanted || ship_.wrecked > 0) {
            gun.charge = 0;
            return false;
        }
        if (!count_down(gun.wait) || gun.charge++ < warning) {
            return false;
        }
        gun = {.wait = round_to_int(to_float(reload) * rules_.grades[world_.difficulty].reload),
               .volleys = static_cast<std::uint16_t>(gun.volleys + 1)};
        return true;
    }

    // The way to fire so as to meet a ship that keeps its course.
    [[nodiscard]] Vec3 lead(Vec3 from) const {
        const Vec3 offset = ship_body_.position - from;
        const auto meeting = intercept(offset, ship_body_.velocity, rules_.bolt.speed);
        return normalized(meeting ? meeting->direction : offset, {0, 0, -1});
    }

    void fire_bolt(Vec3 from, Vec3 direction) {
        world_.objects.add(Bolt{}, ball(from, rules_.bolt.radius, Team::enemy,
                                        direction * rules_.bolt.speed, rules_.bolt.lifetime));
    }

    void aim_turret(const TurretRules& rules, Trigger& gun, Body& body) {
        const bool engaged = ahead(body) <= rules.range && ahead(body) >= rules.closest &&
                             ship_body_.position.y <= rules.ceiling;
        if (engaged) {
            const Attitude aim = attitude_towards(lead(body.position));
            body.attitude.yaw = turn_towards(body.attitude.yaw, aim.yaw, rules.base_turn);
            body.attitude.pitch = turn_towards(body.attitude.pitch, aim.pitch, rules.gun_turn);
        }
        if (trigger(gun, rules.gun.warning, rules.gun.reload, engaged)) {
            const Vec3 barrel = rotation(body.attitude).forward;
            fire_bolt(body.position, barrel);
            tick_.burst("muzzle", body.position + barrel * 7);
            sound("enemy_shot", body.position);
        }
    }

    void arm_silo(Trigger& gun, const Body& body) {
        const MissileRules& rules = rules_.missile;
        gun.wait = 0;
        const bool near = ahead(body) <= rules.silo_range && ahead(body) >= rules.silo_closest;
        if (trigger(gun, rules.silo_warning, 0, near && gun.volleys == 0)) {
            launch_missile(body.position, {0, 1, 0});
        } else if (gun.charge == 1) {
            sound("silo", body.position);
        }
    }

    // The fighters left on the ground are shared out among the waves.
    void scramble(const FighterRules& rules, const Row& row) {
        const std::vector<Vec3>& formation = rules_.maps.things[row.formation].formation;
        const int waves = std::max(rules_.layout(world_).waves, 1);
        const Layout& layout = rules_.layout(world_);
        const std::int64_t survivors = std::max(layout.parked - world_.stats.grounded, 0);
        const std::int64_t share =
            survivors * (row.wave + 1) / waves - survivors * row.wave / waves;
        const auto count =
            std::min(static_cast<std::size_t>(rules.escort + share), formation.size());
        const float phase = to_float(180 * world_.random.below(2));
        for (std::size_t i = 0; i < count; ++i) {
            const Vec3 home = formation[i];
            const Trigger gun{.wait = world_.random.below(rules.gun.hesitation)};
            add_target(world_, rules_, rules.type,
                       {.enemy = {.trigger = gun}, .home = home, .phase = phase},
                       {.position = home + Vec3{0, 0, ship_body_.position.z + rules.entry},
                        .attitude = {.yaw = 180}});
        }
        if (count > 0) {
            announce("fighter");
        }
    }

    // It closes to its station, weaves and fires there, and then dashes past.
    void fly_fighter(const FighterRules& rules, Trigger& gun, Body& body) {
        const int arrival = to_ticks((rules.entry - rules.station) / rules.closing);
        const bool attacking = body.age >= arrival && body.age < arrival + rules.attack;
        body.velocity.z = ship_body_.velocity.z - (attacking ? 0 : rules.closing);
        // Coming to the ship's height makes it a fair target where there is no floor to judge by.
        const float rise = (ship_body_.position.y - body.position.y) / tick_seconds;
        body.velocity.y = attacking ? clamp(rise, -rules.seek, rules.seek) : 0;
        body.attitude.roll = clamp(-1.5F * body.velocity.x, -40, 40);
        if (trigger(gun, rules.gun.warning, rules.gun.reload, attacking)) {
            fire_bolt(body.position, lead(body.position));
            sound("enemy_shot", body.position);
        }
    }

    void summon(const WardenRules& rules) {
        const Handle boss = world_.objects.add(
            Warden{}, {.position = {0, rules.height, ship_body_.position.z + rules.entry},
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
        world_.objects.get<Warden>(boss)->core = core;
        world_.objects.get<Target>(core)->enemy.health = rules.phases[0].health;
        announce("warning");
    }

    void move(const WardenRules& rules, Warden& boss, Body& body) {
        const WardenPhase& phase = rules.phases[boss.phase];
        const float gap = ahead(body) - rules.station;
        body.velocity.z = ship_body_.velocity.z - clamp(2 * gap, -rules.closing, rules.closing);
        if (boss.dying > 0) {
            collapse(rules, boss, body);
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
            attack(rules, boss, body);
        }
    }

    void attack(const WardenRules& rules, const Warden& boss, const Body& body) {
        const bool odd = boss.gun.volleys % 2 == 1;
        const Vec3 hand = body.position + scaled(rules.hand, {odd ? 1.F : -1.F, 1, 1});
        switch (rules.phases[boss.phase].attack) {
        case WardenPhase::Attack::cannons:
            fire_bolt(hand, lead(hand));
            tick_.burst("muzzle", hand, body.velocity);
            break;
        case WardenPhase::Attack::missiles:
            launch_missile(hand, {0, 0, -1});
            return;
        case WardenPhase::Attack::curtain:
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

    void hit_core(const Body& shot, Target& core, const Body& body, Vec3 at) {
        Warden* const warden = world_.objects.get<Warden>(world_.boss);
        if (warden == nullptr || !rules_.warden || !core_open(*warden, *rules_.warden)) {
            spend(shot, at, "spark");
            return;
        }
        spend(shot, at, "boss_hit");
        if (!core.enemy.hurt(world_.status.over ? 0 : 1) || world_.status.over) {
            return;
        }
        Warden& boss = *warden;
        reward(rules_.type(core), body.position);
        feedback_.effects.burst(explosions_[core.enemy.kind].effect, body.position,
                                ship_body_.velocity);
        sound("big_explosion", body.position, 0.8F);
        clear_the_air();
        if (boss.phase + 1 < rules_.warden->phases.size()) {
            boss = {.phase = boss.phase + 1, .core = boss.core};
            core.enemy.health = rules_.warden->phases[boss.phase].health;
        } else {
            boss.dying = 1;
            boss.gun = {};
            world_.objects.remove(body.self);
            announce("boss_down", 1);
        }
    }

    void collapse(const WardenRules& rules, Warden& boss, Body& body) {
        const float fall = rules.height - rules.size.y / 2;
        body.velocity.x = 0;
        body.velocity.y = -fall / (to_float(rules.collapse) * tick_seconds);
        shake_apart(body.position, rules.size, boss.dying);
        boss.dying = std::min(boss.dying + 1, rules.collapse);
        if (boss.dying == rules.collapse && ship_.wrecked == 0) {
            finish_boss(body);
        }
    }

    [[nodiscard]] const Rules& rules() const { return rules_; }
};

} // namespace

bool core_open(const Warden& warden, const WardenRules& rules) {
    const WardenPhase& phase = rules.phases[warden.phase];
    const int fought = warden.clock - rules.announcement;
    return warden.dying == 0 && fought >= 0 && fought % (phase.open + phase.shut) < phase.open;
}

void play_role(const Combat& combat, Target& target, Body& body) {
    Roles(combat).play(target, body);
}

void scramble(const Combat& combat, const Row& row) {
    if (Roles roles(combat); const auto& fighter = roles.rules().fighter) {
        roles.scramble(*fighter, row);
    }
}

void summon_warden(const Combat& combat) {
    if (Roles roles(combat); const auto& warden = roles.rules().warden) {
        roles.summon(*warden);
    }
}

void move_warden(const Combat& combat, Warden& warden, Body& body) {
    if (Roles roles(combat); const auto& rules = roles.rules().warden) {
        roles.move(*rules, warden, body);
    }
}

void hit_core(const Combat& combat, const Body& shot, Target& core, const Body& body, Vec3 at) {
    Roles(combat).hit_core(shot, core, body, at);
}

} // namespace halfspace::fortress
