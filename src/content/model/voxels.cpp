#include "content/model/voxels.hpp"

#include <algorithm>

namespace halfspace {
namespace {

// Cells from (left, top) up to but without (right, bottom).
struct Patch {
    int left, top, right, bottom;
};

// Covers the cells of `symbol` that are `wanted` with few rectangles: each as wide, then as high,
// as it can be.
template <class Wanted>
std::vector<Patch> cover_cells(const Grid& bitmap, char symbol, Wanted wanted) {
    std::vector<Patch> patches;
    std::vector<std::string> left_over = bitmap.rows;
    const auto cell = [&](int x, int y) -> char& {
        return left_over[static_cast<std::size_t>(y)][static_cast<std::size_t>(x)];
    };
    const auto open = [&](int from, int to, int y) {
        bool all = to <= bitmap.width() && y < bitmap.height();
        for (int x = from; all && x < to; ++x) {
            all = cell(x, y) == symbol && wanted(x, y);
        }
        return all;
    };
    for (int y = 0; y < bitmap.height(); ++y) {
        const std::string& row = left_over[static_cast<std::size_t>(y)];
        for (std::size_t at = row.find(symbol); at != std::string::npos;
             at = row.find(symbol, at + 1)) {
            const auto x = static_cast<int>(at);
            Patch patch{x, y, x, y};
            while (open(patch.right, patch.right + 1, y)) {
                ++patch.right;
            }
            if (patch.right > x) {
                for (; open(x, patch.right, patch.bottom); ++patch.bottom) {
                    std::fill_n(&cell(x, patch.bottom), patch.right - x, '.');
                }
                patches.push_back(patch);
            }
        }
    }
    return patches;
}

} // namespace

Solid voxel_solid(const Grid& bitmap, char symbol, float depth) {
    Solid solid;
    const auto corner = [&](int x, int y, float side) {
        return Vec3{to_float(x) - to_float(bitmap.width()) / 2,
                    to_float(bitmap.height()) / 2 - to_float(y), side * depth / 2};
    };
    const auto add = [&](Vec3 a, Vec3 b, Vec3 c, Vec3 d) {
        solid.push_back({a, b, c});
        solid.push_back({a, c, d});
    };
    const auto any = [](int /*x*/, int /*y*/) { return true; };
    for (const auto [left, top, right, bottom] : cover_cells(bitmap, symbol, any)) {
        add(corner(left, top, 1), corner(left, bottom, 1), corner(right, bottom, 1),
            corner(right, top, 1));
        if (depth > 0) {
            add(corner(left, top, -1), corner(right, top, -1), corner(right, bottom, -1),
                corner(left, bottom, -1));
        }
    }
    if (depth <= 0 || solid.empty()) {
        return solid;
    }

    // A wall runs anticlockwise round the shape, as seen from the front.
    const auto wall = [&](int x0, int y0, int x1, int y1) {
        add(corner(x0, y0, 1), corner(x0, y0, -1), corner(x1, y1, -1), corner(x1, y1, 1));
    };
    const auto bare = [&](int across, int down) {
        return cover_cells(bitmap, symbol, [&](int x, int y) {
            return bitmap.at(x + across, y + down, '.') == '.';
        });
    };
    for (const Patch patch : bare(-1, 0)) {
        wall(patch.left, patch.top, patch.left, patch.bottom);
    }
    for (const Patch patch : bare(0, 1)) {
        wall(patch.left, patch.bottom, patch.right, patch.bottom);
    }
    for (const Patch patch : bare(1, 0)) {
        wall(patch.right, patch.bottom, patch.right, patch.top);
    }
    for (const Patch patch : bare(0, -1)) {
        wall(patch.right, patch.top, patch.left, patch.top);
    }
    return solid;
}

} // namespace halfspace
