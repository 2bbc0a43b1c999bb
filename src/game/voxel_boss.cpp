#include "game/voxel_boss.hpp"

#include "content/text/grid.hpp"
#include "math/trig.hpp"

#include <limits>

namespace halfspace {

VoxelModel read_voxel_model(const Toml& table) {
    VoxelModel model{.solid = {.cell = table["cell"].vec3(0.5F, 20)}};
    std::string symbols;
    std::vector<int> heights;
    for (const Toml& ink : entries_up_to(table["inks"], 32)) {
        symbols += read_symbol(ink);
        heights.push_back(ink["height"].integer(1, 16));
        model.colors.push_back(ink["color"]);
        static_cast<void>(model.colors.back().text());
    }
    Grid bitmap = read_grid(table["pixels"], symbols + ".");
    if (table["mirror"].flag_or(false)) {
        for (std::string& row : bitmap.rows) {
            row += std::string(row.rbegin(), row.rend());
        }
    }
    if (bitmap.width() > VoxelSolid::columns || bitmap.height() > VoxelSolid::rows) {
        table["pixels"].fail("a solid has at most 32 rows and 64 columns, or 32 with 'mirror'");
    }
    model.inks.resize(model.solid.stacks.size());
    const int left = (VoxelSolid::columns - bitmap.width()) / 2;
    const int top = (VoxelSolid::rows - bitmap.height()) / 2;
    for (int row = 0; row < bitmap.height(); ++row) {
        for (int column = 0; column < bitmap.width(); ++column) {
            if (const std::size_t ink = symbols.find(bitmap.at(column, row));
                ink < symbols.size()) {
                const std::size_t cell = VoxelSolid::index(left + column, top + row);
                model.solid.stacks[cell] = static_cast<std::uint8_t>(heights[ink]);
                model.inks[cell] = static_cast<std::uint8_t>(ink);
            }
        }
    }
    return model;
}

std::optional<Strike> VoxelBoss::strike(VoxelBossState& state, Vec3 position, const Sweep& path,
                                        float weight) const {
    const std::optional<Vec3> voxel = state.hull.first_hit(position, path);
    float nearest = voxel ? length(*voxel - path.from) : std::numeric_limits<float>::max();
    std::optional<std::size_t> met;
    const auto place = [&](std::size_t part) {
        return position + fight().mount(state.fight, part);
    };
    for (std::size_t part = 0; part < kind.parts.size(); ++part) {
        if (!has_part(fight().standing(state.fight), part)) {
            continue;
        }
        const std::optional<float> time =
            first_touch(path, {box(kind.parts[part].size), place(part), place(part)});
        if (time && *time * length(path.to - path.from) < nearest) {
            nearest = *time * length(path.to - path.from);
            met = part;
        }
    }
    if (!met) {
        return voxel ? std::optional(
                           Strike{*voxel, state.hull.carve(position, *voxel, crater * weight)})
                     : std::nullopt;
    }
    Strike result{.at = path.from + normalized(path.to - path.from) * nearest,
                  .blow = fight().hit(state.fight, *met, 1)};
    for (std::size_t part = 0; part < kind.parts.size(); ++part) {
        if (has_part(result.blow.broken, part)) {
            state.hull.carve(position, place(part), 0.8F * kind.parts[part].size.x);
            result.points += kind.parts[part].points;
        }
    }
    return result;
}

std::optional<Vec3> VoxelBoss::collapse(VoxelBossState& state, Vec3 position) const {
    const int clock = state.fight.clock;
    if (!fight().beaten(state.fight) || clock % 5 != 0) {
        return std::nullopt;
    }
    // The golden angle spreads the holes evenly.
    const float angle = 137.5F / 5 * to_float(clock);
    const float left = std::max(1 - to_float(clock) / collapse_ticks, 0.F);
    const Vec3 way{sin_deg(angle), 0, cos_deg(angle)};
    const Vec3 at = position + scaled(way, state.hull.shape().half) * (0.75F * left);
    state.hull.carve(position, at, 4 * state.hull.cell.x);
    return at;
}

} // namespace halfspace
