#include "draw/voxel_walls.hpp"

#include "content/text/grid.hpp"

namespace halfspace {
namespace {

// Calls visit(first, last) for each run of columns that are `wanted`.
template <class Wanted, class Visit>
void each_run(Wanted wanted, Visit visit) {
    for (int column = 0; column < VoxelWall::side; ++column) {
        const int first = column;
        while (wanted(column)) {
            ++column;
        }
        if (column > first) {
            visit(first, column - 1);
        }
    }
}

} // namespace

VoxelWall read_voxel_wall(const Toml& table) {
    const Grid bitmap = read_grid(table["pixels"], ".#");
    if (bitmap.width() > VoxelWall::side || bitmap.height() > VoxelWall::side) {
        table["pixels"].fail("a wall has at most 16 rows and columns");
    }
    VoxelWall wall{.cell = table["cell"].vec3(0.1F, 100)};
    const int left = (VoxelWall::side - bitmap.width()) / 2;
    int row = -(VoxelWall::side - bitmap.height()) / 2;
    for (std::uint16_t& bits : wall.rows) {
        for (int column = 0; column < VoxelWall::side; ++column) {
            bits |=
                static_cast<std::uint16_t>(bitmap.at(column - left, row) == '#' ? 1 << column : 0);
        }
        ++row;
    }
    return wall;
}

void draw_voxel_wall(DrawList& list, const VoxelWall& wall, Vec3 centre, const Ramp& ramp) {
    const Vec3 half = wall.cell / 2;
    const float low = centre.y - half.y;
    const float high = centre.y + half.y;
    for (int row = 0; row < VoxelWall::side; ++row) {
        const float far = centre.z + wall.offset(0, row).z - half.z;
        const float near = centre.z + wall.offset(0, row + 1).z - half.z;
        const auto edge = [&](int column) { return centre.x + wall.offset(column, 0).x - half.x; };
        const auto top = [&](int first, int last, Color color) {
            const float left = edge(first);
            const float right = edge(last + 1);
            list.quad(
                Layer::solid,
                {{{left, high, far}, {left, high, near}, {right, high, near}, {right, high, far}}},
                color);
        };
        const auto side = [&](Vec2 from, Vec2 to, Color color) {
            list.quad(Layer::solid,
                      {{{from.x, high, from.y},
                        {from.x, low, from.y},
                        {to.x, low, to.y},
                        {to.x, high, to.y}}},
                      color);
        };
        const auto here = [&](int column) { return wall.stands(column, row); };
        // A bright rim on the far side, and stripes, let each bite be seen.
        each_run([&](int column) { return here(column) && !wall.stands(column, row - 1); },
                 [&](int first, int last) { top(first, last, ramp.color(4)); });
        each_run([&](int column) { return here(column) && wall.stands(column, row - 1); },
                 [&](int first, int last) {
                     top(first, last,
                         mix_colors(ramp.color(3), ramp.color(2), row % 2 == 0 ? 0.2F : 0.55F));
                 });
        each_run([&](int column) { return here(column) && !wall.stands(column, row + 1); },
                 [&](int first, int last) {
                     side({edge(first), near}, {edge(last + 1), near}, ramp.color(1));
                 });
        each_run(here, [&](int first, int last) {
            if (list.sight({edge(first), high, near}).x > 0) {
                side({edge(first), far}, {edge(first), near}, ramp.color(2));
            } else if (list.sight({edge(last + 1), high, near}).x < 0) {
                side({edge(last + 1), near}, {edge(last + 1), far}, ramp.color(0));
            }
        });
    }
}

} // namespace halfspace
