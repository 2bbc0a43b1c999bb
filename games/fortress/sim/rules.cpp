#include "fortress/sim/rules.hpp"

#include <algorithm>

namespace halfspace::fortress {

std::size_t read_type(const Toml& name, const Toml& targets, Role role) {
    const std::size_t type = name.choice(keys_of(targets));
    if (TargetType{targets.entries()[type]}.role != role) {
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

ShotRules read_shot(const Toml& table) {
    return {.speed = table["speed"].number(1, 5000),
            .radius = table["radius"].number(0, 20),
            .lifetime = read_ticks(table["lifetime"])};
}

Rules::Rules(Toml root, const Assets& assets)
    : file(std::move(root)), maps(load_maps(assets, *this)) {
    for (const Difficulty grade : {Difficulty::easy, Difficulty::normal, Difficulty::hard}) {
        if (flight_on(level.fastest, grade).speed > max_rail_speed) {
            file["flight"]["speed"].fail(
                "with the gains of levels and difficulties, this comes to more than " +
                std::to_string(round_to_int(max_rail_speed)) + " units a second");
        }
    }
}

FlightRules Rules::flight_on(int level_number, Difficulty difficulty) const {
    const float gains = to_float(std::clamp(level_number, 1, level.fastest) - 1);
    FlightRules result = flight;
    result.speed *= (1 + level.speed_gain * gains) * grades[difficulty].speed;
    result.steering_speed *= 1 + level.steering_gain * gains;
    return result;
}

ShotRules Rules::shot_on(const World& world) const {
    const float pace = flight_on(world).speed / flight.speed;
    return {.speed = cannon.shot.speed * pace,
            .radius = cannon.shot.radius,
            .lifetime = std::max(round_to_int(to_float(cannon.shot.lifetime) / pace), 1)};
}

} // namespace halfspace::fortress
