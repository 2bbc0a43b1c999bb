#include "fortress/stage.hpp"

#include "content/error.hpp"
#include "content/grid.hpp"

#include <map>

namespace halfspace::fortress {
namespace {

constexpr char nothing = '.';

// What a symbol of the right-hand map stands for.
struct Thing {
    Piece scenery{};
    std::vector<std::size_t> targets{};
    std::optional<std::size_t> wall{};
    std::string hint{};
};

struct Legend {
    std::map<char, Piece> floors{{nothing, {}}};
    std::map<char, Thing> things{{nothing, {}}};
};

char symbol_of(const Toml& entry) {
    const std::string& key = entry.key();
    if (key.size() != 1 || key[0] <= ' ' || key[0] == nothing) {
        entry.fail("a symbol is one character, other than '.' or a space");
    }
    return key[0];
}

Piece read_piece(const Toml& table, const ModelSet& models) {
    const auto model = [&](const Toml& name) {
        return name.present() ? std::optional(name.choice(models.names)) : std::nullopt;
    };
    return {model(table["model"]), model(table["lights"])};
}

// Joins bricks into runs, and runs into the like ones below them.
std::vector<Bounds> join_bricks(const Wall& wall) {
    std::vector<Bounds> blocks;
    for (int course = 0; course < static_cast<int>(wall.bricks.size()); ++course) {
        for (int first = 0; first < wall_width; ++first) {
            if (!wall.brick(first, course) || wall.brick(first - 1, course)) {
                continue;
            }
            int last = first;
            while (wall.brick(last + 1, course)) {
                ++last;
            }
            const Bounds run{Wall::brick_position(first, course) - brick_size / 2,
                             Wall::brick_position(last, course) + brick_size / 2};
            const auto below = std::find_if(blocks.begin(), blocks.end(), [&](const Bounds& b) {
                return b.low.x == run.low.x && b.high.x == run.high.x && b.high.y == run.low.y;
            });
            if (below == blocks.end()) {
                blocks.push_back(run);
            } else {
                below->high = run.high;
            }
        }
    }
    return blocks;
}

Wall read_wall(const Toml& text) {
    const Grid grid = read_grid(text, "#.");
    if (grid.width() != wall_width || grid.height() > 16) {
        grid.fail(0, "a wall is 10 bricks wide and at most 16 high");
    }
    Wall wall;
    // It is drawn as the pilot sees it, with the top first and +x on the left.
    for (auto row = grid.rows.rbegin(); row != grid.rows.rend(); ++row) {
        wall.bricks.emplace_back(row->rbegin(), row->rend());
    }
    wall.blocks = join_bricks(wall);
    return wall;
}

Legend read_legend(const Toml& file, const ModelSet& models, const Rules& rules, Stage& stage) {
    Legend legend;
    for (const Toml& entry : file["floors"].entries()) {
        legend.floors[symbol_of(entry)] = read_piece(entry, models);
    }
    for (const Toml& entry : file["things"].entries()) {
        Thing& thing = legend.things[symbol_of(entry)];
        thing = {.scenery = read_piece(entry, models), .hint = entry["hint"].text_or("")};
        for (const Toml& name : entry["targets"].items()) {
            thing.targets.push_back(name.choice(rules.target_names));
        }
        if (entry["wall"].present()) {
            thing.wall = stage.walls.size();
            stage.walls.push_back(read_wall(entry["wall"]));
        }
    }
    return legend;
}

Row read_row(const Grid& map, int line, const Legend& legend) {
    const auto look_up = [&](const auto& table, int position, const char* name) -> const auto& {
        const char symbol = map.at(position, line);
        const auto found = table.find(symbol);
        if (found == table.end()) {
            map.fail(line, in_quotes({&symbol, 1}) + " is not in " + name +
                               "; a row is 12 floors, a space and 12 things");
        }
        return found->second;
    };
    Row row;
    for (int column = 0; column < columns; ++column) {
        const Piece& floor = look_up(legend.floors, column, "[floors]");
        const Thing& thing = look_up(legend.things, columns + 1 + column, "[things]");
        const bool in_lanes = std::abs(column - rail_column) <= side_lanes;
        if (in_lanes && (!floor.model || thing.scenery.model)) {
            map.fail(line, "the lanes, columns 3 to 7, need a floor and cannot hold scenery");
        }
        if (!in_lanes && !thing.targets.empty()) {
            map.fail(line, "a target must be in the lanes, columns 3 to 7");
        }
        row.cells[static_cast<std::size_t>(column)] = {floor, thing.scenery, thing.targets};
        row.wall = thing.wall ? thing.wall : row.wall;
        row.hint += thing.hint;
    }
    if (map.rows[static_cast<std::size_t>(line)].find_last_not_of(' ') > 2 * columns) {
        map.fail(line, "a row is 12 floors, a space and 12 things");
    }
    return row;
}

} // namespace

bool Wall::brick(int column, int course) const {
    return column >= 0 && column < wall_width && course >= 0 &&
           course < static_cast<int>(bricks.size()) &&
           bricks[static_cast<std::size_t>(course)][static_cast<std::size_t>(column)] == '#';
}

Vec3 Wall::brick_position(int column, int course) {
    return scaled({to_float(column) - to_float(wall_width - 1) / 2, to_float(course) + 0.5F, 0},
                  brick_size);
}

const Row& Stage::row(int number) const {
    return rows[static_cast<std::size_t>((number % length() + length()) % length())];
}

bool Stage::has_floor(int column, int row_number) const {
    return column >= 0 && column < columns &&
           row(row_number).cells[static_cast<std::size_t>(column)].floor.model;
}

Stage load_stage(const Assets& assets, const Palette& palette, const ModelSet& models,
                 const Rules& rules) {
    std::string printable;
    for (char symbol = ' '; symbol <= '~'; ++symbol) {
        printable += symbol;
    }
    return read_toml(assets, "fortress/stage.toml", [&](const Toml& file) {
        Stage stage;
        const Legend legend = read_legend(file, models, rules, stage);
        for (const Toml& section : file["section"].items(1, 32)) {
            const Grid map = read_grid(section["map"], printable);
            stage.sections.push_back(
                {section["name"].text(), palette.paint(section["deck"]).ramp, stage.length()});
            for (int line = 0; line < map.height(); ++line) {
                stage.rows.push_back(read_row(map, line, legend));
                stage.rows.back().section = stage.sections.size() - 1;
            }
        }
        return stage;
    });
}

} // namespace halfspace::fortress
