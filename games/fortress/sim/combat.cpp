// What the ship and the enemies share: sounds, shots, explosions, crashes, points and the tally.
#include "fortress/sim/logic.hpp"
#include "math/trig.hpp"

#include <algorithm>

namespace halfspace::fortress {

namespace {

// From a blast to its neighbour's, so that a row of tanks is seen to go up one by one.
constexpr int fuse_ticks = 7;
// Between the blasts that shake a boss apart.
constexpr int blast_beat = 11;
// What is destroyed nearer than this takes no revenge, as there would be no time to dodge.
constexpr float revenge_range = 70;
// A stray goes up to this many degrees wide of the ship.
constexpr float stray_angle = 11;
// Bolts leave so many places in the list free, for walls, targets and the ship's own shots.
constexpr int spare_objects = 36;

} // namespace

int chain_multiplier(const World& world, const ScoreRules& rules) {
    return world.stats.chain.multiplier(rules.chain);
}

int low_multiplier(const World& world, const ScoreRules& rules) {
    return world.ship_body().position.y <= rules.low ? rules.low_multiplier : 1;
}

void Combat::award(int points) {
    Status& status = world_.status;
    status.add_score(points);
    if (status.score >= rules_.score.extra_life && world_.events.extra_life_at == 0) {
        world_.events.extra_life_at = world_.ticks;
        ++status.lives;
        announce("extra_life");
    }
}

void Combat::earn(int points, Vec3 at) {
    const ScoreRules& rules = rules_.score;
    const int earned = points * chain_multiplier(world_, rules) * low_multiplier(world_, rules);
    award(earned);
    feedback_.effects.popup(earned, at);
    if (world_.stats.chain.add(rules.chain)) {
        announce("chain");
    }
}

void Combat::refuel(int fuel, Vec3 at) {
    if (fuel > 0) {
        float share = rules_.grades[world_.difficulty].fuel;
        for (int round = std::min(rules_.round(world_), 30); round > 0; --round) {
            share *= rules_.level.round_fuel;
        }
        const int gain = round_to_int(to_float(fuel) * share);
        ship_.fuel = std::min(ship_.fuel + gain, rules_.ship.fuel);
        sound("fuel", at);
    }
}

void Combat::reward(const TargetType& type, Vec3 at, int bonus) {
    // A Warden's arena has no end, so it must not pay to linger there.
    const bool lingering = rules_.warden && world_.objects.get<Warden>(world_.boss) != nullptr &&
                           world_.ticks - world_.events.stage_began >
                               static_cast<std::uint32_t>(rules_.warden->patience);
    if (!lingering || type.role == Role::core) {
        earn(type.points * bonus, at);
        world_.stats.kills += world_.tally.ticks == 0 ? 1 : 0;
    }
    refuel(type.fuel, at);
}

void Combat::destroy(const Target& target, const Body& body, int bonus) {
    const TargetType& type = rules_.type(target);
    explode(target, body);
    if (!world_.status.over) {
        reward(type, body.position, bonus);
    }
    if (target.lane >= 0) {
        world_.course.destroyed_in(target.row) |= static_cast<std::uint8_t>(1 << target.lane);
    }
    if (type.role == Role::parked && rules_.row(world_, target.row).stage == Stage::outer) {
        ++world_.stats.grounded;
    }
    if (type.grounded()) {
        world_.objects.add(Wreck{target.enemy.kind},
                           {.position = {body.position.x, 0, body.position.z}});
    }
    break_links(type, target, body, bonus);
    leave_drops(type, target, body);
    if (type.weapon) {
        take_revenge(body);
    }
}

// A radar blinds the guns beyond it, a generator drops the fields, and a tank lights its
// neighbours.
void Combat::break_links(const TargetType& type, const Target& target, const Body& body,
                         int bonus) {
    const auto mark = [&](int rows, std::uint8_t bit) {
        for (int row = target.row; row < target.row + rows; ++row) {
            world_.course.destroyed_in(row + 1) |= bit;
        }
    };
    if (type.guides > 0 && target.lane >= 0) {
        mark(type.guides, Course::blinded);
        tell(News::blinded);
    }
    if (type.powers > 0 && target.lane >= 0) {
        mark(type.powers, Course::unpowered);
        tell(News::field_down);
        announce("power_down");
    }
    if (type.blast == 0) {
        return;
    }
    world_.objects.each([&](const Target& other, const Body& its) {
        const TargetType& kind = rules_.type(other);
        if (other.fuse == 0 && kind.hide == Hide::soft && kind.role != Role::core &&
            length(its.position - body.position) <= type.blast) {
            Target& neighbour = *world_.objects.get<Target>(its.self);
            neighbour.fuse = fuse_ticks;
            neighbour.bonus = bonus;
        }
    });
}

void Combat::leave_drops(const TargetType& type, const Target& target, const Body& body) {
    for (const Drop& each : type.drops) {
        if (!each.comes(world_.random)) {
            continue;
        }
        for (int index = 0; index < each.count; ++index) {
            const float aside = 9 * (to_float(index) - to_float(each.count - 1) / 2);
            const Vec3 at = body.position + Vec3{aside, 0, 0};
            if (each.is_enemy) {
                release(each.what, at, {0, 0, body.velocity.z}, aside < 0);
            } else {
                drop(each.what, at);
            }
        }
    }
    Wave& wave = world_.defence.waves[target.wave % world_.defence.waves.size()];
    const bool remembered =
        world_.defence.waves_launched - target.wave < world_.defence.waves.size();
    if (target.wave > 0 && remembered && --wave.left == 0) {
        drop(wave.prize, body.position);
        sound("wiped_out", body.position);
    }
}

// After the ending, each gun that is destroyed fires back: more bolts in each round.
void Combat::take_revenge(const Body& body) {
    const int bolts = std::min(rules_.round(world_), 9) * rules_.level.revenge;
    if (bolts > 0 && ahead(body) > revenge_range) {
        const Weapon weapon{.aim = Weapon::Aim::at,
                            .fan = {std::min(bolts, 9), 1},
                            .spread = {6, 0},
                            .speed = rules_.bolt.speed,
                            .radius = rules_.bolt.radius,
                            .lifetime = rules_.bolt.lifetime};
        shoot(weapon, {}, body.position, body, surroundings(world_, rules_, true));
    }
}

void Combat::shoot(const Weapon& weapon, const Trigger& trigger, Vec3 muzzle, const Body& shooter,
                   const Surroundings& around) {
    int room = world_.objects.limit - spare_objects;
    world_.objects.each([&](const auto&, const Body&) { --room; });
    const auto add_bolt = [&](Vec3 position, Vec3 velocity, std::size_t kind) {
        if (room-- > 0) {
            world_.objects.add(Bolt{static_cast<std::uint8_t>(kind)},
                               {.position = position,
                                .velocity = velocity,
                                .acceleration = {0, -rules_.bolts[kind].fall, 0},
                                .shape = sphere(weapon.radius),
                                .team = Team::enemy,
                                .owner = shooter.self,
                                .lifetime = weapon.lifetime});
        }
    };
    for (const auto& [position, velocity] : fire(weapon, trigger, muzzle, around, world_.random)) {
        if (!weapon.launches) {
            add_bolt(position, velocity, weapon.shot);
        } else if (*weapon.launches == rules_.missile.type) {
            launch_missile(position, normalized(velocity - around.drift, {0, 1, 0}));
        } else {
            release(*weapon.launches, position, velocity, trigger.volleys % 2 == 0);
        }
    }
    // After the ending, each burst begins with bolts that scatter round the ship.
    const int strays =
        trigger.fired == 1 ? std::min(rules_.round(world_), 40) * rules_.level.strays : 0;
    for (int stray = 0; stray < strays; ++stray) {
        const float speed = rules_.bolt.speed * around.shot_speed * world_.random.between(0.7F, 1);
        const Vec3 wide = world_.random.in_sphere() * sin_deg(stray_angle);
        const Vec3 way = normalized(normalized(around.target - muzzle) + wide, {0, 0, -1});
        add_bolt(muzzle, way * speed + Vec3{0, 0, ship_body_.velocity.z}, 0);
    }
    sound(weapon.launches ? "launch" : "enemy_shot", muzzle);
}

void Combat::release(std::size_t type, Vec3 at, Vec3 velocity, bool mirrored) {
    add_target(world_, rules_, type, {.enemy = {.place = {.mirrored = mirrored}}, .home = at},
               {.position = at, .velocity = velocity, .attitude = {.yaw = 180}});
}

void Combat::drop(std::size_t item, Vec3 at) {
    world_.objects.add(Item{static_cast<std::uint8_t>(item)}, {.position = at});
}

void Combat::spend(const Body& shot, Vec3 at, std::string_view noise) {
    tick_.burst("sparks", {at.x, std::max(at.y, 1.F), at.z});
    sound(noise, at);
    world_.objects.remove(shot.self);
}

void Combat::tell(News news) {
    world_.events.news = news;
    world_.events.news_at = world_.ticks;
}

void Combat::crash(Crash cause) {
    tick_.burst("crash", ship_body_.position);
    ship_ = {.fuel = ship_.fuel,
             .wrecked = 1,
             .restart = restart_point(ship_body_.position.z),
             .cause = cause};
    ship_body_.velocity = {0, 0, ship_body_.velocity.z};
    Arms& arms = world_.arms;
    arms = {.weapon = arms.weapon, .step = static_cast<std::uint8_t>(std::max(arms.step - 1, 0))};
    Status& status = world_.status;
    ++status.deaths;
    ++world_.stats.deaths;
    world_.stats.chain.snap();
    world_.defence.alarm = 0;
    status.over = count_down(status.lives);
    announce("crash", 1);
    if (status.over) {
        announce("game_over");
    }
}

// Back along the rail, but never out of the level, away from the boss or out of the escape, and
// then further back until no wall is near.
float Combat::restart_point(float z) const {
    const Course& course = world_.course;
    const Stage first = world_.boss ? Stage::boss : Stage::outer;
    const float earliest = course.escape > 0
                               ? std::min(row_position(course.escape).z, z)
                               : row_position(course.origin + rules_.layout(world_).start(first)).z;
    z -= rules_.crash.rewind;
    for (int row = row_at(z + rules_.crash.clearance); row >= row_at(z) - 1 && z > earliest;
         --row) {
        if (rules_.row(world_, row).wall) {
            z = std::min(z, row_position(row).z - rules_.crash.clearance);
        }
    }
    return std::max(z, earliest);
}

// One tick of a boss that has been falling for `ticks`.
void Combat::shake_apart(Vec3 middle, Vec3 size, int ticks) {
    // The ship has won, whatever is left in its tank.
    ship_.fuel = std::max(ship_.fuel, 2);
    if (ticks % blast_beat == 0) {
        Random scatter{world_.ticks};
        tick_.burst("blast", middle + scaled(scatter.in_sphere(), size),
                    {0, 0, ship_body_.velocity.z});
        sound("explosion", middle, 0.4F);
    }
}

void Combat::finish_boss(const Body& body) {
    tick_.burst("meltdown", body.position, {0, 0, body.velocity.z / 2});
    sound("big_explosion", body.position, 1);
    world_.objects.remove(body.self);
    world_.boss = {};
    if (rules_.layout(world_).escape_length() == 0) {
        begin_tally();
        return;
    }
    world_.course.escape = std::max(world_.course.fresh_row, 1);
    world_.events.stage_began = world_.ticks;
    ship_.fuel = rules_.ship.fuel;
    announce("warning");
}

// The next level is laid out just beyond sight, and the tally fills the way there.
void Combat::begin_tally() {
    const ScoreRules& rules = rules_.score;
    const bool ending = rules_.is_last(world_);
    world_.tally = {.ticks = 1,
                    .bonuses = {ending ? rules.ending_bonus : rules.clear_bonus,
                                std::min(world_.stats.kills, 9999) * rules.kill_bonus,
                                ship_.fuel / ticks_per_second * rules.fuel_bonus,
                                world_.stats.deaths == 0 ? rules.flawless_bonus : 0}};
    world_.course.level = world_.status.level + 1;
    world_.course.origin = world_.course.fresh_row + (ending ? rules_.level.ending : 0);
    world_.course.escape = 0;
    deal(world_.course, rules_.layout(world_));
    if (rules_.round(world_) == 0 &&
        world_.status.lives < rules_.grades[world_.difficulty].most_lives) {
        world_.status.lives += rules.clear_lives;
    }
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
    // It is heard from the ship, where +x is left. Distance is left out: nearly everything happens
    // ahead, so the mix would lean to one side.
    feedback_.sound(name, (ship_body_.position.x - source.x) / 70, rumble);
}

void Combat::explode(const Target& target, const Body& body) {
    const Explosion& art = explosions_[target.enemy.kind];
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
        const TargetType& type = rules_.type(target);
        if (type.launched() && type.role != Role::core) {
            world_.objects.remove(body.self);
        }
    });
}

} // namespace halfspace::fortress
