#include "flight/sim/rules.hpp"

namespace halfspace::flight {

Wave::Wave(Toml entry, const Roster& roster) : table(std::move(entry)) {
    if (aim == Aim::hold && time == 0) {
        table.fail("a wave to hold out against needs a time");
    }
    for (const Toml& name : table["bring"].items(0, 16)) {
        arrivals.push_back(roster.arrivals[name.choice(roster.names)]);
    }
}

Mission::Mission(Toml entry, const Roster& roster)
    : table(std::move(entry)), waves(read_each<Wave>(table["waves"].items(1, 64), roster)) {
    const Vec3 shares = table["medals"].vec3(0, 100) / 100;
    if (shares.x > shares.y || shares.y > shares.z) {
        table["medals"].fail("must rise from bronze to gold");
    }
    medals = {shares.x, shares.y, shares.z};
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
            roster.names.push_back(types[i].unit.name);
            roster.arrivals.push_back({kind, static_cast<std::uint8_t>(i)});
        }
    };
    enlist(aircraft, Arrival::Kind::aircraft);
    enlist(turrets, Arrival::Kind::turret);
    read_toml(assets, "flight/missions.toml", [&](const Toml& campaign) {
        missions = read_each<Mission>(campaign["mission"].items(1, 99), roster);
        other_modes = read_each<Mission>({campaign["endless"], campaign["free"]}, roster);
    });
}

} // namespace halfspace::flight
