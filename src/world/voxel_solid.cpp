#include "world/voxel_solid.hpp"

#include <algorithm>
#include <numeric>

namespace halfspace {
namespace {

// How many voxels a crater's side rises from one cell to the next, and how many cells it spans.
constexpr float crater_slope = 3;
constexpr float crater_side = 2;

// Calls visit(column, row) for the standing stacks in a square round a point of the solid's space.
template <class Visit>
void each_near(const VoxelSolid& solid, Vec3 point, float reach, Visit visit) {
    const auto line = [](float place, float size, int count) {
        return std::clamp(floor_to_int(place / std::max(size, 0.01F)) + count / 2, 0, count - 1);
    };
    const int left = line(point.x - reach, solid.cell.x, VoxelSolid::columns);
    const int right = line(point.x + reach, solid.cell.x, VoxelSolid::columns);
    const int last = line(point.z + reach, solid.cell.z, VoxelSolid::rows);
    for (int row = line(point.z - reach, solid.cell.z, VoxelSolid::rows); row <= last; ++row) {
        for (int column = left; column <= right; ++column) {
            if (solid.height(column, row) > 0) {
                visit(column, row);
            }
        }
    }
}

} // namespace

int VoxelSolid::count() const {
    return std::accumulate(stacks.begin(), stacks.end(), 0);
}

std::optional<Vec3> VoxelSolid::first_hit(Vec3 centre, const Sweep& path) const {
    const Vec3 halfway = mix(path.from, path.to, 0.5F);
    const float reach = length(path.to - halfway) + length(path.shape.half) + path.shape.radius;
    std::optional<Vec3> first;
    float earliest = 2;
    each_near(*this, halfway - centre, reach, [&](int column, int row) {
        const Vec3 place = centre + offset(column, row);
        const float time = first_touch(path, {box(cell), place, place}).value_or(2.F);
        if (time < earliest) {
            earliest = time;
            first = place;
        }
    });
    return first;
}

int VoxelSolid::carve(Vec3 centre, Vec3 point, float radius) {
    const float step = std::max(cell.x, 0.01F);
    const Vec3 middle = flattened(point - centre, skyward);
    int gone = 0;
    each_near(*this, middle, radius + crater_side * step, [&](int column, int row) {
        const float beyond = (length(offset(column, row) - middle) - radius) / step;
        const int left = beyond > 0 ? 1 + floor_to_int(beyond * crater_slope) : 0;
        if (beyond < crater_side && left < height(column, row)) {
            gone += height(column, row) - left;
            stacks[index(column, row)] = static_cast<std::uint8_t>(left);
        }
    });
    return gone;
}

} // namespace halfspace
