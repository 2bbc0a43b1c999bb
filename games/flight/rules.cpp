#include "flight/rules.hpp"

#include <algorithm>

namespace halfspace::flight {
namespace {

int read_time(const Toml& seconds) {
    return read_ticks(seconds, 0.02F, 600);
}

int read_optional_time(const Toml& seconds) {
    return seconds.present() ? read_time(seconds) : 0;
}

Gun read_gun(const Toml& table) {
    if (!table.present()) {
        return {};
    }
    return {.speed = table["speed"].number(50, 2000),
            .damage = table["damage"].number(0, 1000),
            .range = table["range"].number(10, 2000),
            .spread = table["spread"].number(0, 30),
            .interval = read_time(table["interval"]),
            .burst = table["burst"].integer_or(1, 1, 100),
            .rest = read_optional_time(table["rest"])};
}

Unit read_unit(const Toml& table) {
    return {.name = table.key(),
            .armour = table["armour"].number(1, 100'000),
            .radius = table["radius"].number(1, 200),
            .score = table["score"].integer_or(0, 0, 100'000),
            .gun = read_gun(table["gun"]),
            .missile_interval = read_optional_time(table["missile_interval"]),
            .torch_interval = read_optional_time(table["torch_interval"])};
}

AircraftType read_aircraft(const Toml& table) {
    return {.unit = read_unit(table),
            .frame = {.mass = table["mass"].number(100, 100'000),
                      .thrust = table["thrust"].number(1, 1'000'000),
                      .wing_area = table["wing_area"].number(1, 500),
                      .lift_multiplier = table["lift_multiplier"].number(0, 100),
                      .lift_coefficient = table["lift_coefficient"].number(0, 10),
                      .drag_coefficient = table["drag_coefficient"].number(0.001F, 10),
                      .min_speed = table["min_speed"].number(1, 200),
                      .cruise_speed = table["cruise_speed"].number(10, 400),
                      .rates = {.yaw = table["yaw_rate"].number(1, 720),
                                .pitch = table["pitch_rate"].number(1, 720),
                                .roll = table["roll_rate"].number(1, 720)},
                      .response = table["response"].number(0.1F, 60),
                      .grip = table["grip"].number(0, 60),
                      .stalled_grip = table["stalled_grip"].number(0, 60),
                      .stall_drop = table["stall_drop"].number(0, 360),
                      .turn_rate = table["turn_rate"].number(1, 360)},
            .stores = {.bombs = table["bombs"].integer_or(0, 0, 99),
                       .missiles = table["missiles"].integer_or(0, 0, 99),
                       .flares = table["flares"].integer_or(0, 0, 99)}};
}

Seeker read_seeker(const Toml& table) {
    return {.speed = table["speed"].number(10, 1000),
            .acceleration = table["acceleration"].number(0, 1000),
            .turn_rate = table["turn_rate"].number(0, 720),
            .cone = table["cone"].number(1, 180),
            .patience = read_time(table["patience"]),
            .life = read_time(table["life"]),
            .damage = table["damage"].number(0, 10'000)};
}

Crater read_crater(const Toml& table) {
    return {table["radius"].number(1, 200), table["depth"].number(0, 30)};
}

Mission read_mission(const Toml& table, const Rules& rules) {
    std::vector<std::string> names{"ring"};
    std::vector<Arrival> arrivals{{}};
    const auto offer = [&](const auto& types, Arrival::Kind kind) {
        for (std::size_t i = 0; i < types.size(); ++i) {
            names.push_back(types[i].unit.name);
            arrivals.push_back({kind, static_cast<std::uint8_t>(i)});
        }
    };
    offer(rules.aircraft, Arrival::Kind::aircraft);
    offer(rules.turrets, Arrival::Kind::turret);

    const Vec3 medals = table["medals"].vec3(0, 100) / 100;
    if (medals.x > medals.y || medals.y > medals.z) {
        table["medals"].fail("must rise from bronze to gold");
    }
    Mission mission{read_caption(table["briefing"]),
                    {medals.x, medals.y, medals.z},
                    table["fires"].integer_or(0, 0, 10),
                    {}};
    for (const Toml& entry : table["waves"].items(1, 64)) {
        const std::string hint = read_caption_or(entry["hint"], "");
        Wave wave{
            entry["aim"].choice_or(Aim::destroy, {"destroy", "rings", "rearm", "hold", "sink"}),
            read_caption(entry["orders"]),
            {hint, read_caption_or(entry["full_hint"], hint)},
            {},
            read_optional_time(entry["time"])};
        if (wave.aim == Aim::hold && wave.time == 0) {
            entry.fail("a wave to hold out against needs a time");
        }
        for (const Toml& name : entry["bring"].items(0, 16)) {
            wave.arrivals.push_back(arrivals[name.choice(names)]);
        }
        mission.waves.push_back(std::move(wave));
    }
    return mission;
}

void read_flying(const Toml& file, Rules& rules) {
    rules.air = {file["air"]["gravity"].number(1, 100), file["air"]["density"].number(0.01F, 10)};
    rules.geography = {file["island"]["hills"].number(0, 400),
                       file["island"]["woods"].number(0, 1)};
    const auto read_grade = [](const Toml& grade) {
        return Grade{grade["lives"].integer(1, 9), grade["damage"].number(0, 10),
                     grade["spread"].number(0, 10), grade["pace"].number(0.1F, 10)};
    };
    rules.grades = {file["difficulty"], read_grade};
    const Toml assist = file["assist"];
    rules.assist = {assist["pitch_rate"].number(1, 360), assist["steepest"].number(5, 80),
                    assist["levelling"].number(0, 90), assist["aim_cone"].number(0, 45),
                    assist["floor"].number(0, 200)};
    const Toml pilot = file["pilot"];
    rules.pilot = {pilot["boundary"].number(1000, 5000),
                   pilot["ceiling"].number(300, 3000),
                   pilot["throttle_rate"].number(0.1F, 60),
                   pilot["tree_damage"].number(0, 1000),
                   pilot["rearm_height"].number(5, 500),
                   read_time(pilot["rearm_time"]),
                   read_time(pilot["respawn"]),
                   read_time(pilot["grace"])};
    const Toml scoring = file["scoring"];
    rules.scoring = {scoring["ring"].integer(0, 10'000),   scoring["forest"].integer(0, 1000),
                     scoring["medal"].integer(0, 100'000), scoring["wave"].integer(0, 10'000),
                     read_time(scoring["chain_time"]),     scoring["longest_chain"].integer(1, 9)};
    rules.ring_radius = file["ring"]["radius"].number(5, 100);
}

void read_fighting(const Toml& file, Rules& rules) {
    const Toml aim = file["targeting"];
    rules.targeting = {aim["range"].number(10, 5000), aim["cone"].number(1, 90),
                       aim["lock_range"].number(10, 5000), aim["lock_cone"].number(1, 90),
                       read_time(aim["lock_time"])};
    const Toml bomb = file["bomb"];
    rules.bomb = {bomb["gravity"].number(5, 100), bomb["kick"].number(0, 200),
                  bomb["blast"].number(1, 300), bomb["damage"].number(0, 10'000),
                  read_time(bomb["interval"])};
    rules.seekers = {read_seeker(file["missile"]["player"]), read_seeker(file["missile"]["enemy"])};
    rules.flare = {file["flare"]["range"].number(0, 5000), read_time(file["flare"]["life"])};
    const Toml craters = file["craters"];
    rules.craters = {read_crater(craters["bomb"]), read_crater(craters["missile"]),
                     read_crater(craters["crash"]), read_crater(craters["torch"])};
    const Toml fire = file["fire"];
    rules.fire = {fire["radius"].number(10, 300), fire["speed"].number(0.5F, 100),
                  fire["depth"].number(5, 100), fire["throw_range"].number(50, 2000)};
    const Toml enemy = file["enemy"];
    rules.enemy = {enemy["sight"].number(0, 10'000),
                   enemy["floor"].number(0, 500),
                   enemy["height"].number(20, 1000),
                   enemy["break_off"].number(0, 1000),
                   enemy["missile_range"].number(0, 5000),
                   read_time(enemy["evasion"]),
                   read_time(enemy["stamina"])};
}

// A type is stored in a byte.
std::vector<Toml> few_entries(const Toml& table) {
    std::vector<Toml> entries = table.entries();
    if (entries.size() > 100) {
        table.fail("has more than 100 kinds");
    }
    return entries;
}

} // namespace

Rules::Rules(const Assets& assets) {
    read_toml(assets, "flight/rules.toml", [&](const Toml& file) {
        read_flying(file, *this);
        read_fighting(file, *this);
        for (const Toml& table : few_entries(file["turrets"])) {
            turrets.push_back(
                {read_unit(table), table["footing"].choice<Footing>({"land", "sea", "air"}),
                 table["speed"].number_or(0, 0, 100), table["softness"].number_or(1, 0, 1)});
        }
    });
    read_toml(assets, "flight/aircraft.toml", [&](const Toml& file) {
        for (const std::string_view name : aircraft_names) {
            aircraft.push_back(read_aircraft(file["player"][name]));
        }
        for (const Toml& table : few_entries(file["enemy"])) {
            aircraft.push_back(read_aircraft(table));
        }
    });
    read_toml(assets, "flight/missions.toml", [&](const Toml& file) {
        for (const Toml& table : file["mission"].items(1, 99)) {
            missions.push_back(read_mission(table, *this));
        }
        endless = read_mission(file["endless"], *this);
        free_flight = read_mission(file["free"], *this);
    });
}

} // namespace halfspace::flight
