// What stands where in Fortress, as read from the text maps in fortress/maps. A level is a Layout
// of rows along +z, each five lanes wide; a row may have targets, a Wall across it, or a wave of
// fighters. Some stretches of a layout are Slots, which the seed or a fork fills with one of
// several strips.
#pragma once

#include "fortress/sim/wall.hpp"
#include "fortress/sim/world.hpp"

#include <array>
#include <optional>

namespace halfspace::fortress {

struct Rules;

/// The side of a cell of a map, in world units.
inline constexpr float cell_size = 10;
/// The cells across a map, from the pilot's right to left. The rail is over the middle one.
inline constexpr int lanes = 5;

/// Objects exist from this many rows ahead of the ship to this many behind: past any screen's edge.
inline constexpr int rows_ahead = 28;
inline constexpr int rows_behind = 18;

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

/// What the files call each Stage, and what the menus do.
inline constexpr std::array<std::string_view, 5> stage_keys{"outer", "space", "inner", "tunnel",
                                                            "boss"};
inline constexpr std::array<std::string_view, 5> stage_names{"APPROACH", "CROSSING", "HEART",
                                                             "GAUNTLET", "GUARDIAN"};

/// Where a stretch of a layout is.
struct Place {
    /// For the screen.
    std::string name{};
    /// What draws it, if the art has a look of that name. If not, its stage's look does.
    std::string look{};
    Stage stage = Stage::outer;
    bool has_floor = true;
    /// Whether flying high draws a missile.
    bool watched = false;
    /// Multiplies the rail's speed.
    float pace = 1;
};

/// What a symbol of a map stands for.
struct Thing {
    /// Positions in Rules::targets, of which the seed picks one.
    std::vector<std::size_t> targets{};
    /// It is there only as the levels grow denser.
    bool reserve = false;
    /// A position in Maps::walls. The next there is its mirror image.
    std::optional<std::uint16_t> wall{};
    /// The places of a wave, the target that fills them, the ticks between one's start and the
    /// next's, and the Item for wiping it out.
    std::vector<Vec3> formation{};
    std::optional<std::size_t> enemy{};
    int stagger = 0;
    std::size_t prize = 0;
    /// The units that the way rises in each row, from here to the end of the strip.
    std::optional<float> slope{};
    /// Advice to show from here on, with button names in braces.
    std::string hint{};
};

/// One step along a map.
struct Row {
    Stage stage = Stage::outer;
    /// Positions in Maps::things, where 0 is nothing: for each lane, and the one that is a wave or
    /// a hint.
    std::array<std::uint8_t, lanes> cells{};
    std::uint8_t formation = 0;
    std::uint8_t hint = 0;
    bool mirrored = false;
    /// A position in Maps::places, and one in Maps::walls.
    std::uint16_t place = 0;
    std::optional<std::uint16_t> wall{};
    /// The position in Layout::slots of the slot that this row only holds a place for.
    std::optional<std::uint8_t> slot{};
    float slope = 0;
    /// How many waves come before it.
    int wave = 0;
};

/// A stretch of a layout that any of several strips may fill.
struct Slot {
    /// Its first row, and how many it has.
    int start = 0;
    int length = 0;
    /// Its strips lie one after another in Layout::spares from here. Each is followed by its mirror
    /// image, so there are twice this many.
    std::size_t first = 0;
    int strips = 1;
    /// Whether it is the two ways of a fork, the safe one first, which the player picks between.
    bool forks = false;
};

/// The five stages of one level, and any escape after its boss.
struct Layout {
    std::string name{};
    std::string tune{};
    /// A position in Rules::bosses.
    std::optional<std::size_t> guardian{};
    std::vector<Row> rows{};
    std::vector<Slot> slots{};
    std::vector<Row> spares{};
    /// The first row of each Stage, and of the escape.
    std::array<int, stage_keys.size() + 1> starts{};
    /// The bare rows before it, and after it.
    Row way_in{};
    Row way_out{};
    int waves = 0;
    /// Parked fighters in the outer fortress.
    int parked = 0;

    /// The first row of a stage.
    [[nodiscard]] int start(Stage stage) const { return starts[static_cast<std::size_t>(stage)]; }
    /// How many rows its escape has.
    [[nodiscard]] int escape_length() const {
        return static_cast<int>(rows.size()) - starts.back();
    }
    /// What is at a row of the rail. Those of the boss repeat until the escape begins.
    [[nodiscard]] const Row& row(const Course& course, int number) const;
};

/// All of the folder maps/.
struct Maps {
    std::vector<Thing> things{};
    std::vector<Wall> walls{};
    std::vector<Place> places{};
    std::vector<Layout> layouts{};

    /// The layout of a level, from 1: they take turns.
    [[nodiscard]] const Layout& layout(int level) const {
        return layouts[static_cast<std::size_t>(level - 1) % layouts.size()];
    }
};

/// Fills the slots of the course's level by its seed. No strip comes twice.
void deal(Course& course, const Layout& layout);

/// Every character that a map could use.
[[nodiscard]] std::string printable_characters();

/// Reads the maps that the rules name. Throws a ContentError if they are wrong.
[[nodiscard]] Maps load_maps(const Assets& assets, const Rules& rules);

} // namespace halfspace::fortress
