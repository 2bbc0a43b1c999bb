#include "draw/sky.hpp"

#include "math/random.hpp"
#include "math/trig.hpp"

#include <algorithm>

namespace halfspace {
namespace {

constexpr std::size_t max_colors = 64;

using Triangles = std::vector<raster::Vertex>;

void add_quad(Triangles& triangles, const std::array<raster::Vertex, 4>& corners) {
    for (const std::size_t corner : {0U, 1U, 2U, 0U, 2U, 3U}) {
        triangles.push_back(corners[corner]);
    }
}

// A grid over the unit square, with wisps of the later colours on the first.
Triangles make_nebula(const std::vector<Color>& colors, Random& random) {
    constexpr int columns = 16;
    constexpr int rows = 10;
    const Vec3 phase = random.in_sphere() * 360;
    const auto corner = [&](int column, int row) {
        const float x = to_float(column) / columns;
        const float y = to_float(row) / rows;
        const float wave = sin_deg(260 * x + 520 * y + 70 * sin_deg(700 * x + phase.x) + phase.y);
        const float density = 0.42F + 0.36F * wave + 0.2F * sin_deg(1500 * x - 900 * y + phase.z);
        const float step = clamp(density, 0, 0.999F) * to_float(colors.size() - 1);
        const auto below = static_cast<std::size_t>(floor_to_int(step));
        return vertex({x, y, 0},
                      mix_colors(colors[below], colors[below + 1], step - to_float(below)));
    };
    Triangles triangles;
    for (int y = 0; y < rows; ++y) {
        for (int x = 0; x < columns; ++x) {
            add_quad(triangles,
                     {corner(x, y), corner(x, y + 1), corner(x + 1, y + 1), corner(x + 1, y)});
        }
    }
    return triangles;
}

// Rays behind a globe of radius 1, longest and first in the first colour.
void add_corona(Triangles& triangles, const std::vector<Color>& colors, Random& random) {
    constexpr int rays = 18;
    for (std::size_t layer = 0; layer < colors.size(); ++layer) {
        const float reach = 1 - to_float(layer) / to_float(colors.size());
        const auto point = [&](float ray, float radius) {
            const float angle = (ray + to_float(layer) / 2) * 360 / rays;
            return vertex(Vec3{cos_deg(angle), sin_deg(angle), 0} * radius, colors[layer]);
        };
        const float valley = 1.02F + 0.3F * reach * reach;
        for (int ray = 0; ray < rays; ++ray) {
            const float middle = to_float(ray);
            const float tip = valley + reach * reach * random.between(0.15F, 0.7F);
            add_quad(triangles, {point(middle, 0), point(middle - 0.5F, valley), point(middle, tip),
                                 point(middle + 0.5F, valley)});
        }
    }
}

// A banded globe of radius 1 with its rings, in the order of painting: y is down, z is outwards.
Triangles make_planet(const Toml& table, const Palette& palette, Random& random) {
    const std::vector<Color> bands = palette.colors(table["bands"], 1, max_colors);
    const std::vector<Color> rings = palette.colors(table["rings"], 0, max_colors);
    const Color night = palette.color(table["night"]);
    const int sides = static_cast<int>(bands.size()) + 16;
    const Rotation tilt = rotation({.roll = table["tilt"].number_or(0)}) * rotation({.pitch = 14});
    const Vec3 sun = normalized({-0.7F, -0.55F, 0.45F});
    const float turn = 360 / to_float(sides);
    const auto point = [&](int side, float latitude, float radius) {
        const float longitude = to_float(side) * turn;
        return tilt *
               Vec3{cos_deg(latitude) * sin_deg(longitude), sin_deg(latitude),
                    cos_deg(latitude) * cos_deg(longitude)} *
               radius;
    };
    Triangles triangles;
    const auto add = [&](const std::array<Vec3, 4>& corners, Color color) {
        add_quad(triangles, {vertex(corners[0], color), vertex(corners[1], color),
                             vertex(corners[2], color), vertex(corners[3], color)});
    };
    const auto add_rings = [&](bool in_front) {
        for (std::size_t ring = 0; ring < rings.size(); ++ring) {
            const float inner = 1.3F + 0.13F * to_float(ring);
            const float outer = inner + 0.11F;
            for (int side = 0; side < sides; ++side) {
                if ((point(side, 0, 1).z + point(side + 1, 0, 1).z > 0) == in_front) {
                    add({point(side, 0, inner), point(side, 0, outer), point(side + 1, 0, outer),
                         point(side + 1, 0, inner)},
                        rings[ring]);
                }
            }
        }
    };

    add_corona(triangles, palette.colors(table["corona"], 0, max_colors), random);
    add_rings(false);
    if (table["air"].present()) {
        // A disc behind the globe and nearer the sun shows as a bright crescent.
        const Color air = palette.color(table["air"]);
        const auto rim = [&](int side) {
            const float angle = to_float(side) * turn;
            return Vec3{cos_deg(angle), sin_deg(angle), 0} * 1.005F + sun * 0.02F;
        };
        for (int side = 0; side < sides; side += 2) {
            add({Vec3{}, rim(side), rim(side + 1), rim(side + 2)}, air);
        }
    }
    const float band_height = 180 / to_float(bands.size());
    for (std::size_t band = 0; band < bands.size(); ++band) {
        const float top = to_float(band) * band_height - 90;
        for (int side = 0; side < sides; ++side) {
            const std::array corners{point(side, top, 1), point(side, top + band_height, 1),
                                     point(side + 1, top + band_height, 1),
                                     point(side + 1, top, 1)};
            const Vec3 normal = normalized(corners[0] + corners[1] + corners[2] + corners[3]);
            const float dusk = 0.85F - dot(normal, sun) + random.between(-0.04F, 0.04F);
            if (normal.z > 0) {
                add(corners, mix_colors(bands[band], night, dusk));
            }
        }
    }
    add_rings(true);
    return triangles;
}

void draw_star(DrawList& list, int x, int y, float nearness, Color color) {
    if (nearness > 0.92F) {
        list.rect({x - 2, y, 5, 1}, mix_colors(color, 0xff14246e, 0.5F), Layer::distant);
        list.rect({x, y - 2, 1, 5}, mix_colors(color, 0xff14246e, 0.5F), Layer::distant);
    }
    list.rect({x, y, 1, 1}, color, Layer::distant);
}

} // namespace

Sky::Quads::Quads(Triangles pairs) : triangles(std::move(pairs)) {
    for (auto quad = triangles.begin(); quad != triangles.end(); quad += 6) {
        const auto [left, right] =
            std::minmax_element(quad, quad + 6, [](auto& a, auto& b) { return a.x < b.x; });
        const auto [top, bottom] =
            std::minmax_element(quad, quad + 6, [](auto& a, auto& b) { return a.y < b.y; });
        const Vec2 low{left->x, top->y};
        const Vec2 high{right->x, bottom->y};
        extents.push_back({(low + high) * 0.5F, (high - low) * 0.5F});
    }
}

void Sky::Quads::draw(DrawList& list, Layer layer, Vec2 origin, Vec2 scale,
                      const std::optional<Cover>& cover, const Quads* twin, float share) const {
    const Pose pose{{origin.x, origin.y, 0}, {{scale.x, 0, 0}, {0, scale.y, 0}}};
    const Vec2 half_screen = Vec2{to_float(list.width() + 2), to_float(list.height() + 2)} * 0.5F;
    const auto out = list.add(layer, triangles.size(), pose);
    std::size_t used = 0;
    for (std::size_t quad = 0; quad < extents.size(); ++quad) {
        const Extent& extent = extents[quad];
        const Vec2 middle = origin + Vec2{extent.middle.x * scale.x, extent.middle.y * scale.y};
        const Vec2 half{extent.half_size.x * scale.x, extent.half_size.y * scale.y};
        const bool on_screen = std::abs(middle.x - half_screen.x) < half_screen.x + half.x &&
                               std::abs(middle.y - half_screen.y) < half_screen.y + half.y;
        if (on_screen && !(cover && cover->hides(middle, half))) {
            std::copy_n(&triangles[6 * quad], 6, &out[used]);
            for (std::size_t i = 0; share > 0 && i < 6; ++i) {
                Color& color = out[used + i].color;
                color = mix_colors(color, twin->triangles[6 * quad + i].color, share);
            }
            used += 6;
        }
    }
    list.take_back(layer, out.size() - used);
}

Sky::Sky(const Toml& table, const Palette& palette) {
    Random random{static_cast<std::uint64_t>(table["seed"].integer_or(1, 0))};
    nebula_ = Quads(make_nebula(palette.colors(table["nebula"], 2, max_colors), random));
    const std::vector<Color> colors = palette.colors(table["star_colors"], 1, max_colors);
    for (int i = table["stars"].integer(0, 2000); i > 0; --i) {
        const float x = random.between(0, 1);
        const float y = random.between(0, 1);
        const float nearness = random.between(0, 0.999F);
        const int shade = floor_to_int(nearness * to_float(colors.size()));
        stars_.push_back({{x, y}, nearness, colors[static_cast<std::size_t>(shade)]});
    }
    for (const Toml& planet : table["planets"].items(0, 8)) {
        const Toml ahead = planet["ahead"];
        planets_.push_back({planet["at"].vec2(-10, 10),
                            ahead.present() ? std::optional(ahead.vec2(-10, 10)) : std::nullopt,
                            planet["radius"].number(0.001F, 10),
                            Quads(make_planet(planet, palette, random))});
    }
}

void Sky::draw(DrawList& list, Vec2 drift, Vec2 shift, const std::optional<Cover>& cover) const {
    draw_turning(list, *this, 0, {drift, shift}, cover);
}

void Sky::draw_turning(DrawList& list, const Sky& next, float share, const Outlook& outlook,
                       const std::optional<Cover>& cover) const {
    // One dot more covers what is left of a picture that is no whole number of dots.
    const float width = to_float(list.width() + 1);
    const float height = to_float(list.height() + 1);
    nebula_.draw(list, Layer::sky, {}, {width, height}, cover, &next.nebula_, share);
    for (const Star& star : stars_) {
        const auto wrapped = [&](float start, float moved, float size) {
            const float place = start + moved * mix(0.2F, 1, star.nearness) / size;
            return floor_to_int((place - std::floor(place)) * size);
        };
        const int x = wrapped(star.place.x, outlook.drift.x, width);
        const int y = wrapped(star.place.y, outlook.drift.y, height);
        if (cover && cover->hides({to_float(x), to_float(y)}, {3, 3})) {
            continue;
        }
        draw_star(list, x, y, star.nearness, star.color);
    }
    // In widths of the screen: far enough that a large planet with rings starts out of sight.
    const float way = &next == this ? 0 : 1.7F;
    draw_planets(list, outlook, -way * share, cover);
    if (share > 0 && &next != this) {
        next.draw_planets(list, outlook, way * (1 - share), cover);
    }
}

void Sky::draw_planets(DrawList& list, const Outlook& outlook, float slide,
                       const std::optional<Cover>& cover) const {
    const float width = to_float(list.width() + 1);
    const float height = to_float(list.height() + 1);
    for (const Planet& planet : planets_) {
        const float radius = planet.radius * std::min(width, height);
        Vec2 place = planet.place + outlook.shift * planet.radius;
        if (planet.place_ahead) {
            place = place + (*planet.place_ahead - planet.place) * outlook.ahead;
        }
        planet.picture.draw(list, Layer::distant, {(place.x + slide) * width, place.y * height},
                            {radius, radius}, cover);
    }
}

void Sky::draw_rolled(DrawList& list, Vec2 offset, float degrees) const {
    const float height = to_float(list.height());
    const Vec3 middle{to_float(list.width()) / 2, height / 2, 0};
    const Vec3 right{cos_deg(degrees), sin_deg(degrees), 0};
    const Vec3 down{-right.y, right.x, 0};
    // A square on the diagonal covers the screen at any angle.
    const float side = 2 * length(middle) + 4;
    const Pose square{middle - (right + down) * (side / 2), {right * side, down * side}};
    list.show(Layer::sky, nebula_.triangles, square);
    for (const Star& star : stars_) {
        const Vec2 moved = star.place + offset * (height / side);
        const Vec3 at =
            square * Vec3{moved.x - std::floor(moved.x), moved.y - std::floor(moved.y), 0};
        draw_star(list, floor_to_int(at.x), floor_to_int(at.y), star.nearness, star.color);
    }
    for (const Planet& planet : planets_) {
        const Vec2 place = (planet.place + offset - Vec2{0.5F, 0.5F}) * height;
        const float radius = planet.radius * height;
        list.show(Layer::distant, planet.picture.triangles,
                  {middle + right * place.x + down * place.y, {right * radius, down * radius}});
    }
}

Cover::Cover(const DrawList& list, const std::array<Vec3, 4>& corners) {
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const std::optional<Vec2> from = list.project(corners[i]);
        const std::optional<Vec2> to = list.project(corners[(i + 1) % corners.size()]);
        if (from && to) {
            const Vec3 inward = normalized({to->y - from->y, from->x - to->x, 0});
            edges_[i] = {{inward.x, inward.y}, -dot(inward, {from->x, from->y, 0})};
        }
    }
}

bool Cover::hides(Vec2 middle, Vec2 half_size) const {
    return std::all_of(edges_.begin(), edges_.end(), [&](const Edge& edge) {
        const Vec2 in = edge.inward;
        return in.x * middle.x + in.y * middle.y + edge.offset >
               std::abs(in.x) * half_size.x + std::abs(in.y) * half_size.y + 1;
    });
}

} // namespace halfspace
