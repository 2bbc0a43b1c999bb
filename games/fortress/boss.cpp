// The Warden: it backs away down the arena, and can be hurt only in its core.
#include "fortress/logic.hpp"
#include "fortress/spawn.hpp"
#include "math/trig.hpp"

#include <algorithm>

namespace halfspace::fortress {
namespace {

// Between the blasts that shake it apart.
constexpr int blast_beat = 11;

} // namespace

bool core_open(const Boss& boss, const BossRules& rules) {
    const BossPhase& phase = rules.phases[boss.phase];
    const int fought = boss.clock - rules.announcement;
    return boss.dying == 0 && fought >= 0 && fought % (phase.open + phase.shut) < phase.open;
}

void Logic::summon_boss() {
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

void Logic::behave(Boss& boss, Body& body) {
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
    body.velocity.y = towards(rules.height + phase.sway.y * sin_deg(2 * angle), body.position.y);
    // The fight begins once it is nearly at its station.
    if (boss.clock > 0 || gap < rules.closing / 2) {
        if (++boss.clock == 1) {
            announce("boss_phase", 0.6F);
        }
    }
    if (trigger(boss.gun, phase.gun, boss.clock >= rules.announcement)) {
        attack(boss, body);
    }
}

void Logic::attack(const Boss& boss, const Body& body) {
    const BossRules& rules = rules_.boss;
    const bool odd = boss.gun.shots % 2 == 1;
    const Vec3 hand = body.position + scaled(rules.hand, {odd ? 1.F : -1.F, 1, 1});
    switch (rules.phases[boss.phase].attack) {
    case BossPhase::Attack::cannons:
        fire_bolt(hand, lead(hand));
        feedback_.effects.burst(art_.muzzle, hand, body.velocity);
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

void Logic::hit_core(Target& core, const Body& body) {
    if (world_.status.over || !count_down(core.health)) {
        return;
    }
    Boss& boss = *world_.objects.get<Boss>(world_.boss);
    reward(rules_.targets[core.type], body.position);
    feedback_.effects.burst(art_.targets[core.type].explosion, body.position, ship_body_.velocity);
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

void Logic::collapse(Boss& boss, Body& body) {
    const BossRules& rules = rules_.boss;
    const float fall = rules.height - rules.size.y / 2;
    body.velocity.x = 0;
    body.velocity.y = -fall / (to_float(rules.collapse) * tick_seconds);
    // The ship has won, whatever is left in its tank.
    ship_.fuel = std::max(ship_.fuel, 2);
    if (boss.dying % blast_beat == 0) {
        Random scatter{world_.ticks};
        feedback_.effects.burst(art_.blast, body.position + scaled(scatter.in_sphere(), rules.size),
                                {0, 0, body.velocity.z});
        sound("explosion", body.position, 0.4F);
    }
    boss.dying = std::min(boss.dying + 1, rules.collapse);
    if (boss.dying == rules.collapse && ship_.wrecked == 0) {
        feedback_.effects.burst(art_.meltdown, body.position, {0, 0, body.velocity.z / 2});
        sound("big_explosion", body.position, 1);
        world_.objects.remove(body.self);
        world_.boss = {};
        begin_tally();
    }
}

} // namespace halfspace::fortress
