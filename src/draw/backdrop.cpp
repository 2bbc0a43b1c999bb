#include "draw/backdrop.hpp"

#include "content/text/label.hpp"
#include "math/random.hpp"

#include <algorithm>
#include <map>

namespace halfspace {
namespace {

constexpr float farthest_prop = 10'000;
constexpr std::size_t max_props = 400;

// Gives each ramp that `swaps` names the colours of another.
void swap_ramps(Palette& palette, const Toml& swaps) {
    const Palette usual = palette;
    for (Ramp& ramp : palette.ramps) {
        if (const Toml other = swaps[ramp.name]; other.present()) {
            ramp.colors = usual.ramps[usual.paint(other).ramp].colors;
        }
    }
}

} // namespace

Backdrop::Backdrop(const Toml& table, const ModelSet& models, Palette palette, const Light& light)
    : name_(read_caption_or(table["name"], "")), sky_(table["sky"], palette) {
    swap_ramps(palette, table["recolor"]);
    if (const Toml haze = table["haze"]; haze.present()) {
        // It thickens along -z.
        fog_ = {palette.color(haze["color"]), -haze["from"].number(-farthest_prop, farthest_prop),
                haze["depth"].number(1, farthest_prop)};
    }
    if (table["land"].present()) {
        read_land(table["land"], palette, light);
    }
    std::map<std::size_t, std::size_t> mesh_of_model;
    for (const Toml& prop : table["props"].items(0, max_props)) {
        const std::size_t model = prop["model"].choice(models.names);
        if (mesh_of_model.emplace(model, meshes_.size()).second) {
            meshes_.emplace_back(models.models[model], palette, light);
        }
        for (const Toml& place : prop["at"].items(1, max_props)) {
            const Vec2 at = place.vec2(-farthest_prop, farthest_prop);
            props_.push_back({mesh_of_model[model],
                              {at.x, 0, at.y},
                              prop["spin"].number_or(0, -3600, 3600) / 60,
                              prop["shadow"].flag_or(true)});
        }
        if (props_.size() > max_props) {
            prop.fail("a scene has at most " + std::to_string(max_props) + " props");
        }
    }
}

std::size_t Backdrop::triangles() const {
    std::size_t count = 0;
    for (const Mesh& mesh : meshes_) {
        count += mesh.triangles();
    }
    return count;
}

// A grid of corners, each moved a little and raised by how far it is from the level part.
void Backdrop::read_land(const Toml& table, const Palette& palette, const Light& light) {
    const auto point = [&](std::string_view key) {
        const Vec2 at = table[key].vec2(-farthest_prop, farthest_prop);
        return Vec3{at.x, 0, at.y};
    };
    const Vec3 from = point("from");
    const Vec3 size = point("to") - from;
    const Vec3 level_from = point("level_from");
    const Vec3 level_to = point("level_to");
    const int columns = table["columns"].integer(1, 64);
    const int rows = table["rows"].integer(1, 64);
    const float height = table["height"].number(0, 1000);
    const float slope = table["slope"].number(0, 10);
    const Paint paint = palette.paint(table["color"]);
    Random random{static_cast<std::uint64_t>(table["seed"].integer_or(1, 0))};

    std::vector<std::vector<Vec3>> corners;
    for (int row = 0; row <= rows; ++row) {
        corners.emplace_back();
        for (int column = 0; column <= columns; ++column) {
            const Vec3 nudge = random.in_sphere() * 0.45F;
            Vec3 corner = from + scaled(size, {(to_float(column) + nudge.x) / to_float(columns), 0,
                                               (to_float(row) + nudge.z) / to_float(rows)});
            const float away = length(corner - clamp(corner, level_from, level_to));
            // Just below 0, so that a floor laid on it shows.
            corner.y = std::min(away * slope, height) * random.between(0.15F, 1) - 0.5F;
            corners.back().push_back(corner);
        }
    }
    const auto add = [&](Vec3 a, Vec3 b, Vec3 c) {
        const float lit = dot(normalized(cross(b - a, c - a)), light.direction) - light.direction.y;
        const float shade = 4.5F * lit + random.between(-0.25F, 0.25F);
        const int below = floor_to_int(shade);
        const Color color = mix_colors(palette.color(paint, below), palette.color(paint, below + 1),
                                       shade - to_float(below));
        for (const Vec3 corner : {a, b, c}) {
            land_.push_back(vertex(corner, fog_.apply(color, -((a + b + c) / 3).z)));
        }
    };
    for (std::size_t row = corners.size() - 1; row > 0; --row) {
        const std::vector<Vec3>& near = corners[row];
        const std::vector<Vec3>& far = corners[row - 1];
        for (std::size_t column = 1; column < near.size(); ++column) {
            add(far[column - 1], near[column - 1], near[column]);
            add(far[column - 1], near[column], far[column]);
        }
    }
}

void Backdrop::draw(DrawList& list, int ticks) const {
    for (const Prop& prop : props_) {
        const Mesh& mesh = meshes_[prop.mesh];
        if (!list.sees(prop.position + mesh.bounds().low, prop.position + mesh.bounds().high)) {
            continue;
        }
        const Finish finish = fog_.finish(-prop.position.z);
        if (prop.spin == 0) {
            mesh.stamp(list, prop.position, finish);
        } else {
            const std::array joints{
                rotation({to_float(ticks % 216'000) * prop.spin + prop.position.x})};
            mesh.draw(list, {prop.position}, {.finish = finish, .joints = joints});
        }
        if (prop.shadow) {
            mesh.stamp_shadow(list, prop.position + Vec3{0, 0.3F, 0});
        }
    }
    list.show(Layer::solid, land_);
    sky_.draw(list, {to_float(ticks) / 20, 0});
}

} // namespace halfspace
