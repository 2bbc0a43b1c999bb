#include "flight/sim/rules.hpp"

namespace halfspace::flight {

std::vector<Arrival> Roster::read(const Toml& list, std::size_t most) const {
    return list_of(list.items(0, most),
                   [&](const Toml& name) { return arrivals[name.choice(names)]; });
}

BossType::BossType(Toml entry, const EnemyNames& names, const Roster& roster)
    : table(std::move(entry)), kind(read_boss(table, names)) {
    for (const BossPhase& phase : kind.phases) {
        escorts.push_back(roster.read(phase.table["bring"], 16));
    }
}

Wave::Wave(Toml entry, const Roster& roster)
    : table(std::move(entry)), arrivals(roster.read(table["bring"], 16)),
      reserves(roster.read(table["reserves"], 64)) {
    if (aim == Aim::hold && time == 0) {
        table.fail("a wave to hold out against needs a time");
    }
    if (aim == Aim::boss) {
        boss = table["boss"].choice(roster.bosses);
    }
}

Mission::Mission(Toml entry, const Roster& roster)
    : table(std::move(entry)), pickets(roster.read(table["pickets"], 16)),
      waves(read_each<Wave>(table["waves"].items(1, 64), roster)) {
    const Vec3 shares = table["medals"].vec3(0, 100) / 100;
    if (shares.x > shares.y || shares.y > shares.z) {
        table["medals"].fail("must rise from bronze to gold");
    }
    medals = {shares.x, shares.y, shares.z};
    if (table["island"].present()) {
        island = table["island"].choice(roster.islands);
    }
}

Rules::Rules(Toml root, const Assets& assets) : file(std::move(root)) {
    read_toml(assets, "flight/aircraft.toml", [&](const Toml& types) {
        for (const std::string_view name : aircraft_names) {
            aircraft.push_back({types["player"][name]});
        }
        for (const Toml& table : entries_up_to(types["enemy"], 100)) {
            aircraft.push_back({table});
        }
    });
    Roster roster;
    const auto enlist = [&](const auto& types, Arrival::Kind kind) {
        for (std::size_t i = 0; i < types.size(); ++i) {
            roster.names.push_back(types[i].table.key());
            roster.arrivals.push_back({kind, static_cast<std::uint8_t>(i)});
        }
    };
    enlist(aircraft, Arrival::Kind::aircraft);
    enlist(turrets, Arrival::Kind::turret);
    enlist(wards, Arrival::Kind::ward);
    if (assets.contains("flight/enemies.toml")) {
        read_toml(assets, "flight/enemies.toml", [&](const Toml& types) {
            const EnemyNames names{.enemies = keys_of(types["enemies"]),
                                   .shots = {"bullet", "shell", "missile", "fire"},
                                   .items = {"crate"}};
            raiders = read_each<RaiderType>(entries_up_to(types["enemies"], 100), names);
            enlist(raiders, Arrival::Kind::raider);
            bosses = read_each<BossType>(entries_up_to(types["bosses"], 100), names, roster);
            roster.bosses = keys_of(types["bosses"]);
        });
    }
    read_toml(assets, "flight/missions.toml", [&](const Toml& campaign) {
        islands = read_each<Geography>(entries_up_to(campaign["islands"], 100));
        roster.islands = keys_of(campaign["islands"]);
        missions = read_each<Mission>(campaign["mission"].items(1, 99), roster);
        other_modes = read_each<Mission>({campaign["endless"], campaign["free"]}, roster);
        if (campaign["lesson"].present()) {
            other_modes.emplace_back(campaign["lesson"], roster);
        }
    });
}

} // namespace halfspace::flight
