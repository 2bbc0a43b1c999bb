#include "pipe/view/landscape.hpp"

#include "math/trig.hpp"

#include <algorithm>

namespace halfspace::pipe {
namespace {

// In units: the pipe's height over the lakes, the highest hill, and how far the land is drawn.
constexpr float altitude = 105;
constexpr float highest = 84;
constexpr float land_reach = 520;
constexpr float sky_radius = 1000;

} // namespace

Landscape::Landscape(const Toml& table, const Palette& palette)
    : fog_{palette.color(table["haze"]), 0.5F * land_reach, 0.48F * land_reach},
      sky_(read_day_sky(table, palette, fog_.color, sky_radius)),
      cells_(std::size_t{cells} * cells) {
    const std::vector<Color> ground = palette.colors(table["ground"], 2, 8);
    const Color shade = palette.color(table["shade"]);
    Random random{static_cast<std::uint64_t>(table["seed"].integer_or(1, 0))};
    for (int z = 0; z < cells; ++z) {
        for (int x = 0; x < cells; ++x) {
            // Waves of whole numbers of periods, so that the square meets itself.
            const auto wave = [&](int across, int along) {
                return sin_deg(to_float((x * across + z * along) % cells) * 360 / cells);
            };
            const float rise = 0.27F + 0.22F * wave(3, 1) + 0.2F * wave(2, 29) + 0.14F * wave(5, 4);
            cells_[index(x, z)].height = highest * clamp(rise * random.between(0.7F, 1.3F), 0, 1);
        }
    }
    for (int z = 0; z < cells; ++z) {
        for (int x = 0; x < cells; ++x) {
            const auto height = [&](int dx, int dz) {
                return cells_[index(x + dx, z + dz)].height;
            };
            for (const int half : {0, 1}) {
                const float mean = (height(0, 0) + height(1, 1) + height(half, 1 - half)) / 3;
                const float slope = height(1, 1 - half) - height(0, 1 - half);
                const int band =
                    mean < 1.5F ? 0 : 1 + floor_to_int(mean / highest * to_float(ground.size()));
                cells_[index(x, z)].colors[static_cast<std::size_t>(half)] =
                    mix_colors(ground[std::min(static_cast<std::size_t>(band), ground.size() - 1)],
                               shade, clamp(0.12F + slope / 55, 0, 0.6F));
            }
        }
    }
}

std::size_t Landscape::index(int x, int z) {
    return static_cast<std::size_t>(z) % cells * cells + static_cast<std::size_t>(x) % cells;
}

void Landscape::draw(DrawList& list, const Camera& camera, const Pose& slice,
                     const Bearing& bearing) const {
    const Rotation heading = rotation({.yaw = bearing.heading});
    const auto outside = [&](Vec3 way) { return heading * slice.rotation.undo(way); };
    const Rotation& facing = list.facing();
    Camera moved = camera;
    moved.focus = outside(camera.focus - slice.position) + Vec3{0, altitude, 0};
    moved.attitude = attitude_of({.up = outside(facing.up), .forward = outside(facing.forward)});
    moved.reach = 1.1F * sky_radius;
    list.look(moved);
    draw_ground(list, bearing.place);
    sky_.draw(list);
    list.look(camera);
}

void Landscape::draw_ground(DrawList& list, Vec2 place) const {
    constexpr int reach = static_cast<int>(land_reach / cell_size) + 1;
    const Vec3 gaze = list.facing().forward;
    TriangleWriter writer(list);
    each_square_near({place.x, 0, place.y}, cell_size, reach, [&](int x, int z) {
        const Vec3 corner{to_float(x) * cell_size - place.x, 0, to_float(z) * cell_size - place.y};
        const Vec3 middle = corner + Vec3{cell_size / 2, 0, cell_size / 2};
        const float distance = length(middle);
        if (distance > land_reach || dot(middle, gaze) < 0.3F * distance - cell_size) {
            return;
        }
        const auto at = [&](int dx, int dz) {
            return corner + Vec3{to_float(dx) * cell_size, cells_[index(x + dx, z + dz)].height,
                                 to_float(dz) * cell_size};
        };
        const auto& colors = cells_[index(x, z)].colors;
        writer.add(at(0, 0), at(0, 1), at(1, 1), fog_.apply(colors[0], distance));
        writer.add(at(0, 0), at(1, 1), at(1, 0), fog_.apply(colors[1], distance));
    });
}

} // namespace halfspace::pipe
