#include "fortress/maps.hpp"

#include "content/error.hpp"
#include "content/text/grid.hpp"

#include <map>

namespace halfspace::fortress {
namespace {

// In all layouts together: some hours of flight.
constexpr int most_columns = 50'000;

// What a symbol of a map stands for.
struct Thing {
    Cell cell{};
    std::optional<std::size_t> wall{};
    std::vector<Vec3> formation{};
    std::string hint{};
};

using Legend = std::map<char, Thing>;

Thing read_thing(const Toml& entry, const Rules& rules, std::vector<Wall>& walls) {
    Thing thing{.cell = {.reserve = entry["reserve"].flag_or(false)},
                .hint = read_caption_or(entry["hint"], "")};
    for (const Toml& name : entry["targets"].items(0, 16)) {
        thing.cell.targets.push_back(name.choice(rules.target_names));
        if (rules.targets[thing.cell.targets.back()].role > Role::silo) {
            name.fail("a target with this role is launched, and cannot stand on a map");
        }
    }
    for (const Toml& place : entry["formation"].items(0, 12)) {
        thing.formation.push_back(place.vec3(-100, 100));
    }
    if (entry["wall"].present()) {
        thing.wall = walls.size();
        walls.push_back(read_wall(entry));
    }
    return thing;
}

Row read_row(const Grid& map, int column, const Legend& legend) {
    Row row;
    for (int line = 0; line < lanes; ++line) {
        const char symbol = map.at(column, line);
        const auto found = legend.find(symbol);
        if (found == legend.end()) {
            map.fail(line, in_quotes({&symbol, 1}) + " is not in legend.toml");
        }
        const Thing& thing = found->second;
        row.cells[static_cast<std::size_t>(lanes - 1 - line)] = thing.cell;
        row.wall = thing.wall ? thing.wall : row.wall;
        row.formation = thing.formation.empty() ? row.formation : thing.formation;
        row.hint += thing.hint;
    }
    return row;
}

void count_fighters(Layout& layout, const Rules& rules) {
    for (Row& row : layout.rows) {
        row.wave = layout.waves;
        layout.waves += row.formation.empty() ? 0 : 1;
        for (const Cell& cell : row.cells) {
            const bool parked = cell.targets.size() == 1 && !cell.reserve &&
                                rules.targets[cell.targets[0]].role == Role::parked;
            layout.parked += parked && row.stage == Stage::outer ? 1 : 0;
        }
    }
}

Layout read_layout(const Toml& file, const Legend& legend, const Rules& rules, int& columns_read) {
    Layout layout{.name = read_caption(file["name"])};
    for (std::size_t stage = 0; stage < stage_keys.size(); ++stage) {
        layout.starts[stage] = static_cast<int>(layout.rows.size());
        for (const Toml& strip : file[stage_keys[stage]].items(1, 64)) {
            const Grid map = read_grid(strip, printable_characters().substr(1));
            if (map.height() != lanes) {
                map.fail(0, "a strip has 5 lines, one for each lane");
            }
            columns_read += map.width();
            if (columns_read > most_columns) {
                map.fail(0, "the layouts have more than " + std::to_string(most_columns) +
                                " columns in all");
            }
            for (int column = 0; column < map.width(); ++column) {
                layout.rows.push_back(read_row(map, column, legend));
                layout.rows.back().stage = static_cast<Stage>(stage);
            }
        }
    }
    count_fighters(layout, rules);
    return layout;
}

} // namespace

const Row& Layout::row(int number) const {
    const int boss = start(Stage::boss);
    const int arena = static_cast<int>(rows.size()) - boss;
    return rows[static_cast<std::size_t>(number < boss ? number : boss + (number - boss) % arena)];
}

char read_symbol(const Toml& entry) {
    const std::string& key = entry.key();
    if (key.size() != 1 || key[0] <= ' ' || key[0] == '.') {
        entry.fail("a symbol is one character, other than '.' or a space");
    }
    return key[0];
}

std::string printable_characters() {
    std::string characters;
    for (char symbol = ' '; symbol <= '~'; ++symbol) {
        characters += symbol;
    }
    return characters;
}

Maps load_maps(const Assets& assets, const Rules& rules) {
    Maps maps;
    Legend legend{{'.', {}}};
    read_toml(assets, "fortress/maps/legend.toml", [&](const Toml& file) {
        for (const Toml& entry : file.entries()) {
            legend[read_symbol(entry)] = read_thing(entry, rules, maps.walls);
        }
    });
    int columns_read = 0;
    for (const std::string& name : rules.level.layouts) {
        maps.layouts.push_back(
            read_toml(assets, "fortress/maps/" + name + ".toml", [&](const Toml& file) {
                return read_layout(file, legend, rules, columns_read);
            }));
    }
    return maps;
}

} // namespace halfspace::fortress
