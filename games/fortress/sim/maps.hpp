// What stands where in Fortress, as read from the text maps in fortress/maps. A level is a Layout
// of rows along +z, each five lanes wide; a row may have targets, a Wall across it, or a wave of
// fighters.
#pragma once

#include "content/model/bounds.hpp"
#include "content/text/toml.hpp"

#include <array>
#include <optional>

namespace halfspace::fortress {

struct Rules;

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

/// The size of a brick of a wall, and how many span the lanes.
inline constexpr Vec3 brick_size{5, 6, 4};
inline constexpr int wall_width = 10;

/// What fills a brick's place, by its symbol in the maps.
enum class Material : char { air = '.', brick = '#', field = '~', gate = '+' };

/// A barrier. Its fields and gates follow from the clock alone, so anyone can look ahead.
struct Wall {
    /// A box of one material, about the wall's foot under the rail.
    struct Part {
        Material material = Material::brick;
        Bounds bounds{};
    };

    /// Rows of symbols from the floor up; x grows along each.
    std::vector<std::string> bricks{};
    /// The same space as a few boxes.
    std::vector<Part> parts{};
    /// Ticks in which a field goes off and on, or a gate there and back.
    int period = 1;
    /// Ticks of each period for which a field is on, and for which it glimmers before that.
    int on = 1;
    int warning = 0;
    /// How far a gate slides each way, across and up.
    Vec2 slide{};

    /// The height in bricks.
    [[nodiscard]] int courses() const { return static_cast<int>(bricks.size()); }
    /// What is at a place, which may be outside the wall.
    [[nodiscard]] Material at(int column, int course) const;
    /// The middle of a brick's place, from the wall's foot.
    [[nodiscard]] static Vec3 brick_position(int column, int course);

    /// How far through its period it is. A wall's `clock` is the world's ticks plus its own lead.
    [[nodiscard]] int phase(std::uint32_t clock) const;
    /// Whether a material is in the way.
    [[nodiscard]] bool solid(Material material, std::uint32_t clock) const;
    /// How far a material has slid.
    [[nodiscard]] Vec3 shift(Material material, std::uint32_t clock) const;
};

/// Reads a table with a `wall`. Throws a ContentError if it is wrong.
[[nodiscard]] Wall read_wall(const Toml& table);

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

/// Every character that a map could use.
[[nodiscard]] std::string printable_characters();

/// Reads the maps that the rules name. Throws a ContentError if they are wrong.
[[nodiscard]] Maps load_maps(const Assets& assets, const Rules& rules);

} // namespace halfspace::fortress
