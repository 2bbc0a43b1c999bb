#include "fortress/sim/wall.hpp"

#include "content/text/grid.hpp"
#include "game/rules.hpp"
#include "math/trig.hpp"

namespace halfspace::fortress {
namespace {

constexpr std::size_t max_parts = 12;

// Joins bricks into runs, and runs into the like ones below them.
std::vector<Wall::Part> join_bricks(const Wall& wall) {
    std::vector<Wall::Part> parts;
    for (int course = 0; course < wall.courses(); ++course) {
        for (int first = 0; first < wall_width; ++first) {
            const Material material = wall.at(first, course);
            if (material == Material::air || wall.at(first - 1, course) == material) {
                continue;
            }
            int last = first;
            while (wall.at(last + 1, course) == material) {
                ++last;
            }
            const Bounds run{Wall::brick_position(first, course) - brick_size / 2,
                             Wall::brick_position(last, course) + brick_size / 2};
            const auto below = std::find_if(parts.begin(), parts.end(), [&](const Wall::Part& p) {
                return p.material == material && p.bounds.low.x == run.low.x &&
                       p.bounds.high.x == run.high.x && p.bounds.high.y == run.low.y;
            });
            if (below == parts.end()) {
                parts.push_back({material, run});
            } else {
                below->bounds.high = run.high;
            }
        }
    }
    return parts;
}

} // namespace

Material Wall::at(int column, int course) const {
    if (column < 0 || column >= wall_width || course < 0 || course >= courses()) {
        return Material::air;
    }
    return static_cast<Material>(
        bricks[static_cast<std::size_t>(course)][static_cast<std::size_t>(column)]);
}

Vec3 Wall::brick_position(int column, int course) {
    return scaled({to_float(column) - to_float(wall_width - 1) / 2, to_float(course) + 0.5F, 0},
                  brick_size);
}

int Wall::phase(std::uint32_t clock) const {
    return static_cast<int>(clock % static_cast<std::uint32_t>(period));
}

bool Wall::solid(Material material, std::uint32_t clock) const {
    return material == Material::field ? phase(clock) < on : material != Material::air;
}

Vec3 Wall::shift(Material material, std::uint32_t clock) const {
    if (material != Material::gate) {
        return {};
    }
    return Vec3{slide.x, slide.y, 0} * sin_deg(360 * to_float(phase(clock)) / to_float(period));
}

Wall read_wall(const Toml& table, bool mirrored) {
    const Grid grid = read_grid(table["wall"], "#.~+$");
    if (grid.width() != wall_width || grid.height() > 16) {
        grid.fail(0, "a wall is 10 bricks wide and at most 16 high");
    }
    Wall wall;
    // It is drawn as the pilot sees it, with the top first and +x on the left.
    for (auto row = grid.rows.rbegin(); row != grid.rows.rend(); ++row) {
        wall.bricks.push_back(mirrored ? *row : std::string(row->rbegin(), row->rend()));
    }
    wall.parts = join_bricks(wall);
    std::erase_if(wall.parts, [&](const Wall::Part& part) {
        if (part.material == Material::prize) {
            if (wall.prize) {
                grid.fail(0, "the gap to a rich way is one rectangle");
            }
            wall.prize = part.bounds;
        }
        return part.material == Material::prize;
    });
    if (wall.parts.size() > max_parts) {
        grid.fail(0, "a wall is made of at most 12 rectangles");
    }
    for (const Wall::Part& part : wall.parts) {
        if (part.material != Material::brick) {
            wall.period = read_ticks(table["period"]);
        }
        if (part.material == Material::field) {
            wall.on = read_ticks(table["on"]);
            wall.warning = read_ticks(table["warning"]);
        } else if (part.material == Material::gate) {
            wall.slide = table["slide"].vec2(-50, 50);
        }
    }
    return wall;
}

} // namespace halfspace::fortress
