// The stage, as read from its text map. It repeats without end along +z.
#pragma once

#include "fortress/rules.hpp"

namespace halfspace::fortress {

/// The side of a cell of the map, in world units.
inline constexpr float cell_size = 10;
/// The map's width in cells.
inline constexpr int columns = 12;
/// The column under the rail, and how many lanes the ship can reach on each side of it.
inline constexpr int rail_column = 4;
inline constexpr int side_lanes = 2;
/// The size of a brick of a wall. A wall spans the lanes.
inline constexpr Vec3 brick_size{5, 6, 4};
inline constexpr int wall_width = 10;

/// The middle of a cell, on the floor.
[[nodiscard]] constexpr Vec3 cell_position(int column, int row) {
    return {to_float(column - rail_column) * cell_size, 0, to_float(row) * cell_size};
}

/// The row at a distance along the rail.
[[nodiscard]] constexpr int row_at(float z) {
    return round_to_int(z / cell_size);
}

/// A barrier across the lanes.
struct Wall {
    /// Rows of '#' and '.' from the floor up; x grows along each.
    std::vector<std::string> bricks{};
    /// The same space as a few boxes, about the wall's foot under the rail.
    std::vector<Bounds> blocks{};

    /// Whether there is a brick at a place, which may be outside the wall.
    [[nodiscard]] bool brick(int column, int course) const;
    /// The middle of a brick's place, from the wall's foot.
    [[nodiscard]] static Vec3 brick_position(int column, int course);
};

/// A model that is only to be looked at, and another that blinks on top of it.
struct Piece {
    std::optional<std::size_t> model{};
    std::optional<std::size_t> lights{};
};

/// One square of the map.
struct Cell {
    Piece floor{};
    Piece scenery{};
    /// Positions in Rules::targets, of which the seed picks one.
    std::vector<std::size_t> targets{};
};

/// One line of the map.
struct Row {
    std::array<Cell, columns> cells{};
    std::size_t section = 0;
    /// A position in Stage::walls.
    std::optional<std::size_t> wall{};
    /// Advice to show from here on, with button names in braces.
    std::string hint{};
};

/// A stretch of the stage with a name and a colour of its own.
struct Section {
    std::string name;
    /// The ramp that takes the place of `deck` in its models.
    std::uint8_t ramp = 0;
    int first_row = 0;
};

/// All of stage.toml.
struct Stage {
    std::vector<Row> rows{};
    std::vector<Section> sections{};
    std::vector<Wall> walls{};

    /// The number of rows in one lap.
    [[nodiscard]] int length() const { return static_cast<int>(rows.size()); }
    /// A row of any lap.
    [[nodiscard]] const Row& row(int number) const;
    /// Whether there is floor at a cell, which may be off the map.
    [[nodiscard]] bool has_floor(int column, int row_number) const;
};

/// Reads the stage. Throws a ContentError if it is wrong.
[[nodiscard]] Stage load_stage(const Assets& assets, const Palette& palette, const ModelSet& models,
                               const Rules& rules);

} // namespace halfspace::fortress
