#include "fortress/sim/maps.hpp"

#include "content/error.hpp"
#include "content/text/grid.hpp"
#include "fortress/sim/rules.hpp"

#include <map>
#include <numeric>

namespace halfspace::fortress {
namespace {

// In all layouts together: some hours of flight.
constexpr int max_columns = 50'000;

Thing read_thing(const Toml& entry, const Rules& rules, std::vector<Wall>& walls) {
    Thing thing{.reserve = entry["reserve"].flag_or(false),
                .hint = read_caption_or(entry["hint"], "")};
    for (const Toml& name : entry["targets"].items(0, 16)) {
        thing.targets.push_back(name.choice(rules.names.enemies));
        if (rules.targets[thing.targets.back()].launched()) {
            name.fail("this target is launched or keeps pace, and cannot stand on a map");
        }
    }
    thing.formation = read_points(entry["formation"].items(0, 12), 100);
    if (!thing.formation.empty() && (entry["enemy"].present() || !rules.fighter)) {
        thing.enemy = entry["enemy"].choice(rules.names.enemies);
        const TargetType& type = rules.targets[*thing.enemy];
        if (!type.keeps_pace || type.path.moves.empty()) {
            entry["enemy"].fail("the enemy of a formation needs 'keeps_pace = true' and 'moves'");
        }
        thing.stagger = to_ticks(entry["stagger"].number_or(0, 0, 10));
        thing.prize = entry["prize"].choice_or(Item::medal, rules.names.items);
    }
    if (entry["slope"].present()) {
        thing.slope = entry["slope"].number(-4, 4);
    }
    if (entry["wall"].present()) {
        thing.wall = static_cast<std::uint16_t>(walls.size());
        walls.push_back(read_wall(entry, false));
        walls.push_back(read_wall(entry, true));
    }
    return thing;
}

// Reads the layouts into `maps`, whose legend it reads first.
class MapReader {
public:
    MapReader(const Assets& assets, const Rules& rules, Maps& maps) : rules_(rules), maps_(maps) {
        maps.things.emplace_back();
        read_toml(assets, "fortress/maps/legend.toml", [&](const Toml& file) {
            for (const Toml& entry : file.entries()) {
                legend_[read_symbol(entry)] = static_cast<std::uint8_t>(maps.things.size());
                maps.things.push_back(read_thing(entry, rules, maps.walls));
            }
        });
    }

    Layout read(const Toml& file) {
        layout_ = {.name = read_caption(file["name"]),
                   .tune = file["tune"].present() ? file["tune"].name() : "fortress"};
        if (file["guardian"].present() || !rules_.warden) {
            if (rules_.bosses.empty()) {
                rules_.file["bosses"].fail("a level needs a boss");
            }
            layout_.guardian = file["guardian"].choice_or(
                maps_.layouts.size() % rules_.bosses.size(), keys_of(rules_.file["bosses"]));
        }
        const Toml places = file["places"];
        for (std::size_t index = 0; index < stage_keys.size(); ++index) {
            const std::string_view key = stage_keys[index];
            layout_.starts[index] = static_cast<int>(layout_.rows.size());
            bare_ = add_place(places[key], usual_place(static_cast<Stage>(index)));
            layout_.way_in = index == 0 ? bare_ : layout_.way_in;
            add_stretches(file[key].items(1, 64), places);
        }
        layout_.starts.back() = static_cast<int>(layout_.rows.size());
        bare_ = add_place(places["escape"], maps_.places[bare_.place]);
        add_stretches(file["escape"].items(0, 64), places);
        layout_.way_out = add_place(places["way_out"], maps_.places[bare_.place]);
        // A mod may replace a layout's fork, and still inherit the place of its rich way.
        (void)add_place(places["rich"], {});
        count_fighters();
        return std::move(layout_);
    }

private:
    static Place usual_place(Stage stage) {
        static constexpr std::array names{"OUTER FORTRESS", "OPEN SPACE", "INNER FORTRESS",
                                          "THE TUNNEL", "THE WARDEN"};
        return {.name = names.at(static_cast<std::size_t>(stage)),
                .stage = stage,
                .has_floor = stage != Stage::space,
                .watched = stage == Stage::outer || stage == Stage::inner};
    }

    // Gives a bare row of the place, which is `place` but for what the table says.
    Row add_place(const Toml& table, Place place) {
        place.name = read_caption_or(table["name"], place.name);
        place.look = table["look"].present() ? table["look"].name() : place.look;
        place.has_floor = table["floor"].flag_or(place.has_floor);
        place.watched = table["watched"].flag_or(place.watched);
        place.pace = table["pace"].number_or(place.pace, 0.5F, 2);
        maps_.places.push_back(place);
        return {.stage = place.stage, .place = static_cast<std::uint16_t>(maps_.places.size() - 1)};
    }

    void add_stretches(const std::vector<Toml>& stretches, const Toml& places) {
        for (const Toml& stretch : stretches) {
            if (!stretch.is_table()) {
                add_strip(stretch, bare_, layout_.rows);
            } else if (stretch["gate"].present()) {
                add_fork(stretch, places["rich"]);
            } else {
                const std::vector<Toml> strips = stretch["strips"].items(1, 16);
                const int count = stretch["deal"].integer(1, static_cast<int>(strips.size()));
                add_slots(stretch, add_spares(strips, bare_), count);
            }
        }
    }

    void add_fork(const Toml& fork, const Toml& rich_place) {
        const Slot gate = add_spares({fork["gate"]}, bare_);
        const auto rows =
            std::span(layout_.spares).subspan(gate.first, static_cast<std::size_t>(gate.length));
        const auto wall = std::find_if(rows.rbegin(), rows.rend(), [&](const Row& row) {
            return row.wall && maps_.walls[*row.wall].prize;
        });
        // The way that is chosen there must still be out of sight.
        if (wall == rows.rend() || wall - rows.rbegin() <= rows_ahead) {
            fork["gate"].fail("a gate has a wall with a gap of '$', and " +
                              std::to_string(rows_ahead + 1) + " more columns after that");
        }
        add_slots(fork, gate, 1);
        Slot ways = add_spares({fork["safe"]}, bare_);
        if (add_spares({fork["rich"]}, add_place(rich_place, maps_.places[bare_.place])).length !=
            ways.length) {
            fork["rich"].fail("the two ways of a fork are equally long");
        }
        ways.strips = 2;
        ways.forks = true;
        add_slots(fork, ways, 1);
    }

    Slot add_spares(const std::vector<Toml>& strips, Row bare) {
        Slot slot{.first = layout_.spares.size(), .strips = static_cast<int>(strips.size())};
        for (const Toml& strip : strips) {
            bare.mirrored = false;
            const int length = add_strip(strip, bare, layout_.spares);
            if (slot.length > 0 && length != slot.length) {
                strip.fail("the strips of a deal are equally long");
            }
            slot.length = length;
            bare.mirrored = true;
            add_strip(strip, bare, layout_.spares);
        }
        return slot;
    }

    void add_slots(const Toml& table, Slot slot, int count) {
        for (int index = 0; index < count; ++index) {
            if (layout_.slots.size() == max_slots) {
                table.fail("a layout deals at most " + std::to_string(max_slots) + " strips");
            }
            Row holder = bare_;
            holder.slot = static_cast<std::uint8_t>(layout_.slots.size());
            slot.start = static_cast<int>(layout_.rows.size());
            layout_.slots.push_back(slot);
            layout_.rows.insert(layout_.rows.end(), static_cast<std::size_t>(slot.length), holder);
        }
    }

    // Returns its length.
    int add_strip(const Toml& strip, Row bare, std::vector<Row>& rows) {
        const Grid map = read_grid(strip, printable_characters().substr(1));
        if (map.height() != lanes) {
            map.fail(0, "a strip has 5 lines, one for each lane");
        }
        columns_ += bare.mirrored ? 0 : map.width();
        if (columns_ > max_columns) {
            map.fail(0, "the layouts have more than " + std::to_string(max_columns) +
                            " columns in all");
        }
        for (int column = 0; column < map.width(); ++column) {
            rows.push_back(read_row(map, column, bare));
            bare.slope = rows.back().slope;
        }
        return map.width();
    }

    [[nodiscard]] Row read_row(const Grid& map, int column, Row row) const {
        for (int line = 0; line < lanes; ++line) {
            const char symbol = map.at(column, line);
            const auto found = legend_.find(symbol);
            if (found == legend_.end()) {
                map.fail(line, in_quotes({&symbol, 1}) + " is not in legend.toml");
            }
            const std::uint8_t index = found->second;
            const Thing& thing = maps_.things[index];
            row.cells[static_cast<std::size_t>(row.mirrored ? line : lanes - 1 - line)] = index;
            if (thing.wall) {
                row.wall = static_cast<std::uint16_t>(*thing.wall + (row.mirrored ? 1 : 0));
            }
            row.formation = thing.formation.empty() ? row.formation : index;
            row.hint = thing.hint.empty() ? row.hint : index;
            row.slope = thing.slope.value_or(row.slope);
        }
        return row;
    }

    void count_fighters() {
        for (Row& row : layout_.rows) {
            row.wave = layout_.waves;
            layout_.waves += row.formation == 0 ? 0 : 1;
            for (const std::uint8_t cell : row.cells) {
                const Thing& thing = maps_.things[cell];
                const bool parked = thing.targets.size() == 1 && !thing.reserve &&
                                    rules_.targets[thing.targets[0]].role == Role::parked;
                layout_.parked += parked && row.stage == Stage::outer ? 1 : 0;
            }
        }
    }

    const Rules& rules_;
    Maps& maps_;
    std::map<char, std::uint8_t> legend_{{'.', 0}};
    int columns_ = 0;
    Layout layout_;
    // A row of the stage that is being read, with nothing in it.
    Row bare_;
};

} // namespace

const Row& Layout::row(const Course& course, int number) const {
    const int boss = start(Stage::boss);
    int index = number - course.origin;
    if (course.escape > 0 && number >= course.escape) {
        index = starts.back() + number - course.escape;
        if (index >= static_cast<int>(rows.size())) {
            return way_out;
        }
    } else if (index >= boss) {
        index = boss + (index - boss) % (starts.back() - boss);
    }
    const Row& fixed = rows[static_cast<std::size_t>(index)];
    if (!fixed.slot) {
        return fixed;
    }
    const Slot& slot = slots[*fixed.slot];
    const int strip = course.hand[*fixed.slot] % (2 * slot.strips);
    return spares[slot.first + static_cast<std::size_t>(strip * slot.length + index - slot.start)];
}

void deal(Course& course, const Layout& layout) {
    Random dice{Random{course.seed}.bits() ^
                Random{static_cast<std::uint64_t>(course.level)}.bits()};
    std::array<int, 16> pack{};
    int left = 0;
    for (std::size_t index = 0; index < layout.slots.size(); ++index) {
        const Slot& slot = layout.slots[index];
        if (index == 0 || slot.first != layout.slots[index - 1].first) {
            std::iota(pack.begin(), pack.end(), 0);
            left = slot.strips;
        }
        int& card = pack[static_cast<std::size_t>(slot.forks ? 0 : dice.below(left))];
        course.hand[index] = static_cast<std::uint8_t>(2 * card + dice.below(2));
        card = pack[static_cast<std::size_t>(--left)];
    }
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
    MapReader reader(assets, rules, maps);
    for (const Toml& name : rules.level.table["layouts"].items(1, 32)) {
        const std::string path = "fortress/maps/" + name.name() + ".toml";
        if (!assets.contains(path)) {
            rules.level.table["layouts"].fail("maps/ has no file " +
                                              in_quotes(name.name() + ".toml"));
        }
        maps.layouts.push_back(
            read_toml(assets, path, [&](const Toml& file) { return reader.read(file); }));
    }
    return maps;
}

} // namespace halfspace::fortress
