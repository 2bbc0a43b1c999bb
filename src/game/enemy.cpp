#include "game/enemy.hpp"

#include "content/text/text.hpp"
#include "math/intercept.hpp"
#include "math/trig.hpp"

namespace halfspace {
namespace {

constexpr float farthest = 5000;
constexpr float fastest = 2000;

int read_ticks_or(const Toml& seconds, float fallback) {
    return to_ticks(seconds.number_or(fallback, 0, 3600));
}

PathMove read_move(const Toml& table) {
    PathMove move{.ticks = table["seconds"].present() ? read_ticks(table["seconds"]) : 0,
                  .velocity = table["velocity"].vec3_or({}, -fastest, fastest),
                  .sway = read_sway(table),
                  .seek = table["seek"].vec3_or({}, 0, fastest),
                  .chase = table["chase"].number_or(0, 0, fastest),
                  .turn_per_tick = table["turn"].number_or(90, 0, 3600) * tick_seconds,
                  .fires = table["fires"].flag_or(true)};
    if (table["to"].present()) {
        move.to = table["to"].vec3(-farthest, farthest);
        if (move.ticks == 0) {
            table["to"].fail("a move to a place needs the 'seconds' that it takes");
        }
    }
    return move;
}

void read_pattern(const Toml& table, Weapon& weapon) {
    if (const Toml aim = table["aim"]; aim.is_list()) {
        weapon.aim = Weapon::Aim::fixed;
        weapon.direction = normalized(aim.vec3());
        if (weapon.direction == Vec3{}) {
            aim.fail("this is no direction");
        }
    } else {
        weapon.aim = aim.choice_or(Weapon::Aim::lead, {"lead", "at"});
    }
    if (const Toml fan = table["fan"]; fan.present()) {
        const std::vector<Toml> sides = fan.items(2, 2);
        weapon.fan = {sides[0].integer(1, max_rounds), sides[1].integer(1, max_rounds)};
        if (weapon.fan[0] * weapon.fan[1] > max_rounds) {
            fan.fail("a volley has at most " + std::to_string(max_rounds) + " shots");
        }
    }
    weapon.spread = table["spread"].vec2_or({}, -180, 180);
    weapon.spacing = table["spacing"].vec2_or({}, 0, 500);
    weapon.hole = table["hole"].integer_or(0, 0, weapon.fan[weapon.fan[0] > 1 ? 0 : 1] - 1);
    weapon.ring = table["ring"].integer_or(0, 0, max_rounds);
    weapon.cone = table["cone"].number_or(15, 0, 180);
    weapon.spin = table["spin"].number_or(0, -360, 360);
    weapon.sweep = table["sweep"].number_or(0, -180, 180);
    if (weapon.ring > 0 && table["fan"].present()) {
        table["ring"].fail("a volley is a 'ring' or a 'fan', and not both");
    }
}

Drop read_drop(const Toml& table, const EnemyNames& names) {
    const bool is_enemy = table["enemy"].present();
    return {.what =
                is_enemy ? table["enemy"].choice(names.enemies) : table["item"].choice(names.items),
            .is_enemy = is_enemy,
            .count = table["count"].integer_or(1, 1, 8),
            .chance = table["chance"].number_or(1, 0, 1)};
}

// How far a move takes something in its next tick.
Vec3 step_of(const PathMove& move, const PathPlace& place, Vec3 to_target) {
    const Vec3 mirror{place.mirrored ? -1.F : 1.F, 1, 1};
    const Vec3 swing = move.sway.at(place.clock + 1) - move.sway.at(place.clock);
    Vec3 step = scaled(move.velocity * tick_seconds + swing, mirror) +
                clamp(to_target, -move.seek * tick_seconds, move.seek * tick_seconds);
    if (move.to) {
        const auto eased = [&](int clock) {
            return smooth_step(to_float(clock) / to_float(move.ticks));
        };
        step += (scaled(*move.to, mirror) - place.start) *
                (eased(place.clock + 1) - eased(place.clock));
    }
    return step;
}

} // namespace

Vec3 Sway::at(int ticks) const {
    const auto swing = [ticks](float far, int length, float lead) {
        return far == 0 ? 0
                        : far * sin_deg(lead + 360 * to_float(ticks % length) / to_float(length));
    };
    return {swing(reach.x, period[0], phase.x), swing(reach.y, period[1], phase.y),
            swing(reach.z, period[2], phase.z)};
}

Sway read_sway(const Toml& table) {
    Sway sway{.reach = table["sway"].vec3_or({}, -farthest, farthest),
              .phase = table["phase"].vec3_or({}, -360, 360)};
    const Toml period = table["period"];
    for (std::size_t axis = 0; axis < sway.period.size(); ++axis) {
        const Toml seconds = period.is_list() ? period.items(3, 3)[axis] : period;
        sway.period[axis] = to_ticks(seconds.number_or(4, 0.1F, 3600));
    }
    return sway;
}

Path read_path(const Toml& moves) {
    Path path;
    for (const Toml& table : moves.items(0, 32)) {
        if (!path.moves.empty() && path.moves.back().ticks == 0) {
            table.fail("this move is never reached, as the one before has no 'seconds'");
        }
        if (table["repeat"].flag_or(false)) {
            path.repeat = path.moves.size();
        }
        path.moves.push_back(read_move(table));
    }
    return path;
}

const PathMove* follow(PathPlace& place, Body& body, const Path& path, const Surroundings& around) {
    if (place.move >= path.moves.size()) {
        body.velocity = around.drift;
        return nullptr;
    }
    const PathMove& move = path.moves[place.move];
    const Vec3 to_target = around.target - body.position;
    if (move.chase > 0) {
        const Vec3 way = normalized(to_target, {0, 0, 1});
        const Vec3 heading = normalized(body.velocity - around.drift, way);
        body.velocity = around.drift + swung(heading, way, move.turn_per_tick) * move.chase;
    } else {
        body.velocity = around.drift + step_of(move, place, to_target) / tick_seconds;
    }
    place.travelled += (body.velocity - around.drift) * tick_seconds;
    if (++place.clock >= move.ticks && move.ticks > 0) {
        const std::size_t next = place.move + 1U;
        place.move =
            static_cast<std::uint8_t>(next < path.moves.size() ? next : path.repeat.value_or(next));
        place.clock = 0;
        place.start = place.travelled;
    }
    return &move;
}

Weapon read_weapon(const Toml& table, const EnemyNames& names) {
    Weapon weapon{.warning = read_ticks(table["warning"]),
                  .reload = read_ticks(table["reload"]),
                  .delay = read_ticks_or(table["delay"], 0),
                  .burst = table["burst"].integer_or(1, 1, 200),
                  .gap = std::max(read_ticks_or(table["gap"], 0.15F), 1),
                  .range = table["range"].vec2_or({0, farthest}, 0, farthest),
                  .speed = table["speed"].number(0, fastest),
                  .radius = table["radius"].number_or(1.4F, 0, 100),
                  .lifetime = std::max(read_ticks_or(table["lifetime"], 4), 1),
                  .shot = table["shot"].choice_or(std::size_t{0}, names.shots)};
    if (table["launches"].present()) {
        weapon.launches = table["launches"].choice(names.enemies);
    }
    read_pattern(table, weapon);
    return weapon;
}

Deed pull(Trigger& trigger, const Weapon& weapon, Vec3 muzzle, const Surroundings& around) {
    const bool loaded = count_down(trigger.wait);
    const float distance = length(around.target - muzzle);
    if (!around.exposed || distance < weapon.range.x || distance > weapon.range.y) {
        trigger.charge = trigger.fired = 0;
        return Deed::nothing;
    }
    if (!loaded) {
        return Deed::nothing;
    }
    if (trigger.charge < weapon.warning) {
        trigger.fired = 0;
        return ++trigger.charge == 1 ? Deed::warns : Deed::nothing;
    }
    ++trigger.volleys;
    if (++trigger.fired < weapon.burst) {
        trigger.wait = weapon.gap;
    } else {
        trigger.wait = round_to_int(to_float(weapon.reload) * around.reload);
        trigger.charge = 0;
    }
    return Deed::fires;
}

Vec3 aim_of(const Weapon& weapon, Vec3 muzzle, const Surroundings& around) {
    if (weapon.aim == Weapon::Aim::fixed) {
        return weapon.direction;
    }
    const Vec3 offset = around.target - muzzle;
    const std::optional<Intercept> meeting =
        weapon.aim == Weapon::Aim::lead ? intercept(offset, around.target_velocity - around.drift,
                                                    weapon.speed * around.shot_speed)
                                        : std::nullopt;
    return normalized(meeting ? meeting->direction : offset, {0, 0, 1});
}

Volley fire(const Weapon& weapon, const Trigger& trigger, Vec3 muzzle, const Surroundings& around,
            Random& random) {
    Attitude attitude = attitude_towards(aim_of(weapon, muzzle, around));
    attitude.yaw += weapon.sweep * (to_float(trigger.fired) - to_float(weapon.burst + 1) / 2);
    attitude.roll = wrap_degrees(weapon.spin * to_float(trigger.volleys - 1));
    const Rotation axes = rotation(attitude);
    Volley volley;
    const auto add = [&](Vec3 offset, Vec3 way) {
        volley.add({muzzle + axes * offset,
                    around.drift + axes * way * (weapon.speed * around.shot_speed)});
    };
    if (weapon.ring > 0) {
        for (int index = 0; index < weapon.ring; ++index) {
            const float angle = 360 * to_float(index) / to_float(weapon.ring);
            const Vec3 out{cos_deg(angle), sin_deg(angle), 0};
            add(scaled(out, {weapon.spacing.x, weapon.spacing.y, 0}),
                out * sin_deg(weapon.cone) + Vec3{0, 0, cos_deg(weapon.cone)});
        }
        return volley;
    }
    const auto [columns, rows] = weapon.fan;
    const int hole =
        weapon.hole > 0 ? random.below((columns > 1 ? columns : rows) - weapon.hole + 1) : 0;
    for (int index = 0; index < columns * rows; ++index) {
        const int along = columns > 1 ? index % columns : index;
        if (along < hole || along >= hole + weapon.hole) {
            const float x = to_float(index % columns) - to_float(columns - 1) / 2;
            const float y = to_float(index / columns) - to_float(rows - 1) / 2;
            add({x * weapon.spacing.x, y * weapon.spacing.y, 0},
                rotation({x * weapon.spread.x, y * weapon.spread.y}).forward);
        }
    }
    return volley;
}

EnemyKind read_enemy(const Toml& table, const EnemyNames& names) {
    EnemyKind kind{.model =
                       table["model"].present() ? table["model"].name() : lower_case(table.key()),
                   .size = table["size"].vec3(0.1F, 1000),
                   .health = table["health"].integer_or(1, 1, 10'000),
                   .points = table["points"].integer(0, 100'000),
                   .path = read_path(table["moves"])};
    if (table["weapon"].present()) {
        kind.weapon = read_weapon(table["weapon"], names);
    }
    for (const Toml& drop : table["drops"].items(0, 8)) {
        kind.drops.push_back(read_drop(drop, names));
    }
    return kind;
}

bool Enemy::hurt(int damage) {
    flash = hit_flash;
    health = std::max(health - damage, 0);
    return health == 0;
}

Enemy make_enemy(const EnemyKind& kind, std::size_t index, bool mirrored) {
    return {.kind = static_cast<std::uint16_t>(index),
            .health = kind.health,
            .place = {.mirrored = mirrored},
            .trigger = {.wait = kind.weapon ? kind.weapon->delay : 0}};
}

Deed act(Enemy& enemy, Body& body, const EnemyKind& kind, const Surroundings& around) {
    count_down(enemy.flash);
    Surroundings seen = around;
    if (!kind.path.moves.empty()) {
        const PathMove* move = follow(enemy.place, body, kind.path, around);
        if (move == nullptr) {
            return Deed::leaves;
        }
        seen.exposed = around.exposed && move->fires;
    }
    return kind.weapon ? pull(enemy.trigger, *kind.weapon, body.position, seen) : Deed::nothing;
}

} // namespace halfspace
