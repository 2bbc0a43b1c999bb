// Reads fortress/looks.toml.
#include "fortress/view/scenery.hpp"

#include "content/error.hpp"
#include "content/text/grid.hpp"
#include "game/rules.hpp"

#include <map>
#include <utility>

namespace halfspace::fortress {
namespace {

using Pieces = std::map<char, Piece>;

Pieces read_pieces(const Toml& table, const ModelSet& models) {
    const auto model = [&](const Toml& name) {
        return name.present() ? std::optional(name.choice(models.names)) : std::nullopt;
    };
    Pieces pieces{{'.', {}}};
    for (const Toml& entry : table.entries()) {
        pieces[read_symbol(entry)] = {model(entry["model"]), model(entry["lights"]),
                                      model(entry["far"]), entry["cutaway"].flag_or(false)};
    }
    return pieces;
}

std::array<Plot, columns> read_row(const Grid& map, int line, const Pieces& floors,
                                   const Pieces& things) {
    const std::string form = "a row is 12 floors, a space and 12 things";
    const auto look_up = [&](const Pieces& pieces, int position, const char* name) {
        const char symbol = map.at(position, line);
        const auto found = pieces.find(symbol);
        if (found == pieces.end()) {
            map.fail(line, in_quotes({&symbol, 1}) + " is not in " + name + "; " + form);
        }
        return found->second;
    };
    std::array<Plot, columns> row;
    for (int column = 0; column < columns; ++column) {
        row[static_cast<std::size_t>(column)] = {look_up(floors, column, "[floors]"),
                                                 look_up(things, columns + 1 + column, "[things]")};
    }
    if (map.rows[static_cast<std::size_t>(line)].find_last_not_of(' ') > 2 * columns) {
        map.fail(line, form);
    }
    return row;
}

} // namespace

const std::array<Plot, columns>& StageLook::row(int number) const {
    const auto length = static_cast<int>(rows.size());
    return rows[static_cast<std::size_t>((number % length + length) % length)];
}

std::vector<StageLook> load_looks(const Assets& assets, const Palette& palette,
                                  const ModelSet& models) {
    return read_toml(assets, "fortress/looks.toml", [&](const Toml& file) {
        const Pieces floors = read_pieces(file["floors"], models);
        const Pieces things = read_pieces(file["things"], models);
        std::vector<StageLook> looks;
        MeshBudget budget;
        std::array<bool, 256> used{};
        for (const std::string_view key : stage_keys) {
            StageLook& look = looks.emplace_back();
            for (const Toml& ramp : file[key]["decks"].items(1, 32)) {
                look.ramps.push_back(palette.paint(ramp).ramp);
                // Scenery lights every model for each ramp, in three degrees of detail.
                if (!std::exchange(used[look.ramps.back()], true)) {
                    budget.spend(3 * models.face_count(), ramp);
                }
            }
            const Grid map = read_grid(file[key]["pattern"], printable_characters());
            for (int line = 0; line < map.height(); ++line) {
                look.rows.push_back(read_row(map, line, floors, things));
            }
        }
        return looks;
    });
}

} // namespace halfspace::fortress
