#include "game/tile_map.hpp"

#include "content/error.hpp"

#include <algorithm>
#include <array>

namespace halfspace {

TileMap::TileMap(const Toml& text, float cell, std::string_view symbols, std::string_view walls)
    : grid_(read_grid(text, symbols)), cell_(cell) {
    if (grid_.width() > max_side || grid_.height() > max_side) {
        grid_.fail(0, "a map has at most " + std::to_string(max_side) + " rows and columns");
    }
    if (!(cell > 0)) {
        text.fail("a map's cells must be wider than 0");
    }
    walls_.set(0);
    for (const char wall : walls) {
        walls_.set(static_cast<unsigned char>(wall));
    }
}

std::vector<Vec3> TileMap::places(char symbol, int fewest, int most) const {
    const std::string name = in_quotes(std::string(1, symbol));
    std::vector<Vec3> found;
    for (int row = 0; row < grid_.height(); ++row) {
        for (int column = 0; column < grid_.width(); ++column) {
            if (grid_.at(column, row) != symbol) {
                continue;
            }
            found.push_back(middle({column, row}));
            if (static_cast<int>(found.size()) > most) {
                grid_.fail(row, "the map may have at most " + std::to_string(most) + " of " + name);
            }
        }
    }
    if (static_cast<int>(found.size()) < fewest) {
        grid_.fail(0, "the map needs at least " + std::to_string(fewest) + " of " + name);
    }
    return found;
}

// Every point beyond an edge is in the cells that line it, which bounds the loops over cells.
TileMap::Cell TileMap::cell_of(Vec3 point) const {
    const Vec3 cells = (point + corner()) / cell_;
    return {std::clamp(floor_to_int(cells.x), -1, grid_.width()),
            std::clamp(floor_to_int(cells.z), -1, grid_.height())};
}

Vec3 TileMap::middle(Cell cell) const {
    return Vec3{to_float(cell.column) + 0.5F, 0, to_float(cell.row) + 0.5F} * cell_ - corner();
}

// The deepest is the one whose face is met, so a body does not catch on the seams of a long wall.
TileMap::Overlap TileMap::deepest_overlap(const Shape& shape, Vec3 position) const {
    const Vec3 reach = shape.half + Vec3{shape.radius, 0, shape.radius};
    const Cell first = cell_of(position - reach);
    const Cell last = cell_of(position + reach);
    const Vec3 half{cell_ / 2 + shape.half.x, 0, cell_ / 2 + shape.half.z};
    Overlap deepest;
    for (int row = first.row; row <= last.row; ++row) {
        for (int column = first.column; column <= last.column; ++column) {
            if (!solid({column, row})) {
                continue;
            }
            const Vec3 offset = flattened(position - middle({column, row}), skyward);
            const Vec3 outside = offset - clamp(offset, -half, half);
            Overlap overlap{shape.radius - length(outside), normalized(outside)};
            if (overlap.normal == Vec3{}) {
                // Its middle is in the wall, and leaves by the nearest side.
                const float across = half.x - std::abs(offset.x);
                const float along = half.z - std::abs(offset.z);
                overlap = {shape.radius + std::min(across, along),
                           across < along ? Vec3{offset.x < 0 ? -1.F : 1.F, 0, 0}
                                          : Vec3{0, 0, offset.z < 0 ? -1.F : 1.F}};
            }
            deepest = overlap.depth > deepest.depth ? overlap : deepest;
        }
    }
    return deepest;
}

std::optional<Bump> TileMap::push_back(Body& body) const {
    // In a corner it meets two walls, and in a gap that is too narrow it never comes to rest.
    constexpr int max_pushes = 4;
    // Steps of half the radius cannot take its middle into a wall, so even a point is given one.
    const Shape shape{body.shape.half, std::max(body.shape.radius, cell_ / 32)};
    const float stride = std::min(shape.radius, cell_) / 2;

    const Vec3 path = flattened(body.position - body.previous, skyward);
    const float distance = std::min(length(path), 2 * length(corner()));
    const int steps = 1 + floor_to_int(distance / stride);
    Vec3 step = normalized(path) * (distance / to_float(steps));
    Vec3 place{body.previous.x, body.position.y, body.previous.z};
    std::optional<Bump> hardest;
    for (int taken = 0; taken < steps; ++taken) {
        const Vec3 before = place;
        place += step;
        for (int push = 0; push < max_pushes; ++push) {
            const auto [depth, normal] = deepest_overlap(shape, place);
            if (depth <= 0) {
                break;
            }
            place += normal * depth;
            step -= normal * std::min(dot(step, normal), 0.F);
            const float speed = std::max(-dot(body.velocity, normal), 0.F);
            body.velocity += normal * speed;
            if (!hardest || speed > hardest->speed) {
                hardest = Bump{normal, speed};
            }
        }
        // One that is too large for its room is squeezed, and must not be squeezed out.
        place = is_wall(place) && !is_wall(before) ? before : place;
    }
    if (hardest) {
        body.position = place;
    }
    return hardest;
}

std::optional<Route> TileMap::route(Vec3 from, Vec3 to) const {
    const Cell start = cell_of(from);
    const Cell goal = cell_of(to);
    if (solid(start) || solid(goal)) {
        return std::nullopt;
    }
    // A search outwards from the goal. Each cell gets 1 more than its steps from there.
    std::array<std::uint16_t, std::size_t{max_side} * max_side> marks{};
    std::array<std::uint16_t, marks.size()> queue{};
    const auto index = [](Cell cell) {
        return static_cast<std::uint16_t>(cell.row * max_side + cell.column);
    };
    std::size_t queued = 0;
    queue[queued++] = index(goal);
    marks[index(goal)] = 1;
    for (std::size_t next = 0; next < queued && marks[index(start)] == 0; ++next) {
        const int column = queue[next] % max_side;
        const int row = queue[next] / max_side;
        for (const Cell side :
             {Cell{column - 1, row}, {column + 1, row}, {column, row - 1}, {column, row + 1}}) {
            if (!solid(side) && marks[index(side)] == 0) {
                marks[index(side)] = static_cast<std::uint16_t>(marks[queue[next]] + 1);
                queue[queued++] = index(side);
            }
        }
    }
    const int mark = marks[index(start)];
    if (mark == 0) {
        return std::nullopt;
    }

    // The nearest to the goal of the eight cells round it, but for those behind a wall's corner.
    Cell best = start;
    for (int row = start.row - 1; row <= start.row + 1; ++row) {
        for (int column = start.column - 1; column <= start.column + 1; ++column) {
            const Cell cell{column, row};
            if (!solid(cell) && !solid({column, start.row}) && !solid({start.column, row}) &&
                marks[index(cell)] != 0 && marks[index(cell)] < marks[index(best)]) {
                best = cell;
            }
        }
    }
    const Vec3 aim = marks[index(best)] == 1 ? to : middle(best);
    return Route{normalized(flattened(aim - from, skyward)), mark - 1};
}

} // namespace halfspace
