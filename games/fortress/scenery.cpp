#include "fortress/scenery.hpp"

#include <algorithm>

namespace halfspace::fortress {
namespace {

// Rows either side of the ship that any screen could show.
constexpr int rows_in_sight = 48;
// Holds whatever may stand on a cell or hang below it.
constexpr Bounds cell_bounds{{-22, -45, -18}, {18, 64, 26}};
constexpr Vec3 up_to_shadows{0, shadow_height, 0};

// Faces turned away never show, nor do the sides of boxes that are as thin as paint.
bool never_seen(const Face& face, Vec3 sight) {
    const auto& [a, b, c] = face.corners;
    const float longest = std::max({length(b - a), length(c - b), length(a - c)});
    return dot(face.normal, sight) >= 0 || length(cross(b - a, c - a)) < 0.05F * longest;
}

Model prepared(Model model, Vec3 sight, std::uint8_t deck, std::uint8_t ramp) {
    for (Group& group : model.groups) {
        auto& faces = group.faces;
        faces.erase(std::remove_if(faces.begin(), faces.end(),
                                   [&](const Face& face) { return never_seen(face, sight); }),
                    faces.end());
        for (Face& face : faces) {
            face.paint.ramp = face.paint.ramp == deck ? ramp : face.paint.ramp;
        }
    }
    return model;
}

} // namespace

Scenery::Scenery(const Data& data, Vec3 sight, const Haze& haze)
    : stage_(data.stage), haze_(haze), side_hull_(data.scenery.index("side_hull")),
      front_hull_(data.scenery.index("front_hull")),
      bricks_{data.scenery.index("brick"), data.scenery.index("other_brick")},
      edge_brick_(data.scenery.index("edge_brick")), wall_post_(data.scenery.index("wall_post")),
      wall_cap_(data.scenery.index("wall_cap")) {
    const std::uint8_t deck = data.palette.paint("deck").ramp;
    for (const Section& section : stage_.sections) {
        auto& meshes = meshes_.emplace_back();
        for (const Model& model : data.scenery.models) {
            meshes.emplace_back(prepared(model, sight, deck, section.ramp), data.palette);
        }
    }
}

const Mesh& Scenery::mesh(int row, std::size_t model) const {
    return meshes_[stage_.row(row).section][model];
}

void Scenery::draw(DrawList& list, float rail, std::uint32_t ticks) const {
    const int here = row_at(rail);
    // Nearest first, so that less is drawn only to be covered.
    for (int row = here - rows_in_sight; row <= here + rows_in_sight; ++row) {
        const Vec3 low = cell_position(0, row) + cell_bounds.low;
        if (!list.sees(low, cell_position(columns - 1, row) + cell_bounds.high)) {
            continue;
        }
        if (const auto wall = stage_.row(row).wall; wall && row >= 0) {
            const float passed = rail - cell_position(0, row).z;
            draw_wall(list, stage_.walls[*wall], row, clamp(1.2F - passed / 12, 0.3F, 1));
        }
        for (int column = 0; column < columns; ++column) {
            draw_cell(list, column, row, rail, ticks);
        }
    }
}

void Scenery::draw_cell(DrawList& list, int column, int row, float rail,
                        std::uint32_t ticks) const {
    const Cell& cell = stage_.row(row).cells[static_cast<std::size_t>(column)];
    const Vec3 position = cell_position(column, row);
    const float distance = dot(position - Vec3{0, 0, rail}, list.facing().forward);
    const Finish finish{.fade = (distance - haze_.start) / haze_.depth, .tint = haze_.color};
    const auto stamp_if_seen = [&](std::size_t model) {
        const Mesh& piece = mesh(row, model);
        const bool seen = list.sees(position + piece.bounds().low, position + piece.bounds().high);
        if (seen) {
            piece.stamp(list, position, finish);
        }
        return seen;
    };
    // Lights come on in waves that run ahead of the ship.
    const bool lit = (ticks / 4 - static_cast<std::uint32_t>(row)) % 8 < 3;
    for (const Piece& piece : {cell.scenery, cell.floor}) {
        if (piece.model && stamp_if_seen(*piece.model) && lit && piece.lights) {
            stamp_if_seen(*piece.lights);
        }
    }
    // Shadows fall towards the next row and the column before, and need floor to fall on.
    if (cell.scenery.model && stage_.has_floor(column - 1, row + 1) &&
        stage_.has_floor(column - 1, row) && stage_.has_floor(column, row + 1)) {
        mesh(row, *cell.scenery.model).stamp_shadow(list, position + up_to_shadows);
    }
    if (cell.floor.model && !stage_.has_floor(column - 1, row)) {
        stamp_if_seen(side_hull_);
    }
    if (cell.floor.model && !stage_.has_floor(column, row - 1)) {
        stamp_if_seen(front_hull_);
    }
}

void Scenery::draw_wall(DrawList& list, const Wall& wall, int row, float opacity) const {
    const Vec3 foot = cell_position(rail_column, row);
    const auto courses = static_cast<int>(wall.bricks.size());
    const auto gap = [&](int column, int course) {
        return column >= 0 && column < wall_width && course >= 0 && !wall.brick(column, course) &&
               (course < courses || courses < 8);
    };
    for (int course = 0; course < courses; ++course) {
        for (int column = 0; column < wall_width; ++column) {
            if (!wall.brick(column, course)) {
                continue;
            }
            const bool at_edge = gap(column - 1, course) || gap(column + 1, course) ||
                                 gap(column, course - 1) || gap(column, course + 1);
            const std::size_t plain = bricks_[(column + course) % 2 == 0 ? 0 : 1];
            mesh(row, at_edge ? edge_brick_ : plain)
                .stamp(list, foot + Wall::brick_position(column, course), {.opacity = opacity});
        }
    }
    for (const int column : {-1, wall_width}) {
        for (int course = 0; course <= courses; ++course) {
            mesh(row, course < courses ? wall_post_ : wall_cap_)
                .stamp(list, foot + Wall::brick_position(column, course), {.opacity = opacity});
        }
    }
}

} // namespace halfspace::fortress
