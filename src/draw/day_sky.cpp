#include "draw/day_sky.hpp"

#include "draw/shapes.hpp"
#include "math/random.hpp"
#include "math/trig.hpp"

#include <algorithm>

namespace halfspace {
namespace {

enum class Skyline : std::uint8_t { peaks, buttes, towers };

Random seeded(const Toml& table) {
    return {static_cast<std::uint64_t>(table["seed"].integer_or(1, 0, 1'000'000))};
}

Vec3 direction(Vec2 bearing_and_elevation) {
    return rotation({bearing_and_elevation.x, bearing_and_elevation.y}).forward;
}

} // namespace

void DaySky::add(std::array<Vec3, 3> corners, Color color) {
    const float turn = (atan2_deg(corners[0].x, corners[0].z) + 180) / 360;
    Sector& sector = sectors_[static_cast<std::size_t>(floor_to_int(turn * 16)) % sectors_.size()];
    if (dot(cross(corners[1] - corners[0], corners[2] - corners[0]), corners[0]) > 0) {
        std::swap(corners[1], corners[2]);
    }
    if (sector.triangles.empty() && sector.detail.empty()) {
        sector.bounds = {corners[0], corners[0]};
    }
    for (const Vec3 corner : corners) {
        (detail_ ? sector.detail : sector.triangles).push_back(vertex(corner, color));
        sector.bounds.include(corner);
    }
}

void DaySky::add_triangle(const std::array<Vec2, 3>& points, Color color) {
    add({direction(points[0]) * distance_, direction(points[1]) * distance_,
         direction(points[2]) * distance_},
        color);
}

void DaySky::add_quad(const std::array<Vec2, 4>& points, Color color) {
    add_triangle({points[0], points[1], points[2]}, color);
    add_triangle({points[0], points[2], points[3]}, color);
}

// An ellipse that faces the eye, or with a sweep of 180 degrees its upper half.
void DaySky::add_fan(Vec3 way, Vec2 degrees, int sides, float sweep, Color color) {
    const Vec3 right = normalized(cross(way, skyward), {1, 0, 0});
    const auto rim = [&](int side) {
        const float angle = sweep * to_float(side) / to_float(sides);
        Vec3 point = way + right * (cos_deg(angle) * sin_deg(degrees.x)) +
                     cross(right, way) * (sin_deg(angle) * sin_deg(degrees.y));
        // What has set is cut off at the horizon.
        point.y = std::max(point.y, 0.F);
        return normalized(point) * distance_;
    };
    for (int side = 1; side < sides; ++side) {
        add({rim(0), rim(side), rim(side + 1)}, color);
    }
}

void DaySky::add_stars(int count, std::span<const Color> colors, std::uint64_t seed) {
    Random random{seed};
    for (int star = 0; star < count; ++star) {
        Vec3 way = normalized(random.in_sphere());
        way.y = std::abs(way.y);
        const Color color = colors[static_cast<std::size_t>(star) % colors.size()];
        const float brightness = std::min(way.y * 4, 1.F) * to_float(color >> 24U) / 255;
        stars_.push_back({way, mix_colors(sky_color(way), with_alpha(color, 1), brightness),
                          star % 6 == 0 ? 2 : 1});
    }
}

void DaySky::add_sun(float degrees, std::span<const Color> colors, float halo) {
    halo_radius_ = halo > 0 ? 3.4F * style_.radius * sin_deg(degrees) : 0;
    halo_ = with_alpha(style_.glow.value_or(white), halo);
    detail_ = false;
    for (const Color color : colors) {
        distance_ -= 2 * layer_gap();
        add_fan(style_.sun, {degrees, degrees}, 28, 360, color);
        degrees *= 0.82F;
    }
}

void DaySky::add_cloud_banks(Color light, Color dark) {
    constexpr int heaps = 64;
    const float farthest = distance_ - layer_gap();
    Random random{3};
    detail_ = false;
    for (int heap = 0; heap < heaps; ++heap) {
        const float swell = sin_deg(to_float(heap) * (5 * 360.F / heaps) + 40);
        const Vec3 way = direction({to_float(heap) * (360.F / heaps) + random.between(0, 3), 0});
        const float wide = random.between(3.5F, 5.9F);
        const float high = random.between(0.85F, 2.2F) * (1 + swell);
        const Color sky = sky_color({way.x, 0.02F, way.z});
        if (swell > -0.6F) {
            distance_ = farthest - 2 * layer_gap() * to_float(heap % 3);
            add_fan(way, {wide, high}, 6, 180, mix_colors(sky, light, 0.5F));
            distance_ -= 6 * layer_gap();
            add_fan(way, {wide, high * 0.37F}, 5, 180, mix_colors(sky, dark, 0.35F));
        }
    }
    distance_ = farthest - 11 * layer_gap();
}

void DaySky::add_clouds(const Toml& table, const Palette& palette) {
    const int count = table["count"].integer(0, 60);
    const Vec2 levels = table["pitch"].vec2(0, 50);
    const Vec2 size = table["size"].vec2(0.1F, 12);
    float shrink = 1;
    for (const Color color : palette.colors(table["colors"], 1, 2)) {
        distance_ -= layer_gap();
        Random random = seeded(table);
        for (int cloud = 0; cloud < count; ++cloud) {
            const float bearing = (to_float(cloud) + random.between(0, 1)) * 360 / to_float(count);
            const float level = random.between(levels.x, levels.y);
            const float scale = random.between(0.55F, 1.2F);
            detail_ = cloud % 3 == 1;
            for (int puff = -2; puff <= 2; ++puff) {
                const float bulk =
                    scale * random.between(0.7F, 1.1F) * (1 - to_float(puff * puff) / 7);
                const Vec2 at{bearing + to_float(puff) * size.x * scale * 0.7F,
                              level + (1 - shrink) * size.y * scale * 1.2F};
                add_fan(direction(at), size * (bulk * mix(shrink, 1, 0.5F)), 6, 180, color);
            }
        }
        shrink = 0.8F;
    }
}

void DaySky::add_skyline(const Toml& table, const Palette& palette) {
    const auto form = table["form"].choice<Skyline>({"peaks", "buttes", "towers"});
    const std::vector<Color> colors = palette.colors(table["colors"], 3, 3);
    const int count = table["count"].integer(0, 120);
    const Vec2 size = table["size"].vec2(0.1F, 20);
    Random random = seeded(table);
    const float farthest = distance_ - 2 * layer_gap();
    for (int i = 0; i < count; ++i) {
        const float x = (to_float(i) + random.between(0, 1)) * 360 / to_float(count);
        const float wide = size.x * random.between(0.5F, 1.1F);
        const float high = size.y * random.between(0.3F, 1);
        const float skew = wide * random.between(-0.3F, 0.3F);
        const auto at = [&](float across, float up) { return Vec2{x + across * wide, up * high}; };
        detail_ = false;
        distance_ = farthest + layer_gap() * to_float(i % 2) * 2 / 3;
        if (form == Skyline::peaks) {
            const Vec2 top{x + skew, high};
            const Vec2 shoulder = at(0.25F, 0.55F);
            add_quad({top, at(-0.45F, 0.5F), at(-1, 0), at(-0.2F, 0)}, colors[0]);
            add_quad({top, at(-0.2F, 0), at(0.1F, 0), shoulder}, colors[2]);
            add_quad({shoulder, at(0.1F, 0), at(1, 0), at(0.55F, 0.45F)}, colors[1]);
            add_triangle({top, shoulder, at(0.55F, 0.45F)}, colors[1]);
        } else if (form == Skyline::buttes) {
            add_quad({at(-0.5F, 1), at(0.15F, 1), at(0.2F, 0.45F), at(-0.56F, 0.45F)}, colors[0]);
            add_quad({at(0.15F, 1), at(0.46F, 0.96F), at(0.55F, 0.45F), at(0.2F, 0.45F)},
                     colors[1]);
            add_quad({at(-0.56F, 0.45F), at(0.55F, 0.45F), at(1.1F, 0), at(-1.1F, 0)}, colors[2]);
        } else {
            add_quad({at(-1, 0), at(0.3F, 0), at(0.3F, 0.8F), at(-1, 0.8F)}, colors[0]);
            add_quad({at(0.3F, 0), at(1, 0), at(1, 0.8F), at(0.3F, 0.8F)}, colors[1]);
            add_triangle({at(-0.6F, 0.8F), at(0.6F, 0.8F), at(skew / wide, 1.1F)}, colors[0]);
            distance_ -= layer_gap() / 3;
            for (int window = 0; window < 5; ++window) {
                detail_ = window > 1;
                const float across = random.between(-0.85F, 0.6F);
                const Vec2 corner = at(across, random.between(0.1F, 0.72F));
                add_triangle({corner, corner + Vec2{0.45F, 0}, corner + Vec2{0, 0.35F}}, colors[2]);
            }
        }
    }
    distance_ = farthest - layer_gap() / 3;
}

float DaySky::towards_sun(Vec3 way, int sharpness) const {
    float share = std::max(dot(way, style_.sun), 0.F);
    for (int i = 0; i < sharpness; ++i) {
        share *= share;
    }
    return share;
}

Color DaySky::sky_color(Vec3 way) const {
    constexpr std::array<float, 4> heights{0, 0.1F, 0.3F, 0.8F};
    const std::size_t band = way.y < heights[1] ? 0 : way.y < heights[2] ? 1 : 2;
    const Color color = mix_colors(style_.sky[band], style_.sky[band + 1],
                                   (way.y - heights[band]) / (heights[band + 1] - heights[band]));
    return mix_colors(color, style_.glow.value_or(color),
                      towards_sun(way, 3) * clamp(0.75F - 1.7F * way.y, 0.15F, 1));
}

Color DaySky::sea_color(Vec3 way, float height) const {
    const float distance = std::max(height, 1.F) / std::max(-way.y, 1e-3F);
    const Color color =
        mix_colors(style_.sea, style_.fog.color, std::min(style_.fog.amount(way * distance), 0.8F));
    return mix_colors(color, style_.glow.value_or(color),
                      towards_sun({way.x, -way.y, way.z}, 5) * 0.55F);
}

// A grid over the whole screen, whose rows lie along the horizon and crowd towards it.
void DaySky::draw_gradient(DrawList& list) const {
    constexpr std::size_t columns = 12;
    constexpr std::array<float, 18> slopes{-1e6F,  -1.6F,  -0.8F, -0.45F, -0.25F, -0.14F,
                                           -0.07F, -0.03F, 0,     0,      0.05F,  0.1F,
                                           0.19F,  0.31F,  0.5F,  0.85F,  1.6F,   1e6F};
    const float focal = list.focal_length();
    const float height = list.eye().y;
    const Rotation& facing = list.facing();
    const Vec3 middle{to_float(list.width()) / 2, to_float(list.height()) / 2, 0};
    const float reach = length(middle) + 3;
    // On the screen, with y up: the way to the sky, and the way along the horizon.
    const Vec3 tilt{-facing.left.y, facing.up.y, 0};
    const Vec3 up = normalized(tilt, skyward);
    const Vec3 along{up.y, -up.x, 0};
    const float pitch = atan2_deg(facing.forward.y, length(tilt));

    std::array<raster::Vertex, columns + 1> below{};
    float last_offset = 0;
    for (std::size_t row = 0; row < slopes.size(); ++row) {
        const float angle = clamp(atan2_deg(slopes[row], 1) - pitch, -89.9F, 89.9F);
        float offset = clamp(focal * sin_deg(angle) / cos_deg(angle), -reach, reach);
        offset = row == 0 ? -reach : row + 1 == slopes.size() ? reach : offset;
        std::array<raster::Vertex, columns + 1> above{};
        for (std::size_t column = 0; column <= columns; ++column) {
            const Vec3 at = up * offset + along * (reach * (to_float(2 * column) / columns - 1));
            const Vec3 way =
                normalized(facing.forward * focal - facing.left * at.x + facing.up * at.y);
            above[column] =
                vertex({middle.x + at.x, middle.y - at.y, 0},
                       row < slopes.size() / 2 ? sea_color(way, height) : sky_color(way));
        }
        for (std::size_t i = 0; i < columns && row > 0 && offset > last_offset; ++i) {
            list.quad(Layer::sky, {below[i], below[i + 1], above[i + 1], above[i]});
        }
        below = above;
        last_offset = offset;
    }
}

void DaySky::draw(DrawList& list) const {
    const Vec3 eye = list.eye();
    draw_gradient(list);
    for (const auto& [way, color, size] : stars_) {
        if (dot(way, list.facing().forward) < 0.5F) {
            continue;
        }
        if (const auto place = list.project(eye + way * style_.radius)) {
            list.rect({floor_to_int(place->x), floor_to_int(place->y), size, size}, color,
                      Layer::distant);
        }
    }
    for (const Sector& sector : sectors_) {
        if (list.sees(eye + sector.bounds.low, eye + sector.bounds.high)) {
            list.show(Layer::solid, sector.triangles, {eye});
            if (!list.low_detail()) {
                list.show(Layer::solid, sector.detail, {eye});
            }
        }
    }
    if (const Vec3 sun = eye + style_.sun * style_.radius;
        halo_radius_ > 0 && list.sees(sun, halo_radius_)) {
        draw_glow(list, sun, halo_radius_, halo_);
    }
}

DaySky read_day_sky(const Toml& table, const Palette& palette, Color haze, float radius) {
    const Toml sun = table["sun"];
    DaySky sky({.sky = palette.colors<4>(table["colors"]),
                .sea = haze,
                .sun = rotation({sun["yaw"].number(-360, 360), sun["pitch"].number(0, 60)}).forward,
                .radius = radius});
    if (const Toml stars = table["stars"]; stars.present()) {
        sky.add_stars(stars["count"].integer(0, 2000), palette.colors(stars["colors"], 1, 8),
                      static_cast<std::uint64_t>(stars["seed"].integer_or(1, 0)));
    }
    sky.add_sun(sun["size"].number(1, 16), palette.colors(sun["colors"], 1, 4));
    for (const Toml& clouds : table["clouds"].items(0, 3)) {
        sky.add_clouds(clouds, palette);
    }
    for (const Toml& skyline : table["skylines"].items(0, 4)) {
        sky.add_skyline(skyline, palette);
    }
    // A copy, whose vectors have no room to spare.
    return DaySky(sky);
}

} // namespace halfspace
