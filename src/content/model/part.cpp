#include "content/model/part.hpp"

#include "content/error.hpp"
#include "content/model/polygon.hpp"

#include <algorithm>

namespace halfspace {
namespace {

constexpr std::size_t max_points = 256;
constexpr int max_sides = 128;
constexpr float max_taper = 100;

float read_length(const Toml& value) {
    return value.number(min_part_length, max_part_length);
}

int read_sides(const Toml& part) {
    return part["sides"].integer_or(8, 3, max_sides);
}

Vec2 read_taper(const Toml& part) {
    const Toml taper = part["taper"];
    return taper.is_list() ? taper.vec2(0, max_taper)
                           : Vec2{1, 1} * taper.number_or(1, 0, max_taper);
}

/// Where the axes of an upright solid go. An outline's points become (z, y) on the x axis and
/// (x, y) on the z axis: each is then written as it is seen, with y up.
Rotation read_axis(const Toml& part) {
    constexpr Vec3 x{1, 0, 0};
    constexpr Vec3 y{0, 1, 0};
    constexpr Vec3 z{0, 0, 1};
    constexpr std::array<Rotation, 6> axes{
        {{x, y, z}, {x, -y, z}, {z, x, y}, {z, -x, y}, {x, z, y}, {x, -z, y}}};
    return axes[part["axis"].choice_or(std::size_t{0}, {"y", "-y", "x", "-x", "z", "-z"})];
}

std::vector<Vec2> read_outline(const Toml& list, std::size_t fewest) {
    return list_of(list.items(fewest, max_points),
                   [](const Toml& point) { return point.vec2(-max_part_length, max_part_length); });
}

void check_outline(const Toml& list, const std::vector<Vec2>& outline) {
    if (crosses_itself(outline)) {
        list.fail("the outline crosses itself");
    }
    if (signed_area(outline) == 0) {
        list.fail("the outline has no area");
    }
}

Solid read_box(const Toml& sides, const Toml& part) {
    const Rotation axis = read_axis(part);
    const Vec3 turned = axis.undo(sides.vec3(min_part_length, max_part_length));
    const Vec3 size{turned.x, std::abs(turned.y), turned.z};
    const float bevel = part["bevel"].number_or(0, 0, std::min({size.x, size.y, size.z}) / 2);
    return box_solid(size, read_taper(part), bevel);
}

Solid read_prism(const Toml& corners, const Toml& part) {
    const std::vector<Vec2> outline = read_outline(corners, 3);
    check_outline(corners, outline);
    const float height = read_length(part["height"]);
    return prism_solid(outline, height, read_taper(part));
}

/// A cone is one that tapers to a point, unless it says otherwise.
Solid read_cylinder(const Toml& radius, const Toml& part) {
    const float bottom = read_length(radius);
    const float usual_taper = part["cone"].present() ? 0 : 1;
    const float top = bottom * part["taper"].number_or(usual_taper, 0, max_taper);
    const float height = read_length(part["height"]);
    return cylinder_solid(bottom, top, height, read_sides(part));
}

Solid read_sphere(const Toml& value, const Toml& part) {
    const float radius = read_length(value);
    return sphere_solid(radius, read_sides(part));
}

Solid read_lathe(const Toml& points, const Toml& part) {
    const std::vector<Vec2> profile = read_outline(points, 2);
    if (std::any_of(profile.begin(), profile.end(), [](Vec2 point) { return point.x < 0; })) {
        points.fail("a point is [radius, height], and a radius cannot be negative");
    }
    check_outline(points, lathe_section(profile));
    return lathe_solid(profile, read_sides(part));
}

Solid read_hull(const Toml& list, const Toml& part) {
    const Toml symmetry = part["symmetry"];
    std::vector<Vec3> points;
    for (const Toml& point : list.items(3, max_points)) {
        points.push_back(point.vec3(-max_part_length, max_part_length));
        if (symmetry.present()) {
            points.push_back(scaled(points.back(), read_mirror(symmetry)));
        }
    }
    Solid solid = hull_solid(points);
    if (solid.empty()) {
        list.fail("the points lie in one plane, so they hold no volume");
    }
    return solid;
}

Solid read_tile(const Toml& sides, const Toml& /*part*/) {
    const Vec2 half = sides.vec2(min_part_length, max_part_length) * 0.5F;
    const Vec3 a{-half.x, 0, -half.y};
    const Vec3 b{-half.x, 0, half.y};
    return {{a, b, -a}, {a, -a, -b}};
}

struct PartKind {
    const char* key;
    Solid (*read)(const Toml& value, const Toml& part);
    /// Whether that gives it upright, to be turned to the part's `axis`.
    bool has_axis = true;
};

constexpr std::array<PartKind, 8> part_kinds{{{"box", read_box},
                                              {"prism", read_prism},
                                              {"cylinder", read_cylinder},
                                              {"cone", read_cylinder},
                                              {"sphere", read_sphere},
                                              {"lathe", read_lathe},
                                              {"hull", read_hull, false},
                                              {"tile", read_tile}}};

} // namespace

Solid read_part_solid(const Toml& part) {
    const PartKind* chosen = nullptr;
    std::vector<std::string> keys;
    for (const PartKind& kind : part_kinds) {
        keys.emplace_back(kind.key);
        if (part[kind.key].present()) {
            if (chosen != nullptr) {
                part.fail("a part cannot be both a " + std::string(chosen->key) + " and a " +
                          kind.key);
            }
            chosen = &kind;
        }
    }
    if (chosen == nullptr) {
        const std::vector<Toml> entries = part.entries();
        part.fail("the part has no shape" +
                  suggestion(entries.empty() ? "" : entries.front().key(), keys));
    }
    const Solid solid = chosen->read(part[chosen->key], part);
    return chosen->has_axis ? placed(solid, {.rotation = read_axis(part)}) : solid;
}

Vec3 read_mirror(const Toml& axis) {
    constexpr std::array<Vec3, 3> scales{{{-1, 1, 1}, {1, -1, 1}, {1, 1, -1}}};
    return scales[axis.choice({"x", "y", "z"})];
}

} // namespace halfspace
