// A level drawn as text, one character to a square cell, seen from above. A TileMap belongs in a
// game's rules. It says where things start, keeps bodies out of its walls, finds the way round
// them, and lists the cells that a picture shows. It lies on the ground with its middle at the
// origin: its rows run along x, and its first row is the farthest from the player.
//
//     TileMap map{file["map"], 16, "#.@", "#"};      // in the rules
//     Vec3 start = map.only('@');
//
//     tick.objects.tick(logic);                      // in update()
//     rules.map.push_back(tick.objects, logic);
#pragma once

#include "content/text/grid.hpp"
#include "world/body.hpp"

#include <bitset>
#include <variant>

namespace halfspace {

/// How a body met a wall.
struct Bump {
    /// Out of the wall, level and of length 1.
    Vec3 normal{};
    /// The speed into the wall that it has lost. Add `normal * speed` to its velocity to bounce.
    float speed = 0;
};

/// The shortest way between two places.
struct Route {
    /// Where to head now: level, and of length 1 until there.
    Vec3 way{};
    /// The steps from cell to cell.
    int cells = 0;
};

/// Walls are as high as need be, and all beyond the map's edges is wall too.
class TileMap {
public:
    /// The most rows, and the most columns.
    static constexpr int max_side = 128;

    /// Reads a string that may hold `symbols`, of which `walls` are solid, for cells `cell` units
    /// wide. Throws a ContentError, with the line, if it is wrong.
    TileMap(const Toml& text, float cell, std::string_view symbols, std::string_view walls);

    /// The middle of each cell with a symbol, row by row. Call it as the rules load: it throws a
    /// ContentError unless there are from `fewest` to `most`.
    [[nodiscard]] std::vector<Vec3> places(char symbol, int fewest = 0,
                                           int most = max_side * max_side) const;

    /// The same for a symbol that must be there once.
    [[nodiscard]] Vec3 only(char symbol) const { return places(symbol, 1, 1).front(); }

    /// From the middle of the map to its nearest right-hand corner.
    [[nodiscard]] Vec3 corner() const {
        return Vec3{to_float(grid_.width()), 0, to_float(grid_.height())} * (cell_ / 2);
    }

    /// The symbol under a point, or 0 beyond the edges.
    [[nodiscard]] char at(Vec3 point) const { return symbol(cell_of(point)); }
    [[nodiscard]] bool is_wall(Vec3 point) const { return solid(cell_of(point)); }

    /// Takes a body through its last tick again, from `previous`, so that it slides along the walls
    /// at any speed. Gives its hardest bump, if it met one.
    std::optional<Bump> push_back(Body& body) const;

    /// Does that, after Objects::tick, to each kind of object for which `logic` has
    ///   bump(Kind&, Body&, Bump)
    /// and calls that for those that met a wall. Other kinds pass through walls.
    template <class List, class Logic>
    void push_back(List& objects, Logic& logic) const {
        using Kinds = decltype(objects.slots[0].kind);
        static_assert(bumps_any<Logic>(static_cast<Kinds*>(nullptr)),
                      "declare it as bump(Kind&, Body&, Bump)");
        for (auto& slot : objects.slots) {
            const auto push = [&]<class Kind>(Kind& kind) {
                if constexpr (bumps<Logic, Kind>) {
                    if (const std::optional<Bump> bump = push_back(slot.body)) {
                        logic.bump(kind, slot.body, *bump);
                    }
                }
            };
            if (slot.alive()) {
                std::visit(push, slot.kind);
            }
        }
    }

    /// The way for a body that is narrower than a cell, or nothing if walls part the two. It costs
    /// a visit to each cell that is nearer to `to` than `from` is.
    [[nodiscard]] std::optional<Route> route(Vec3 from, Vec3 to) const;

    /// Calls `visit(symbol, middle)` for each cell that a DrawList may see, if what stands on them
    /// is at most `height` high. Its cost grows with the picture, and not with the map.
    template <class List, class Visit>
    void each_in_view(const List& list, float height, const Visit& visit) const {
        each_in_view(list, height, visit, {0, 0}, {grid_.width(), grid_.height()});
    }

private:
    struct Cell {
        int column = 0;
        int row = 0;
    };
    // How deep a shape is in a wall, and the way out.
    struct Overlap {
        float depth = 0;
        Vec3 normal{};
    };

    template <class Logic, class Kind>
    static constexpr bool bumps =
        requires(Logic& logic, Kind& kind, Body& body) { logic.bump(kind, body, Bump{}); };
    template <class Logic, class... Kinds>
    static constexpr bool bumps_any(const std::variant<Kinds...>* /*kinds*/) {
        return (bumps<Logic, Kinds> || ...);
    }

    // Halves the area from `first` up to `end`, until it is out of sight or one cell.
    template <class List, class Visit>
    void each_in_view(const List& list, float height, const Visit& visit, Cell first,
                      Cell end) const {
        const Vec3 half{cell_ / 2, 0, cell_ / 2};
        if (!list.sees(middle(first) - half, middle(end) - half + skyward * height)) {
            return;
        }
        const int columns = end.column - first.column;
        const int rows = end.row - first.row;
        if (columns > rows) {
            const int split = first.column + columns / 2;
            each_in_view(list, height, visit, first, {split, end.row});
            each_in_view(list, height, visit, {split, first.row}, end);
        } else if (rows > 1) {
            const int split = first.row + rows / 2;
            each_in_view(list, height, visit, first, {end.column, split});
            each_in_view(list, height, visit, {first.column, split}, end);
        } else {
            visit(symbol(first), middle(first));
        }
    }

    [[nodiscard]] Cell cell_of(Vec3 point) const;
    [[nodiscard]] Vec3 middle(Cell cell) const;
    [[nodiscard]] char symbol(Cell cell) const { return grid_.at(cell.column, cell.row, 0); }
    [[nodiscard]] bool solid(Cell cell) const {
        return walls_[static_cast<unsigned char>(symbol(cell))];
    }
    [[nodiscard]] Overlap deepest_overlap(const Shape& shape, Vec3 position) const;

    Grid grid_;
    float cell_;
    std::bitset<256> walls_;
};

} // namespace halfspace
