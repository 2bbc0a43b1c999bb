#include "fortress/rules.hpp"

#include "content/error.hpp"
#include <algorithm>

namespace halfspace::fortress {
namespace {

constexpr int most_points = 100000;
constexpr std::size_t most_targets = 256;
// In units a second. The longest replay then ends within what Fortress::accepts allows.
constexpr float fastest_rail = 1000;

float read_length(const Toml& units) {
    return units.number(0, 1000);
}

float read_turn(const Toml& degrees_a_second) {
    return degrees_a_second.number(1, 3600) * tick_seconds;
}

// The name of a target that has a certain role.
std::size_t read_type(const Toml& name, const Rules& rules, Role role) {
    const std::size_t type = name.choice(rules.target_names);
    if (rules.targets[type].role != role) {
        name.fail("this target has the wrong role");
    }
    return type;
}

FlightRules read_flight(const Toml& table) {
    return {.speed = table["speed"].number(1, 200),
            .steering_speed = table["steering_speed"].number(1, 500),
            .limit = {table["yaw"].number(1, 80), table["pitch"].number(1, 80),
                      table["roll"].number(0, 90)},
            .turn_per_tick = table["turn"].number(0.1F, 90),
            .rail_height = table["rail_height"].number(1, 100),
            .reach = table["reach"].number(1, 100)};
}

CrashRules read_crash(const Toml& table) {
    return {.pause = read_ticks(table["pause"]),
            .rewind = table["rewind"].number(0, 400),
            .rewind_pace = table["rewind_pace"].number(0.1F, 20),
            .clearance = read_length(table["clearance"]),
            .shield = read_ticks(table["shield"])};
}

ShotRules read_shot(const Toml& table) {
    return {.speed = table["speed"].number(1, 5000),
            .radius = table["radius"].number(0, 20),
            .lifetime = read_ticks(table["lifetime"])};
}

GunRules read_gun(const Toml& table) {
    return {.warning = read_ticks(table["warning"]),
            .reload = read_ticks(table["reload"]),
            .hesitation = to_ticks(table["hesitation"].number_or(0, 0, 60))};
}

TurretRules read_turret(const Toml& table) {
    return {.gun = read_gun(table),
            .range = read_length(table["range"]),
            .closest = read_length(table["closest"]),
            .ceiling = read_length(table["ceiling"]),
            .base_turn = read_turn(table["base_turn"]),
            .gun_turn = read_turn(table["gun_turn"])};
}

MissileRules read_missile(const Toml& table, const Rules& rules) {
    return {.type = read_type(table["target"], rules, Role::missile),
            .speed = table["speed"].number(1, 500),
            .rise = read_ticks(table["rise"]),
            .turn_per_tick = read_turn(table["turn"]),
            .floor = read_length(table["floor"]),
            .past = read_length(table["past"]),
            .silo_range = read_length(table["silo_range"]),
            .silo_closest = read_length(table["silo_closest"]),
            .silo_warning = read_ticks(table["silo_warning"]),
            .high = read_length(table["high"]),
            .patience = read_ticks(table["patience"]),
            .lock_warning = read_ticks(table["lock_warning"]),
            .distance = read_length(table["distance"])};
}

FighterRules read_fighter(const Toml& table, const Rules& rules) {
    return {.type = read_type(table["target"], rules, Role::fighter),
            .gun = read_gun(table),
            .escort = table["escort"].integer(0, 16),
            .entry = read_length(table["entry"]),
            .station = read_length(table["station"]),
            .closing = table["closing"].number(1, 500),
            .attack = read_ticks(table["attack"]),
            .seek = read_length(table["seek"])};
}

BossRules read_boss(const Toml& table, const Rules& rules) {
    BossRules boss{.core = read_type(table["core"], rules, Role::core),
                   .size = table["size"].vec3(1, 100),
                   .hand = table["hand"].vec3(-100, 100),
                   .height = read_length(table["height"]),
                   .entry = read_length(table["entry"]),
                   .station = read_length(table["station"]),
                   .closing = table["closing"].number(1, 500),
                   .agility = table["agility"].number(1, 500),
                   .announcement = read_ticks(table["announcement"]),
                   .collapse = read_ticks(table["collapse"]),
                   .patience = read_ticks(table["patience"]),
                   .curtain_spacing = table["curtain_spacing"].number(2, 100)};
    for (const Toml& phase : table["phase"].items(1, 8)) {
        boss.phases.push_back({.name = read_caption(phase["name"]),
                               .attack = phase["attack"].choice<BossPhase::Attack>(
                                   {"cannons", "missiles", "curtain"}),
                               .gun = read_gun(phase),
                               .health = phase["health"].integer(1, 1000),
                               .sway = phase["sway"].vec2(0, 100),
                               .period = read_ticks(phase["period"]),
                               .open = read_ticks(phase["open"]),
                               .shut = read_ticks(phase["shut"])});
    }
    return boss;
}

ScoreRules read_score(const Toml& table) {
    return {.extra_life = table["extra_life"].integer(1),
            .low = read_length(table["low"]),
            .low_multiplier = table["low_multiplier"].integer(1, 10),
            .chain_time = read_ticks(table["chain_time"]),
            .chain_step = table["chain_step"].integer(1, 100),
            .chain_limit = table["chain_limit"].integer(1, 10),
            .clear_bonus = table["clear_bonus"].integer(0, most_points),
            .kill_bonus = table["kill_bonus"].integer(0, 1000),
            .fuel_bonus = table["fuel_bonus"].integer(0, 1000),
            .flawless_bonus = table["flawless_bonus"].integer(0, most_points),
            .tally_step = read_ticks(table["tally_step"])};
}

LevelRules read_level(const Toml& table) {
    LevelRules level{.speed_gain = table["speed_gain"].number(0, 1),
                     .steering_gain = table["steering_gain"].number(0, 1),
                     .fastest = table["fastest"].integer(1, 20),
                     .reserve_gain = table["reserve_gain"].number(0, 1)};
    for (const Toml& name : table["layouts"].items(1, 32)) {
        level.layouts.push_back(name.name());
    }
    return level;
}

DifficultyRules read_difficulty(const Toml& table) {
    return {.lives = table["lives"].integer(1, 9),
            .speed = table["speed"].number(0.1F, 4),
            .reload = table["reload"].number(0.1F, 10),
            .fuel = table["fuel"].number(0, 10),
            .reserves = table["reserves"].number(-10, 1)};
}

TargetType read_target(const Toml& table) {
    return {.role = table["role"].choice_or(
                Role::plain, {"plain", "parked", "turret", "silo", "fighter", "missile", "core"}),
            .size = table["size"].vec3(0.1F, 100),
            .health = table["health"].integer_or(1, 1, 1000),
            .points = table["points"].integer(0, most_points),
            .fuel = to_ticks(table["fuel"].number_or(0, 0, 3600)),
            .altitude = table["altitude"].number_or(0, 0, 200),
            .sway = table["sway"].number_or(0, 0, 100),
            .sway_period = to_ticks(table["sway_period"].number_or(4, 0.1F, 3600))};
}

} // namespace

FlightRules Rules::flight_on(int level_number, Difficulty difficulty) const {
    const float gains = to_float(std::clamp(level_number, 1, level.fastest) - 1);
    FlightRules result = flight;
    result.speed *= (1 + level.speed_gain * gains) * grades[difficulty].speed;
    result.steering_speed *= 1 + level.steering_gain * gains;
    return result;
}

ShotRules Rules::shot_on(int level_number, Difficulty difficulty) const {
    const float pace = flight_on(level_number, difficulty).speed / flight.speed;
    return {.speed = cannon.shot.speed * pace,
            .radius = cannon.shot.radius,
            .lifetime = std::max(round_to_int(to_float(cannon.shot.lifetime) / pace), 1)};
}

Rules load_rules(const Assets& assets) {
    return read_toml(assets, "fortress/rules.toml", [&](const Toml& file) {
        Rules rules;
        for (const Toml& target : file["targets"].entries()) {
            if (rules.targets.size() == most_targets) {
                target.fail("there are at most " + std::to_string(most_targets) + " targets");
            }
            rules.target_names.push_back(target.key());
            rules.targets.push_back(read_target(target));
        }
        rules.flight = read_flight(file["flight"]);
        rules.ship = {.size = file["ship"]["size"].vec3(0, 50),
                      .fuel = read_ticks(file["ship"]["fuel"]),
                      .low_fuel = read_ticks(file["ship"]["low_fuel"])};
        rules.crash = read_crash(file["crash"]);
        rules.cannon = {.shot = read_shot(file["cannon"]),
                        .reload = read_ticks(file["cannon"]["reload"]),
                        .muzzle = read_length(file["cannon"]["muzzle"])};
        rules.bolt = read_shot(file["bolt"]);
        rules.turret = read_turret(file["turret"]);
        rules.missile = read_missile(file["missile"], rules);
        rules.fighter = read_fighter(file["fighter"], rules);
        rules.boss = read_boss(file["boss"], rules);
        rules.score = read_score(file["score"]);
        rules.level = read_level(file["level"]);
        rules.grades = {file["difficulty"], read_difficulty};
        for (const std::string& name : rules.level.layouts) {
            if (!assets.contains("fortress/maps/" + name + ".toml")) {
                file["level"]["layouts"].fail("maps/ has no file " + in_quotes(name + ".toml"));
            }
        }
        for (const Difficulty grade : {Difficulty::easy, Difficulty::normal, Difficulty::hard}) {
            if (rules.flight_on(rules.level.fastest, grade).speed > fastest_rail) {
                file["flight"]["speed"].fail(
                    "with the gains of levels and difficulties, this comes "
                    "to more than " +
                    std::to_string(round_to_int(fastest_rail)) + " units a second");
            }
        }
        return rules;
    });
}

} // namespace halfspace::fortress
