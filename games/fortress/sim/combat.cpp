// What the ship and the enemies share: sounds, missiles, explosions, points and the tally.
#include "fortress/sim/logic.hpp"

#include <algorithm>

namespace halfspace::fortress {

bool core_open(const Boss& boss, const BossRules& rules) {
    const BossPhase& phase = rules.phases[boss.phase];
    const int fought = boss.clock - rules.announcement;
    return boss.dying == 0 && fought >= 0 && fought % (phase.open + phase.shut) < phase.open;
}

int chain_multiplier(const World& world, const ScoreRules& rules) {
    return world.stats.chain.multiplier(rules.chain);
}

int low_multiplier(const World& world, const ScoreRules& rules) {
    return world.ship_body().position.y <= rules.low ? rules.low_multiplier : 1;
}

void Combat::award(int points) {
    Status& status = world_.status;
    status.add_score(points);
    if (status.score >= rules_.score.extra_life && world_.extra_life_at == 0) {
        world_.extra_life_at = world_.ticks;
        ++status.lives;
        announce("extra_life");
    }
}

void Combat::reward(const TargetType& type, Vec3 at) {
    const ScoreRules& rules = rules_.score;
    const int chained = chain_multiplier(world_, rules);
    // The boss's arena has no end, so it must not pay to linger there.
    const bool lingering = world_.boss && world_.ticks - world_.stage_began >
                                              static_cast<std::uint32_t>(rules_.boss.patience);
    if (!lingering || type.role == Role::core) {
        const int points = type.points * chained * low_multiplier(world_, rules);
        award(points);
        feedback_.effects.popup(points, at);
        world_.stats.kills += world_.tally.ticks == 0 ? 1 : 0;
        world_.stats.chain.add(rules.chain);
    }
    if (chain_multiplier(world_, rules) > chained) {
        announce("chain");
    }
    if (type.fuel > 0) {
        const int fuel = round_to_int(to_float(type.fuel) * rules_.grades[world_.difficulty].fuel);
        ship_.fuel = std::min(ship_.fuel + fuel, rules_.ship.fuel);
        sound("fuel", at);
    }
}

void Combat::destroy(const Target& target, const Body& body) {
    const TargetType& type = rules_.targets[target.type];
    explode(target, body);
    if (!world_.status.over) {
        reward(type, body.position);
    }
    if (target.lane >= 0) {
        world_.course.destroyed_in(target.row) |= static_cast<std::uint8_t>(1 << target.lane);
    }
    if (type.role == Role::parked && rules_.row(world_, target.row).stage == Stage::outer) {
        ++world_.stats.grounded;
    }
    if (type.grounded()) {
        world_.objects.add(Wreck{target.type}, {.position = {body.position.x, 0, body.position.z}});
    }
}

// The next level is laid out just beyond sight, and the tally fills the way there.
void Combat::begin_tally() {
    const ScoreRules& rules = rules_.score;
    world_.tally = {.ticks = 1,
                    .bonuses = {rules.clear_bonus,
                                std::min(world_.stats.kills, 9999) * rules.kill_bonus,
                                ship_.fuel / ticks_per_second * rules.fuel_bonus,
                                world_.stats.deaths == 0 ? rules.flawless_bonus : 0}};
    world_.course.level = world_.status.level + 1;
    world_.course.origin = world_.course.fresh_row;
    world_.objects.remove_all<Block>();
    announce("banner");
}

void Combat::keep_score() {
    world_.stats.chain.tick(rules_.score.chain);
    Tally& tally = world_.tally;
    tally.ticks += tally.ticks > 0 ? 1 : 0;
    if (tally.ticks > 0 && tally.ticks % rules_.score.tally_step == 0 &&
        tally.paid < static_cast<int>(tally.bonuses.size())) {
        award(tally.bonuses[static_cast<std::size_t>(tally.paid++)]);
        announce("tally");
    }
}

void Combat::sound(std::string_view name, Vec3 source, float rumble) {
    // Further along the rail is further right on the screen, and +x is left.
    feedback_.sound(name, (source.z - ship_body_.position.z - source.x) / 200, rumble);
}

void Combat::explode(const Target& target, const Body& body) {
    const Explosion& art = explosions_[target.type];
    feedback_.effects.burst(art.effect, body.position, body.velocity / 2);
    sound(art.sound, body.position, art.rumble);
    world_.objects.remove(body.self);
}

void Combat::launch_missile(Vec3 from, Vec3 direction) {
    add_target(world_, rules_, rules_.missile.type, {},
               {.position = from,
                .velocity = direction * rules_.missile.speed,
                .attitude = attitude_towards(direction)});
    tick_.burst("muzzle", from);
    sound("missile", from, 0.2F);
}

// Takes away all that has been fired or launched at the ship.
void Combat::clear_the_air() {
    world_.objects.remove_all<Bolt>();
    world_.objects.each([&](const Target& target, const Body& body) {
        const Role role = rules_.targets[target.type].role;
        if (role == Role::missile || role == Role::fighter) {
            world_.objects.remove(body.self);
        }
    });
}

} // namespace halfspace::fortress
