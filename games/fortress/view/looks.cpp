// Reads fortress/looks.toml and fortress/places.toml.
#include "fortress/view/scenery.hpp"

#include "content/error.hpp"
#include "content/text/grid.hpp"
#include "content/text/text.hpp"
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

// Reads the looks of both files, and bounds the meshes that they ask for.
class LookReader {
public:
    LookReader(const Artwork& art, const ModelSet& models) : art_(art), models_(models) {}

    void read_stages(const Toml& file) {
        read_symbols(file);
        for (const std::string_view key : stage_keys) {
            add(file[key]["decks"].items(1, 32), file[key]["pattern"]);
        }
    }

    void read_places(const Toml& file) {
        read_symbols(file);
        for (const Toml& sky : entries_up_to(file["skies"], 64)) {
            looks.skies.emplace_back(sky, art_.palette);
        }
        for (const Toml& table : entries_up_to(file["looks"], 256)) {
            const Toml patterns = file["patterns"];
            StageLook& look = add({table["deck"]},
                                  patterns.entries()[table["pattern"].choice(keys_of(patterns))]);
            look.name = lower_case(table.key());
            look.sky = table["sky"].choice(keys_of(file["skies"]));
            look.haze = art_.palette.color(table["haze"]);
            look.dark = table["dark"].number_or(0, 0, 1);
            for (const Toml& line : table["traffic"].items(0, 8)) {
                look.traffic.push_back(
                    {line["model"].choice(models_.names), line["at"].vec2(-300, 300),
                     line["spacing"].number(10, 1000), line["speed"].number(-200, 200)});
            }
            if (table["effect"].present()) {
                look.effect = art_.effects[table["effect"]];
            }
        }
        // A pattern that no look uses yet is no unknown key.
        for (const Toml& pattern : file["patterns"].entries()) {
            (void)pattern.text();
        }
    }

    Looks looks;

private:
    void read_symbols(const Toml& file) {
        floors_ = read_pieces(file["floors"], models_);
        things_ = read_pieces(file["things"], models_);
    }

    StageLook& add(const std::vector<Toml>& decks, const Toml& pattern) {
        StageLook& look = looks.all.emplace_back();
        for (const Toml& ramp : decks) {
            look.ramps.push_back(art_.palette.paint(ramp).ramp);
            // Scenery may light every model for each ramp, in three degrees of detail.
            if (!std::exchange(used_[look.ramps.back()], true)) {
                budget_.spend(3 * models_.face_count(), ramp);
            }
        }
        const Grid map = read_grid(pattern, printable_characters());
        for (int line = 0; line < map.height(); ++line) {
            look.rows.push_back(read_row(map, line, floors_, things_));
        }
        return look;
    }

    const Artwork& art_;
    const ModelSet& models_;
    Pieces floors_;
    Pieces things_;
    MeshBudget budget_;
    std::array<bool, 256> used_{};
};

} // namespace

const std::array<Plot, columns>& StageLook::row(int number) const {
    const auto length = static_cast<int>(rows.size());
    return rows[static_cast<std::size_t>((number % length + length) % length)];
}

Looks load_looks(const Assets& assets, const Artwork& art, const ModelSet& models) {
    LookReader reader(art, models);
    read_toml(assets, "fortress/looks.toml", [&](const Toml& file) { reader.read_stages(file); });
    read_toml(assets, "fortress/places.toml", [&](const Toml& file) { reader.read_places(file); });
    return std::move(reader.looks);
}

} // namespace halfspace::fortress
