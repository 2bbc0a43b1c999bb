// What stands where, as read from the text maps. It all lies along +z.
#pragma once

#include "fortress/rules.hpp"
#include "fortress/wall.hpp"

namespace halfspace::fortress {

/// The side of a cell of a map, in world units.
inline constexpr float cell_size = 10;
/// The cells across a map, from the pilot's right to left. The rail is over the middle one.
inline constexpr int lanes = 5;

/// The middle of a cell, on the floor. Scenery has lanes beyond those of the maps.
[[nodiscard]] constexpr Vec3 cell_position(int lane, int row) {
    constexpr int middle = lanes / 2;
    return {to_float(lane - middle) * cell_size, 0, to_float(row) * cell_size};
}

/// The point of the floor under the rail at a row.
[[nodiscard]] constexpr Vec3 row_position(int row) {
    return cell_position(lanes / 2, row);
}

/// The row at a distance along the rail.
[[nodiscard]] constexpr int row_at(float z) {
    return round_to_int(z / cell_size);
}

/// The parts of a level, in order.
enum class Stage : std::uint8_t { outer, space, inner, tunnel, boss };

/// What the files call each Stage, and what the screen does.
inline constexpr std::array<std::string_view, 5> stage_keys{"outer", "space", "inner", "tunnel",
                                                            "boss"};
inline constexpr std::array<std::string_view, 5> stage_names{
    "OUTER FORTRESS", "OPEN SPACE", "INNER FORTRESS", "THE TUNNEL", "THE WARDEN"};

/// One square of a map.
struct Cell {
    /// Positions in Rules::targets, of which the seed picks one.
    std::vector<std::size_t> targets{};
    /// It is filled only as the levels grow denser.
    bool reserve = false;
};

/// One step along a map.
struct Row {
    Stage stage = Stage::outer;
    std::array<Cell, lanes> cells{};
    /// A position in Maps::walls.
    std::optional<std::size_t> wall{};
    /// The places of the fighters that attack from here, and how many waves come before it.
    std::vector<Vec3> formation{};
    int wave = 0;
    /// Advice to show from here on, with button names in braces.
    std::string hint{};
};

/// The five stages of one level.
struct Layout {
    std::string name{};
    std::vector<Row> rows{};
    /// The first row of each Stage.
    std::array<int, stage_keys.size()> starts{};
    int waves = 0;
    /// Parked fighters in the outer fortress.
    int parked = 0;

    /// The first row of a stage.
    [[nodiscard]] int start(Stage stage) const { return starts[static_cast<std::size_t>(stage)]; }
    /// A row from 0 up. Those of the boss repeat without end.
    [[nodiscard]] const Row& row(int number) const;
};

/// All of the folder maps/.
struct Maps {
    std::vector<Wall> walls{};
    std::vector<Layout> layouts{};

    /// The layout of a level, from 1: they take turns.
    [[nodiscard]] const Layout& layout(int level) const {
        return layouts[static_cast<std::size_t>(level - 1) % layouts.size()];
    }
};

/// The one character that is an entry's key. Throws a ContentError if it is not one.
[[nodiscard]] char read_symbol(const Toml& entry);

/// Every character that a map could use.
[[nodiscard]] std::string printable_characters();

/// Reads the maps that the rules name. Throws a ContentError if they are wrong.
[[nodiscard]] Maps load_maps(const Assets& assets, const Rules& rules);

} // namespace halfspace::fortress
