#include "fortress/rules.hpp"

#include "world/body.hpp"

#include <algorithm>

namespace halfspace::fortress {
namespace {

int read_ticks(const Toml& seconds) {
    return std::max(to_ticks(seconds.number(0, 3600)), 1);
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

ShipRules read_ship(const Toml& table) {
    return {.size = table["size"].vec3(0, 50),
            .lives = table["lives"].integer(1, 9),
            .fuel = read_ticks(table["fuel"]),
            .low_fuel = read_ticks(table["low_fuel"]),
            .respawn_delay = read_ticks(table["respawn_delay"]),
            .shield = read_ticks(table["shield"])};
}

WeaponRules read_weapon(const Toml& table) {
    return {.reload = read_ticks(table["reload"]),
            .speed = table["shot_speed"].number(1, 5000),
            .radius = table["shot_radius"].number(0, 20),
            .lifetime = read_ticks(table["shot_lifetime"])};
}

TurretRules read_turret(const Toml& table) {
    return {.weapon = read_weapon(table),
            .range = table["range"].number(0, 1000),
            .closest = table["closest"].number(0, 1000),
            .turn_per_tick = table["turn"].number(0.1F, 180),
            .warning = read_ticks(table["warning"]),
            .hesitation = read_ticks(table["hesitation"])};
}

TargetType read_target(const Toml& table, const ModelSet& models, const EffectSet& effects) {
    const Toml gun = table["gun"];
    return {.model = table["model"].choice(models.names),
            .gun = gun.present() ? std::optional(gun.choice(models.names)) : std::nullopt,
            .explosion = effects[table["explosion"]],
            .size = table["size"].vec3(0.1F, 100),
            .health = table["health"].integer_or(1, 1, 1000),
            .points = table["points"].integer(0, 100000),
            .fuel = to_ticks(table["fuel"].number_or(0, 0, 3600)),
            .altitude = table["altitude"].number_or(0, 0, 200),
            .sway = table["sway"].number_or(0, 0, 100),
            .sway_period = to_ticks(table["sway_period"].number_or(4, 0.1F, 3600))};
}

} // namespace

float Rules::speed(int level_number) const {
    return flight.speed *
           clamp(1 + level.speed_gain * (to_float(level_number) - 1), 1, level.top_pace);
}

Rules load_rules(const Assets& assets, const ModelSet& models, const EffectSet& effects) {
    return read_toml(assets, "fortress/rules.toml", [&](const Toml& file) {
        Rules rules{.flight = read_flight(file["flight"]),
                    .ship = read_ship(file["ship"]),
                    .cannon = read_weapon(file["cannon"]),
                    .turret = read_turret(file["turret"]),
                    .level = {.bonus = file["level"]["bonus"].integer(0, 100000),
                              .speed_gain = file["level"]["speed_gain"].number(0, 10),
                              .top_pace = file["level"]["top_pace"].number(1, 10)}};
        for (const Toml& target : file["targets"].entries()) {
            rules.target_names.push_back(target.key());
            rules.targets.push_back(read_target(target, models, effects));
        }
        return rules;
    });
}

} // namespace halfspace::fortress
