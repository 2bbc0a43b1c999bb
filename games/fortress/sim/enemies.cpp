// Enemies and bosses as the rules describe them. The engine moves each along its path and works its
// weapon (game/enemy.hpp, game/boss.hpp); this adds the rail, waves, searchlights and missiles.
#include "fortress/sim/logic.hpp"
#include "math/trig.hpp"

namespace halfspace::fortress {
namespace {

// Units ahead of the ship at which a wave or a boss appears: past any screen's edge.
constexpr float entry = 270;
// Nothing fires from nearer than this, where there would be no time to dodge.
constexpr float point_blank = 35;
// The units a second with which a boss comes to its station, and the ticks that it takes to fall.
constexpr float boss_closing = 110;
constexpr int collapse_ticks = 130;
// A boss whose patience has run out takes a ship, and then another after each of these.
constexpr int overtime = 20 * ticks_per_second;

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
        const TargetType& type = rules_.type(target);
        if (target.fuse > 0 && count_down(target.fuse)) {
            destroy(target, body, target.bonus);
            return;
        }
        if (type.weapon || !type.path.moves.empty()) {
            follow_orders(type, target, body);
        } else {
            count_down(target.enemy.flash);
        }
        if (type.sway > 0) {
            const float angle =
                target.phase + 360 * to_float(body.age) / to_float(type.sway_period);
            const float x = target.home.x + type.sway * sin_deg(angle);
            body.velocity.x = (x - body.position.x) / tick_seconds;
        }
        if (type.beam > 0) {
            search(type, target, body);
        }
        if (type.role == Role::missile) {
            guide_missile(target, body);
        } else if (type.role != Role::plain) {
            play_role(*this, target, body);
        }
    }

    void launch_wave(const Row& row, int number) {
        const Thing& wave = rules_.maps.things[row.formation];
        if (!wave.enemy) {
            scramble(*this, row);
            return;
        }
        Random dice{world_.course.seed * 31 + static_cast<std::uint64_t>(number)};
        if (wave.reserve && !called_up(world_, rules_, dice.between(0, 1))) {
            return;
        }
        const std::uint32_t serial = ++world_.defence.waves_launched;
        world_.defence.waves[serial % world_.defence.waves.size()] = {
            static_cast<int>(wave.formation.size()), static_cast<std::uint8_t>(wave.prize)};
        const float side = dice.below(2) == 0 ? 1 : -1;
        int index = 0;
        for (const Vec3 place : wave.formation) {
            const Vec3 home = scaled(place, {side, 1, 1});
            // They take turns to fire, so that their bolts do not come as one.
            const Enemy enemy{.place = {.mirrored = side < 0}, .trigger = {.wait = 17 * index}};
            add_target(
                world_, rules_, *wave.enemy,
                {.enemy = enemy, .home = home, .wave = serial, .delay = wave.stagger * index},
                {.position = home + Vec3{0, 0, ship_body_.position.z + entry},
                 .attitude = {.yaw = 180}});
            ++index;
        }
        announce("fighter");
    }

    void summon_boss() {
        const std::optional<std::size_t> index = rules_.layout(world_).guardian;
        if (!index) {
            summon_warden(*this);
            return;
        }
        const BossType& type = rules_.bosses[*index];
        const BossFight fight{type};
        const Handle boss = world_.objects.add(
            Boss{}, {.position = {0, type.height, ship_body_.position.z + entry}});
        world_.fight = fight.begin(*index, false, rules_.toughness(world_));
        for (std::size_t part = 0; part < type.parts.size() && boss; ++part) {
            if (!world_.objects.add(Part{static_cast<std::uint8_t>(part)},
                                    {.shape = box(type.parts[part].size),
                                     .team = Team::enemy,
                                     .parent = boss,
                                     .mount = fight.mount(world_.fight, part)})) {
                // It comes once there is room for all of it.
                world_.objects.remove(boss);
                return;
            }
        }
        if (boss) {
            world_.boss = boss;
            world_.fight.place.mirrored = world_.random.below(2) == 0;
            announce("warning");
        }
    }

    void move_boss(Body& body) {
        BossState& state = world_.fight;
        const BossType& type = rules_.bosses[state.kind];
        const BossFight fight{type};
        const Surroundings around = surroundings(world_, rules_, true);
        const float gap = ahead(body) - type.station - state.place.travelled.z;
        body.velocity = around.drift;
        // The fight begins once it is nearly at its station, and waits for a new ship.
        if (ship_.wrecked == 0 && (state.age > 0 || gap < 20)) {
            if (state.clock == 0 && !fight.beaten(state)) {
                announce("boss_phase", 0.6F);
            }
            fight.tick(state, body, around,
                       [&](const BossAttack& attack, Deed deed, const Trigger& trigger, Vec3 from) {
                           if (deed == Deed::warns) {
                               sound("charge", from);
                           } else {
                               shoot(attack.weapon, trigger, from, body, around);
                           }
                       });
        }
        body.velocity.z -= clamp(3 * gap, -boss_closing, boss_closing);
        world_.objects.each([&](const Part& part, const Body& its) {
            world_.objects.body(its.self)->mount = fight.mount(state, part.index);
        });
        if (ship_.wrecked > 0) {
            return;
        }
        if (fight.beaten(state)) {
            body.velocity.y = -6;
            shake_apart(body.position, {26, 18, 18}, state.clock);
            if (state.clock >= collapse_ticks) {
                finish_boss(body);
            }
        } else if (fight.time_left(state) == 0) {
            state.age = std::max(type.patience - overtime, 1);
            crash(Crash::time);
        }
    }

    void hit_part(const Shot& shot, const Body& body, const Part& part, Vec3 at) {
        if (world_.status.over || !exposed(world_, rules_, part, shot.source)) {
            spend(body, at, "spark");
            return;
        }
        spend(body, at, "boss_hit");
        const BossType& type = rules_.bosses[world_.fight.kind];
        const BossFight fight{type};
        const Blow blow = fight.hit(world_.fight, part.index, shot.damage);
        // Hits keep a chain alive, or none would last from one part to the next.
        world_.stats.chain.add(rules_.score.chain, 0);
        world_.objects.each([&](const Part& each, const Body& its) {
            if (has_part(blow.broken, each.index)) {
                if (const int points = type.parts[each.index].points; points > 0) {
                    earn(points * shot.bonus, its.position);
                }
                refuel(type.extras[each.index].fuel, its.position);
                tick_.burst("rupture", its.position, {0, 0, ship_body_.velocity.z});
                sound("big_explosion", its.position, 0.8F);
                world_.objects.remove(its.self);
            }
        });
        if (blow.phase_ended) {
            clear_the_air();
            if (fight.beaten(world_.fight)) {
                announce("boss_down", 1);
            }
        }
    }

private:
    void follow_orders(const TargetType& type, Target& target, Body& body) {
        Enemy& enemy = target.enemy;
        const bool begun = enemy.place.move > 0 || enemy.place.clock > 0;
        if (!count_down(target.delay) || (!begun && ahead(body) > type.wakes)) {
            count_down(enemy.flash);
            body.velocity = {0, 0, type.keeps_pace ? ship_body_.velocity.z : 0};
            return;
        }
        Surroundings around = surroundings(world_, rules_, type.keeps_pace);
        around.exposed = around.exposed && ahead(body) > point_blank &&
                         in_range(around.target.y, type.sees.x, type.sees.y) &&
                         !dormant(world_, type, target);
        const Deed deed = act(enemy, body, type, around);
        const bool strayed = std::abs(body.position.x) > 300 || std::abs(body.position.y) > 300 ||
                             ahead(body) > 500 || (type.keeps_pace && ahead(body) < -70);
        if (deed == Deed::leaves || strayed) {
            world_.objects.remove(body.self);
        } else if (deed == Deed::fires && type.weapon) {
            shoot(*type.weapon, enemy.trigger, body.position, body, around);
        } else if (deed == Deed::warns && type.weapon && type.weapon->launches) {
            sound("silo", body.position);
        }
        if (type.keeps_pace) {
            body.attitude.roll =
                approach(body.attitude.roll, clamp(-1.5F * body.velocity.x, -45, 45), 4);
            body.attitude.pitch = approach(body.attitude.pitch, clamp(body.velocity.y, -25, 25), 2);
        }
    }

    void search(const TargetType& type, const Target& target, const Body& body) {
        const Vec3 offset = ship_body_.position - body.position;
        if (ship_.wrecked > 0 || std::abs(offset.z) > 6) {
            return;
        }
        const Vec3 beam = beam_of(type, target, body);
        const Vec3 across{offset.x, offset.y, 0};
        if (length(flattened(across, beam)) < 3 + 0.16F * dot(across, beam)) {
            if (world_.defence.alarm < type.alarm / 2) {
                announce("siren", 0.3F);
            }
            world_.defence.alarm = std::max(world_.defence.alarm, type.alarm);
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
};

} // namespace

Surroundings surroundings(const World& world, const Rules& rules, bool keeps_pace) {
    const Body& ship = world.ship_body();
    const Grade& grade = rules.grades[world.difficulty];
    const float levels = to_float(world.status.level - 1);
    return {.target = ship.position,
            .target_velocity = ship.velocity,
            .drift = {0, 0, keeps_pace ? ship.velocity.z : 0},
            .exposed = world.ship().wrecked == 0 && world.tally.ticks == 0,
            .reload = grade.reload / (1 + rules.level.fury_gain * levels),
            .shot_speed = grade.shot_speed * std::min(1 + rules.level.shot_gain * levels, 8.F)};
}

bool dormant(const World& world, const TargetType& type, const Target& target) {
    return (type.guided && target.lane >= 0 && world.course.has(target.row, Course::blinded)) ||
           (type.sleeps && world.defence.alarm == 0);
}

Vec3 beam_of(const TargetType& type, const Target& target, const Body& body) {
    const float turn = to_float(body.age % type.sway_period) / to_float(type.sway_period);
    const float angle = type.beam * sin_deg(target.phase + 360 * turn);
    return {sin_deg(angle), cos_deg(angle), 0};
}

bool exposed(const World& world, const Rules& rules, const Part& part, Source source) {
    const BossType& type = rules.bosses[world.fight.kind];
    return type.extras[part.index].weak_to.value_or(source) == source &&
           has_part(BossFight{type}.vulnerable(world.fight), part.index);
}

void move_target(const Combat& combat, Target& target, Body& body) {
    Enemies(combat).move(target, body);
}

void launch_wave(const Combat& combat, const Row& row, int number) {
    Enemies(combat).launch_wave(row, number);
}

void summon_boss(const Combat& combat) {
    Enemies(combat).summon_boss();
}

void move_boss(const Combat& combat, Body& body) {
    Enemies(combat).move_boss(body);
}

void hit_part(const Combat& combat, const Shot& shot, const Body& body, const Part& part, Vec3 at) {
    Enemies(combat).hit_part(shot, body, part, at);
}

} // namespace halfspace::fortress
