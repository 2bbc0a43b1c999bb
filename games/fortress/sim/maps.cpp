#include "fortress/sim/maps.hpp"

#include "content/error.hpp"
#include "content/text/grid.hpp"
#include "fortress/sim/rules.hpp"
#include "math/trig.hpp"

#include <algorithm>
#include <map>

namespace halfspace::fortress {
namespace {

// In all layouts together: some hours of flight.
constexpr int max_columns = 50'000;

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
            if (columns_read > max_columns) {
                map.fail(0, "the layouts have more than " + std::to_string(max_columns) +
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

constexpr std::size_t max_parts = 12;

// Joins bricks into runs, and runs into the like ones below them.
std::vector<Wall::Part> join_bricks(const Wall& wall) {
    std::vector<Wall::Part> parts;
    for (int course = 0; course < wall.courses(); ++course) {
        for (int first = 0; first < wall_width; ++first) {
            const Material material = wall.at(first, course);
            if (material == Material::air || wall.at(first - 1, course) == material) {
                continue;
            }
            int last = first;
            while (wall.at(last + 1, course) == material) {
                ++last;
            }
            const Bounds run{Wall::brick_position(first, course) - brick_size / 2,
                             Wall::brick_position(last, course) + brick_size / 2};
            const auto below = std::find_if(parts.begin(), parts.end(), [&](const Wall::Part& p) {
                return p.material == material && p.bounds.low.x == run.low.x &&
                       p.bounds.high.x == run.high.x && p.bounds.high.y == run.low.y;
            });
            if (below == parts.end()) {
                parts.push_back({material, run});
            } else {
                below->bounds.high = run.high;
            }
        }
    }
    return parts;
}

} // namespace

const Row& Layout::row(int number) const {
    const int boss = start(Stage::boss);
    const int arena = static_cast<int>(rows.size()) - boss;
    return rows[static_cast<std::size_t>(number < boss ? number : boss + (number - boss) % arena)];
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
    for (const Toml& name : rules.level.table["layouts"].items(1, 32)) {
        const std::string path = "fortress/maps/" + name.name() + ".toml";
        if (!assets.contains(path)) {
            rules.level.table["layouts"].fail("maps/ has no file " +
                                              in_quotes(name.name() + ".toml"));
        }
        maps.layouts.push_back(read_toml(assets, path, [&](const Toml& file) {
            return read_layout(file, legend, rules, columns_read);
        }));
    }
    return maps;
}

Material Wall::at(int column, int course) const {
    if (column < 0 || column >= wall_width || course < 0 || course >= courses()) {
        return Material::air;
    }
    return static_cast<Material>(
        bricks[static_cast<std::size_t>(course)][static_cast<std::size_t>(column)]);
}

Vec3 Wall::brick_position(int column, int course) {
    return scaled({to_float(column) - to_float(wall_width - 1) / 2, to_float(course) + 0.5F, 0},
                  brick_size);
}

int Wall::phase(std::uint32_t clock) const {
    return static_cast<int>(clock % static_cast<std::uint32_t>(period));
}

bool Wall::solid(Material material, std::uint32_t clock) const {
    return material == Material::field ? phase(clock) < on : material != Material::air;
}

Vec3 Wall::shift(Material material, std::uint32_t clock) const {
    if (material != Material::gate) {
        return {};
    }
    return Vec3{slide.x, slide.y, 0} * sin_deg(360 * to_float(phase(clock)) / to_float(period));
}

Wall read_wall(const Toml& table) {
    const Grid grid = read_grid(table["wall"], "#.~+");
    if (grid.width() != wall_width || grid.height() > 16) {
        grid.fail(0, "a wall is 10 bricks wide and at most 16 high");
    }
    Wall wall;
    // It is drawn as the pilot sees it, with the top first and +x on the left.
    for (auto row = grid.rows.rbegin(); row != grid.rows.rend(); ++row) {
        wall.bricks.emplace_back(row->rbegin(), row->rend());
    }
    wall.parts = join_bricks(wall);
    if (wall.parts.size() > max_parts) {
        grid.fail(0, "a wall is made of at most 12 rectangles");
    }
    for (const Wall::Part& part : wall.parts) {
        if (part.material != Material::brick) {
            wall.period = read_ticks(table["period"]);
        }
        if (part.material == Material::field) {
            wall.on = read_ticks(table["on"]);
            wall.warning = read_ticks(table["warning"]);
        } else if (part.material == Material::gate) {
            wall.slide = table["slide"].vec2(-50, 50);
        }
    }
    return wall;
}

} // namespace halfspace::fortress
