#include "fortress/view/scenery.hpp"

#include "content/text/text.hpp"
#include "fortress/view/frame.hpp"
#include "math/trig.hpp"

#include <algorithm>
#include <set>

namespace halfspace::fortress {
namespace {

// Rows either side of the ship that a very wide isometric picture could show.
constexpr int rows_in_sight = 36;
// Holds whatever may stand on a cell or hang below it.
constexpr Bounds cell_bounds{{-30, -70, -18}, {30, 70, 26}};
// In perspective, things this far ahead lose faces under this area. So does everything in a small
// isometric picture.
constexpr float far_distance = 115;
constexpr float far_area = 2.5F;

// Below the bottom of a trench.
constexpr float slab_depth = 4.1F;

bool is_small_iso(const Frame& frame) {
    return frame.perspective == 0 && frame.list.low_detail();
}

// A model without faces under `least_area`, or the sides of boxes that are as thin as paint.
Model prepared(Model model, float least_area) {
    const auto needless = [&](const Face& face) {
        const auto& [a, b, c] = face.corners;
        const float longest = std::max({length(b - a), length(c - b), length(a - c)});
        const float area = length(cross(b - a, c - a)) / 2;
        const bool on_floor = face.normal.y < -0.99F && a.y < 0.5F;
        return on_floor || area < 0.025F * longest || (area < least_area && !face.paint.glow);
    };
    for (Group& group : model.groups) {
        std::erase_if(group.faces, needless);
    }
    return model;
}

// A model without the sheet under a floor, or the end that butts against the row before.
Model joined(Model model) {
    const auto needless = [](const Face& face) {
        const auto& [a, b, c] = face.corners;
        const bool sheet = face.normal.y > 0.99F && std::abs(a.y) < 0.01F &&
                           length(cross(b - a, c - a)) > 0.99F * cell_size * cell_size;
        return sheet || (face.normal.z < -0.99F && std::abs(a.z + cell_size / 2) < 0.01F);
    };
    for (Group& group : model.groups) {
        std::erase_if(group.faces, needless);
    }
    return model;
}

} // namespace

Scenery::Scenery(const Assets& assets, const Artwork& art, const Maps& maps)
    : models_(load_models(assets, "fortress/scenery.toml", art.palette)),
      looks_(load_looks(assets, art, models_)), kits_(art.palette.ramps.size()) {
    const std::uint8_t deck = art.palette.paint("deck").ramp;
    Palette palette = art.palette;
    Kit unlit;
    for (Model& model : std::exchange(models_.models, {})) {
        const Model plain = prepared(model, far_area);
        unlit.push_back({Mesh(prepared(std::move(model), 0), palette), Mesh(plain, palette),
                         Mesh(joined(plain), palette)});
    }
    std::set<std::pair<std::uint8_t, std::size_t>> lit;
    const auto light = [&](const StageLook& look, std::optional<std::size_t> index) {
        for (const std::uint8_t ramp : look.ramps) {
            if (index && lit.emplace(ramp, *index).second) {
                palette.ramps[deck] = art.palette.ramps[ramp];
                const Detail& each = unlit[*index];
                kits_[ramp].resize(unlit.size());
                kits_[ramp][*index] = {each.near.relit(palette), each.far.relit(palette),
                                       each.joined.relit(palette)};
            }
        }
    };
    for (const Place& place : maps.places) {
        // The rules may be a replay's, and name a look that the art does not have.
        const std::size_t named = position_where(looks_.all, [&](const StageLook& look) {
            return !place.look.empty() && look.name == lower_case(place.look);
        });
        place_looks_.push_back(named < looks_.all.size() ? named
                                                         : static_cast<std::size_t>(place.stage));
    }
    for (const std::size_t index : std::set(place_looks_.begin(), place_looks_.end())) {
        const StageLook& look = looks_.all[index];
        for (const std::size_t model :
             {side_hull_, front_hull_, hazard_, bricks_[0], bricks_[1], edge_brick_, gate_brick_,
              wall_post_, wall_cap_, prize_brick_}) {
            light(look, model);
        }
        for (const Traffic& line : look.traffic) {
            light(look, line.model);
        }
        for (const auto& plots : look.rows) {
            for (const auto& [floor, thing] : plots) {
                for (const auto model :
                     {floor.model, floor.lights, floor.far, thing.model, thing.lights, thing.far}) {
                    light(look, model);
                }
            }
        }
    }
}

const StageLook& Scenery::look(const Frame& frame, int row) const {
    return look(frame.rules.row(frame.world, row).place);
}

const Scenery::Kit& Scenery::kit(const Frame& frame, int row) const {
    return kits_[ramp(frame, row)];
}

std::size_t Scenery::ramp(const Frame& frame, int row) const {
    const Course& course = frame.world.course;
    const int level = course.level - (course.origin > 0 && row < course.origin ? 1 : 0);
    const auto& ramps = look(frame, row).ramps;
    return ramps[static_cast<std::size_t>(std::max(level - 1, 0)) % ramps.size()];
}

// The rows of the stage that fills most of the picture, and the columns that they all have floor
// in.
Scenery::Slab Scenery::find_slab(const Frame& frame) const {
    constexpr int middle_of_picture = 5;
    constexpr int reach = rows_in_sight / 2;
    const int middle = row_at(frame.rail) + middle_of_picture;
    const StageLook& stage = look(frame, middle);
    Slab slab{middle, middle, first_lane_column, columns};
    // The stage's first row is left out, as it shows its end.
    while (slab.first_row > middle - reach && &look(frame, slab.first_row - 2) == &stage) {
        --slab.first_row;
    }
    while (slab.end_row < middle + reach && &look(frame, slab.end_row) == &stage) {
        ++slab.end_row;
    }
    const auto floored = [&](std::size_t column) {
        return std::all_of(stage.rows.begin(), stage.rows.end(), [&](const auto& plots) {
            return plots[column].floor.model.has_value();
        });
    };
    slab.end_column = slab.first_column;
    while (slab.end_column < columns && floored(slab.end_column)) {
        ++slab.end_column;
    }
    while (slab.first_column > 0 && floored(slab.first_column - 1)) {
        --slab.first_column;
    }
    return slab;
}

Cover Scenery::draw_slab(const Frame& frame, const Slab& slab) const {
    // It is sunk along the line of sight, so that it still lies just where the floor does.
    const Vec3 sight = frame.list.facing().forward;
    const Vec3 shift = sight * (slab_depth / -sight.y) - Vec3{cell_size, 0, cell_size} * 0.5F;
    const auto corner = [&](std::size_t column, int row) {
        return cell_position(static_cast<int>(column) - first_lane_column, row) + shift;
    };
    const std::array corners{
        corner(slab.first_column, slab.first_row), corner(slab.first_column, slab.end_row),
        corner(slab.end_column, slab.end_row), corner(slab.end_column, slab.first_row)};
    // One shade up, as the light falls on a floor.
    const Paint darkest{.ramp = static_cast<std::uint8_t>(ramp(frame, slab.first_row))};
    frame.list.quad(Layer::solid, corners, frame.art.palette.color(darkest, 1));
    return {frame.list, corners};
}

std::optional<Cover> Scenery::draw(const Frame& frame) const {
    const int here = row_at(frame.rail);
    const Slab slab = is_small_iso(frame) && frame.relief.level() ? find_slab(frame) : Slab{};
    // Nearest first, so that less is drawn only to be covered.
    for (int row = here - rows_in_sight; row <= here + rows_in_sight; ++row) {
        const Vec3 low = frame.lifted(cell_position(-first_lane_column, row)) + cell_bounds.low;
        const Vec3 high =
            frame.lifted(cell_position(columns - first_lane_column, row)) + cell_bounds.high;
        if (frame.list.sees(low, high) && frame.finish(row_position(row)).opacity > 0) {
            if (const auto wall = frame.rules.row(frame.world, row).wall) {
                draw_wall(frame, frame.rules.maps.walls[*wall], row);
            }
            draw_row(frame, row, slab);
        }
    }
    draw_traffic(frame);
    return slab.has(slab.first_row, slab.first_column) ? std::optional(draw_slab(frame, slab))
                                                       : std::nullopt;
}

// Each model is drawn by the look of the row that it has come to.
void Scenery::draw_traffic(const Frame& frame) const {
    const float first = frame.rail - rows_behind * cell_size;
    const float last = frame.rail + rows_ahead * cell_size;
    const StageLook* drawn = nullptr;
    for (const float end : {first, last}) {
        const StageLook& stage = look(frame, row_at(end));
        if (std::exchange(drawn, &stage) == &stage) {
            return;
        }
        for (const Traffic& line : stage.traffic) {
            const float moved =
                line.speed * to_float(frame.world.ticks % (1U << 20U)) * tick_seconds;
            const int number = floor_to_int((first - moved) / line.spacing);
            for (int next = 0; next <= floor_to_int((last - first) / line.spacing) + 1; ++next) {
                const float z = moved + to_float(number + next) * line.spacing;
                if (&look(frame, row_at(z)) == &stage) {
                    draw_piece(frame, kit(frame, row_at(z)), {line.model},
                               frame.lifted({line.at.x, line.at.y, z}));
                }
            }
        }
    }
}

void Scenery::draw_row(const Frame& frame, int row, const Slab& slab) const {
    const Kit& meshes = kit(frame, row);
    const auto& plots = look(frame, row).row(row);
    const auto& before = look(frame, row - 1).row(row - 1);
    const auto& after = look(frame, row + 1).row(row + 1);
    const bool warning = frame.rules.row(frame.world, row + 1).wall.has_value();
    const float lift = frame.relief.height(row_position(row).z);
    for (std::size_t column = 0; column < columns; ++column) {
        const int lane = static_cast<int>(column) - first_lane_column;
        const Vec3 position = cell_position(lane, row) + Vec3{0, lift, 0};
        const auto& [floor, thing] = plots[column];
        draw_piece(frame, meshes, thing, position, thing.model == before[column].thing.model);
        if (!floor.model) {
            continue;
        }
        const bool striped = warning && lane >= 0 && lane < lanes;
        draw_piece(frame, meshes, striped ? Piece{hazard_} : floor, position,
                   slab.has(row, column));
        if (column == 0 || !plots[column - 1].floor.model) {
            // Only the isometric camera is ever far enough out to see this side.
            if (frame.perspective < 1) {
                draw_piece(frame, meshes, {side_hull_}, position,
                           before[column].floor.model &&
                               (column == 0 || !before[column - 1].floor.model));
            }
        } else if (thing.model && !thing.cutaway && frame.dark < 0.5F && frame.relief.level() &&
                   after[column - 1].floor.model && after[column].floor.model &&
                   position.z < frame.rail + 2 * far_distance) {
            // Shadows fall towards the next row and the column before, and need floor to fall on.
            const Mesh& mesh = meshes[*thing.model].near;
            if (mesh.bounds().high.y < 36) {
                mesh.stamp_shadow(frame.list, position + Vec3{0, shadow_height, 0});
            }
        }
        if (!before[column].floor.model) {
            draw_piece(frame, meshes, {front_hull_}, position);
        }
    }
}

void Scenery::draw_piece(const Frame& frame, const Kit& kit, const Piece& piece, Vec3 position,
                         bool joined) {
    if (!piece.model) {
        return;
    }
    const Bounds& bounds = kit[*piece.model].near.bounds();
    Finish finish = frame.finish(position);
    finish.opacity *= piece.cutaway ? clamp(5 * frame.perspective - 4, 0, 1) : 1;
    if (finish.opacity <= 0 || !frame.list.sees(position + bounds.low, position + bounds.high)) {
        return;
    }
    if (!piece.cutaway && bounds.high.y > 4 &&
        frame.list.hides(box(bounds.size()), position + bounds.center())) {
        finish.opacity = std::min(finish.opacity, 0.3F);
    }
    const float slope = frame.relief.slope(position.z);
    const auto place = [&](const Mesh& mesh, const Finish& how) {
        if (slope == 0) {
            mesh.stamp(frame.list, position, how);
        } else {
            // Sheared, so that it meets its neighbours and what stands upright still does.
            mesh.draw(frame.list, {position, {.forward = {0, slope, 1}}}, {.finish = how});
        }
    };
    if (is_small_iso(frame)) {
        const Detail& detail = kit[*piece.model];
        place(joined ? detail.joined : detail.far, finish);
    } else if (frame.perspective > 0.5F && position.z > frame.rail + far_distance) {
        place(kit[piece.far.value_or(*piece.model)].far, finish);
    } else {
        place(kit[*piece.model].near, finish);
    }
    // Lights come on in waves that run ahead of the ship. In the dark they are all that shows.
    const auto wave = frame.world.ticks / 4 - static_cast<std::uint32_t>(row_at(position.z));
    if (piece.lights && !frame.view.reduce_flashing && wave % 8 < 3) {
        finish.fade *= 1 - frame.dark;
        place(kit[*piece.lights].near, finish);
    }
}

std::size_t Scenery::brick_model(const Wall& wall, int column, int course) const {
    if (wall.at(column, course) == Material::gate) {
        return gate_brick_;
    }
    const auto prize = [&](int x, int y) { return wall.at(x, y) == Material::prize; };
    if (prize(column - 1, course) || prize(column + 1, course) || prize(column, course - 1) ||
        prize(column, course + 1)) {
        return prize_brick_;
    }
    // A wall of 8 courses cannot be flown over, so the sky above it is no gap.
    const auto gap = [&](int x, int y) {
        return x >= 0 && x < wall_width && y >= 0 && wall.at(x, y) != Material::brick &&
               (y < wall.courses() || wall.courses() < 8);
    };
    const bool at_edge = gap(column - 1, course) || gap(column + 1, course) ||
                         gap(column, course - 1) || gap(column, course + 1);
    return at_edge ? edge_brick_ : bricks_[(column + course) % 2 == 0 ? 0 : 1];
}

void Scenery::draw_wall(const Frame& frame, const Wall& wall, int row) const {
    const Vec3 foot = frame.lifted(row_position(row));
    // Once passed, it stands between the ship and the camera.
    const float passed = frame.rail - foot.z;
    Finish finish = frame.finish(foot, 0.6F * frame.perspective);
    finish.opacity *= std::max(clamp(0.7F - passed / 8, 0, 1), 0.14F * (1 - frame.perspective));
    if (finish.opacity <= 0) {
        return;
    }
    const Kit& meshes = kit(frame, row);
    const std::uint32_t clock = frame.world.wall_clock(row);
    const Vec3 slid = wall.shift(Material::gate, clock);
    for (int course = 0; course <= wall.courses(); ++course) {
        for (int column = -1; column <= wall_width; ++column) {
            const Vec3 place = foot + Wall::brick_position(column, course);
            const Material material = wall.at(column, course);
            if (column < 0 || column == wall_width) {
                meshes[course < wall.courses() ? wall_post_ : wall_cap_].near.stamp(frame.list,
                                                                                    place, finish);
            } else if (material == Material::brick || material == Material::gate) {
                meshes[brick_model(wall, column, course)].near.stamp(
                    frame.list, material == Material::gate ? place + slid : place, finish);
            }
        }
    }
    for (const auto& [material, bounds] : wall.parts) {
        if (material == Material::field) {
            draw_field(frame, wall, bounds, row, finish.opacity);
        }
    }
}

// A sheet of light with crackling beams when it is on. Before that, thin beams grow from its ends.
void Scenery::draw_field(const Frame& frame, const Wall& wall, const Bounds& bounds, int row,
                         float opacity) {
    const std::uint32_t clock = frame.world.wall_clock(row);
    if (frame.world.course.has(row, Course::unpowered)) {
        return;
    }
    const bool on = wall.solid(Material::field, clock);
    const float lift = frame.relief.height(row_position(row).z);
    const float grown =
        on ? 1
           : clamp(1 - to_float(wall.period - wall.phase(clock)) / to_float(wall.warning), 0.1F, 1);
    const float z = row_position(row).z;
    const auto band = [&](Vec2 from, Vec2 to, float half, Color color, Layer layer) {
        from.y += lift;
        to.y += lift;
        frame.list.quad(layer,
                        {Vec3{from.x, from.y - half, z}, Vec3{from.x, from.y + half, z},
                         Vec3{to.x, to.y + half, z}, Vec3{to.x, to.y - half, z}},
                        color);
    };
    const Vec3 middle = bounds.center();
    if (const bool cheap = frame.list.low_detail(); on) {
        band({bounds.low.x, middle.y}, {bounds.high.x, middle.y}, bounds.size().y / 2,
             with_alpha(frame.art.danger, (cheap ? 0.3F : 0.6F) * opacity),
             cheap ? Layer::veil : Layer::glow);
    }
    const int joints = frame.list.low_detail() ? 6 : 10;
    const int beams = round_to_int(bounds.size().y / brick_size.y);
    const float time = frame.view.reduce_flashing ? 0 : to_float(clock / 3 % 360);
    for (int beam = 0; beam < beams; ++beam) {
        const auto point = [&](float share) {
            const float crackle = on ? sin_deg(share * 1370 + time * 97 + to_float(beam) * 61) : 0;
            return Vec2{mix(bounds.low.x, bounds.high.x, share),
                        bounds.low.y + (to_float(beam) + 0.5F) * brick_size.y + crackle};
        };
        const Color color = with_alpha(on ? frame.art.danger_light : frame.art.danger, opacity);
        for (int joint = 0; joint < joints / 2; ++joint) {
            const float from = grown * to_float(joint) / to_float(joints);
            const float to = grown * to_float(joint + 1) / to_float(joints);
            band(point(from), point(to), 0.4F, color, Layer::veil);
            band(point(1 - to), point(1 - from), 0.4F, color, Layer::veil);
        }
    }
}

} // namespace halfspace::fortress
