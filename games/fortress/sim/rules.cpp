#include "fortress/sim/rules.hpp"

#include <algorithm>

namespace halfspace::fortress {
namespace {

// A rail needs a top speed.
constexpr int last_faster_round = 6;

Role read_role(const Toml& target) {
    return TargetType{{}, target}.role;
}

EnemyNames read_names(const Toml& file) {
    EnemyNames names{keys_of(file["targets"]), {"bolt"}, {"fuel", "medal"}};
    for (const Toml& shot : entries_up_to(file["shots"], 16)) {
        names.shots.push_back(shot.key());
    }
    for (const Toml& weapon : file["weapons"].entries()) {
        names.items.push_back(weapon.key());
    }
    return names;
}

std::vector<TargetType> read_targets(const Toml& file, const EnemyNames& names) {
    std::vector<TargetType> targets;
    for (const Toml& table : entries_up_to(file["targets"], 256)) {
        const Role role = targets.emplace_back(TargetType{read_enemy(table, names), table}).role;
        if (role == Role::turret && !file["turret"].present()) {
            table["role"].fail("this role needs a [turret] table; or give it a 'weapon' instead");
        }
    }
    return targets;
}

std::vector<BossType> read_bosses(const Toml& file, const EnemyNames& names) {
    std::vector<BossType> bosses;
    for (const Toml& table : entries_up_to(file["bosses"], 32)) {
        for (const PartRules& part :
             bosses.emplace_back(BossType{read_boss(table, names), table}).extras) {
            if (part.weak_to.value_or(Source::gun) != Source::gun && !file["action"].present()) {
                part.table["weak_to"].fail("the ship has no such move without an [action] table");
            }
        }
    }
    return bosses;
}

std::vector<BoltKind> read_bolts(const Toml& file) {
    std::vector<BoltKind> bolts = read_each<BoltKind>(file["shots"].entries());
    bolts.insert(bolts.begin(), BoltKind{file["bolt"]});
    return bolts;
}

} // namespace

std::size_t read_type(const Toml& name, const Toml& targets, Role role) {
    const std::size_t type = name.choice(keys_of(targets));
    if (read_role(targets.entries()[type]) != role) {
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
    : file(std::move(root)), names(read_names(file)), targets(read_targets(file, names)),
      bosses(read_bosses(file, names)), bolts(read_bolts(file)), maps(load_maps(assets, *this)) {
    float pace = 1;
    for (const Place& each : maps.places) {
        pace = std::max(pace, each.pace);
    }
    pace *= 1 + 4 * level.slope_gain;
    for (const Difficulty grade : {Difficulty::easy, Difficulty::normal, Difficulty::hard}) {
        if (flight_on(std::numeric_limits<int>::max(), grade).speed * pace > max_rail_speed) {
            file["flight"]["speed"].fail(
                "with the gains of levels and difficulties, this comes to more than " +
                std::to_string(round_to_int(max_rail_speed)) + " units a second");
        }
    }
}

FlightRules Rules::flight_on(int level_number, Difficulty difficulty) const {
    const float gains = to_float(std::clamp(level_number, 1, level.fastest) - 1);
    const float rounds = to_float(std::min(round(level_number), last_faster_round));
    FlightRules result = flight;
    result.speed *=
        (1 + level.speed_gain * gains + level.round_speed * rounds) * grades[difficulty].speed;
    result.steering_speed *= 1 + level.steering_gain * gains;
    return result;
}

FlightRules Rules::flight_on(const World& world) const {
    const Row& here = row(world, row_at(world.ship_body().position.z));
    FlightRules result = flight_on(world.status.level, world.difficulty);
    result.speed *= maps.places[here.place].pace * (1 - level.slope_gain * here.slope);
    return result;
}

ShotRules Rules::shot_on(const World& world) const {
    const float pace = flight_on(world).speed / flight.speed;
    return {.speed = cannon.shot.speed * pace,
            .radius = cannon.shot.radius,
            .lifetime = std::max(round_to_int(to_float(cannon.shot.lifetime) / pace), 1)};
}

} // namespace halfspace::fortress
