#include "loop/sea.hpp"

#include "draw/draw_list.hpp"
#include "math/random.hpp"

namespace halfspace::loop {
namespace {

// The side of a facet, and how far off its glints are seen, in metres.
constexpr float fine_cell = 27;
constexpr float coarse_cell = 38;
constexpr float glint_range = 120;

// A corner of the sea's grid, which is nudged at random and bobs in its own time.
struct Buoy {
    Vec3 position;
    /// From 0 to 1.
    float lift;
};

// From 0 up to 1 and back, smoothly, in 512 steps.
float bob(std::uint32_t step) {
    return smooth_step(std::abs(to_float(step % 512) / 256 - 1));
}

std::uint32_t cell_bits(int x, int z) {
    const std::uint64_t key =
        std::uint64_t{static_cast<std::uint32_t>(x)} << 32U | static_cast<std::uint32_t>(z);
    return static_cast<std::uint32_t>(Random{key}.bits());
}

Buoy buoy(int x, int z, std::uint32_t ticks, float swell, float cell) {
    const std::uint32_t bits = cell_bits(x, z);
    const float lift = bob((bits >> 16U) + ticks * 2);
    return {{(to_float(x) + to_float(bits & 255U) / 512) * cell, (lift - 1) * swell,
             (to_float(z) + to_float(bits >> 8U & 255U) / 512) * cell},
            lift};
}

// Slivers of light that swell and shrink on a facet, lying across the line of sight.
void draw_glints(const Shot& shot, TriangleWriter& triangles, const std::array<Vec3, 3>& facet,
                 std::uint32_t bits, Color color) {
    const Vec3 across = normalized(scaled(shot.list.facing().left, {1, 0, 1}), {1, 0, 0});
    const Vec3 along{-across.z, 0, across.x};
    for (std::size_t i = 0; i < 3; ++i, bits >>= 9U) {
        const Vec3 centre = mix(facet[i], mix(facet[(i + 1) % 3], facet[(i + 2) % 3], 0.4F),
                                0.25F + to_float(bits & 7U) / 16) +
                            Vec3{0, 0.2F, 0};
        const float near = clamp(3 - 3 * length(centre - shot.eye) / glint_range, 0, 1);
        const float size = 2.2F * bob(bits + shot.ticks * 3) * near;
        triangles.add(centre + across * size, centre - across * size,
                      centre + along * (size * 0.35F), color);
    }
}

} // namespace

void draw_sea(const Shot& shot, const SeaStyle& style) {
    const float cell = shot.brief ? coarse_cell : fine_cell;
    const int reach = floor_to_int(shot.range / cell) + 1;
    const int eye_x = floor_to_int(shot.eye.x / cell);
    const int eye_z = floor_to_int(shot.eye.z / cell);
    for (int z = eye_z - reach; z <= eye_z + reach; ++z) {
        for (int x = eye_x - reach; x <= eye_x + reach; ++x) {
            const Vec3 low{to_float(x) * cell, -style.swell, to_float(z) * cell};
            const Vec3 high = low + Vec3{1.5F * cell, style.swell, 1.5F * cell};
            const Vec3 way = mix(low, high, 0.5F) - shot.eye;
            if (dot(way, shot.list.facing().forward) < -2 * cell ||
                dot(way, way) > shot.range * shot.range || !shot.list.sees(low, high)) {
                continue;
            }
            TriangleWriter triangles(shot.list, Layer::solid, 8);
            const auto corner = [&](int dx, int dz) {
                return buoy(x + dx, z + dz, shot.ticks, style.swell, cell);
            };
            const auto facet = [&](const Buoy& a, const Buoy& b, const Buoy& c) {
                const float distance =
                    length((a.position + b.position + c.position) / 3 - shot.eye);
                const Color color = mix_colors(style.trough, style.crest,
                                               0.25F + (a.lift + b.lift - c.lift) * 0.4F);
                triangles.add(a.position, b.position, c.position,
                              mix_colors(color, shot.weather.haze, shot.haze(distance)));
                if (distance < glint_range && style.swell < 1) {
                    draw_glints(shot, triangles, {a.position, b.position, c.position},
                                cell_bits(floor_to_int(b.position.x), floor_to_int(b.position.z)),
                                mix_colors(style.glint, shot.weather.haze, shot.haze(distance)));
                }
            };
            const Buoy first = corner(0, 0);
            const Buoy opposite = corner(1, 1);
            facet(first, corner(0, 1), opposite);
            facet(opposite, corner(1, 0), first);
        }
    }
}

} // namespace halfspace::loop
