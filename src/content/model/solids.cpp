#include "content/model/solids.hpp"

#include "content/model/polygon.hpp"
#include "content/text/grid.hpp"
#include "math/trig.hpp"

#include <algorithm>

namespace halfspace {
namespace {

/// Leaves out triangles that a taper or a radius of zero has collapsed.
void add_triangle(Solid& solid, Vec3 a, Vec3 b, Vec3 c) {
    if (cross(b - a, c - a) != Vec3{}) {
        solid.push_back({a, b, c});
    }
}

void add_quad(Solid& solid, Vec3 a, Vec3 b, Vec3 c, Vec3 d) {
    add_triangle(solid, a, b, c);
    add_triangle(solid, a, c, d);
}

std::vector<Vec2> anticlockwise(std::vector<Vec2> outline) {
    if (signed_area(outline) < 0) {
        std::reverse(outline.begin(), outline.end());
    }
    return outline;
}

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

Solid box_solid(Vec3 size, Vec2 taper, float bevel) {
    const Vec3 half = size / 2;
    if (bevel <= 0) {
        const std::array<Vec2, 4> outline{
            {{-half.x, -half.z}, {half.x, -half.z}, {half.x, half.z}, {-half.x, half.z}}};
        return prism_solid(outline, size.y, taper);
    }
    const float cut = std::min({bevel, half.x, half.y, half.z});
    std::vector<Vec3> points;
    for (const Vec3 inset : {Vec3{0, cut, cut}, Vec3{cut, 0, cut}, Vec3{cut, cut, 0}}) {
        for (unsigned corner = 0; corner < 8; ++corner) {
            const auto sign = [&](unsigned bit) { return (corner & bit) != 0 ? 1.0F : -1.0F; };
            const Vec3 point = scaled(half - inset, {sign(1), sign(2), sign(4)});
            const float rise = point.y / size.y + 0.5F;
            points.push_back(scaled(point, {mix(1, taper.x, rise), 1, mix(1, taper.y, rise)}));
        }
    }
    return hull_solid(points);
}

Solid prism_solid(std::span<const Vec2> outline, float height, Vec2 taper) {
    const std::vector<Vec2> corners = anticlockwise({outline.begin(), outline.end()});
    const auto bottom = [&](std::size_t i) {
        return Vec3{corners[i].x, -height / 2, corners[i].y};
    };
    const auto top = [&](std::size_t i) { return scaled(bottom(i), {taper.x, -1, taper.y}); };
    Solid solid;
    for (const auto [a, b, c] : triangulate(corners)) {
        add_triangle(solid, bottom(a), bottom(b), bottom(c));
        add_triangle(solid, top(c), top(b), top(a));
    }
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const std::size_t next = (i + 1) % corners.size();
        add_quad(solid, bottom(next), bottom(i), top(i), top(next));
    }
    return solid;
}

std::vector<Vec2> lathe_section(std::span<const Vec2> profile) {
    std::vector<Vec2> section(profile.begin(), profile.end());
    if (!profile.empty() && profile.front() != profile.back()) {
        section.push_back({0, profile.back().y});
        section.push_back({0, profile.front().y});
    }
    return anticlockwise(std::move(section));
}

Solid lathe_solid(std::span<const Vec2> profile, int sides) {
    const std::vector<Vec2> section = lathe_section(profile);
    const auto swept = [&](Vec2 point, int side) {
        // Angles come in pairs of opposite sign, so that left and right match exactly.
        const int half_steps = 2 * (side % sides) + 1;
        const float angle = to_float(half_steps > sides ? half_steps - 2 * sides : half_steps) *
                            180 / to_float(sides);
        return Vec3{point.x * sin_deg(angle), point.y, point.x * cos_deg(angle)};
    };
    Solid solid;
    for (std::size_t i = 0; i < section.size(); ++i) {
        const Vec2 from = section[i];
        const Vec2 to = section[(i + 1) % section.size()];
        // A flat cap needs no corner in its middle, which saves two triangles.
        const bool is_cap = from.y == to.y && (from.x == 0) != (to.x == 0);
        for (int side = 0; side < sides; ++side) {
            if (!is_cap) {
                add_quad(solid, swept(from, side), swept(from, side + 1), swept(to, side + 1),
                         swept(to, side));
            } else if (to.x == 0) {
                add_triangle(solid, swept(from, 0), swept(from, side), swept(from, side + 1));
            } else {
                add_triangle(solid, swept(to, 0), swept(to, side + 1), swept(to, side));
            }
        }
    }
    return solid;
}

Solid cylinder_solid(float bottom_radius, float top_radius, float height, int sides) {
    const std::array<Vec2, 2> profile{{{bottom_radius, -height / 2}, {top_radius, height / 2}}};
    return lathe_solid(profile, sides);
}

Solid sphere_solid(float radius, int sides) {
    const int bands = std::max(2, (sides + 1) / 2);
    std::vector<Vec2> profile;
    for (int band = 0; band <= bands; ++band) {
        const float angle = to_float(band) * 180 / to_float(bands);
        profile.push_back({radius * sin_deg(angle), -radius * cos_deg(angle)});
    }
    return lathe_solid(profile, sides);
}

Solid placed(Solid solid, const Pose& pose, Vec3 scale) {
    const Rotation& axes = pose.rotation;
    const float handedness = dot(cross(axes.left, axes.up), axes.forward);
    const bool mirrored = handedness * scale.x * scale.y * scale.z < 0;
    for (Corners& corners : solid) {
        for (Vec3& corner : corners) {
            corner = pose * scaled(corner, scale);
        }
        if (mirrored) {
            std::swap(corners[1], corners[2]);
        }
    }
    return solid;
}

Solid voxel_solid(const Grid& bitmap, char symbol, float depth) {
    Solid solid;
    const auto corner = [&](int x, int y, float side) {
        return Vec3{to_float(x) - to_float(bitmap.width()) / 2,
                    to_float(bitmap.height()) / 2 - to_float(y), side * depth / 2};
    };
    const auto any = [](int /*x*/, int /*y*/) { return true; };
    for (const auto [left, top, right, bottom] : cover_cells(bitmap, symbol, any)) {
        add_quad(solid, corner(left, top, 1), corner(left, bottom, 1), corner(right, bottom, 1),
                 corner(right, top, 1));
        if (depth > 0) {
            add_quad(solid, corner(left, top, -1), corner(right, top, -1),
                     corner(right, bottom, -1), corner(left, bottom, -1));
        }
    }
    if (depth <= 0 || solid.empty()) {
        return solid;
    }

    // A wall runs anticlockwise round the shape, as seen from the front.
    const auto wall = [&](int x0, int y0, int x1, int y1) {
        add_quad(solid, corner(x0, y0, 1), corner(x0, y0, -1), corner(x1, y1, -1),
                 corner(x1, y1, 1));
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
