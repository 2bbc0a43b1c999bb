// The models that stand under, beside and around a course. Nothing collides with them.
#include "loop/view/frame.hpp"

#include "math/random.hpp"

#include <algorithm>

namespace halfspace::loop {
namespace {

// No more are tried, which keeps loading quick whatever a file asks for.
constexpr int max_props = 5000;
// The room that is kept round a road, and on its right for the view from the side, in metres.
constexpr float road_room = 1;
constexpr float headroom = 9;
constexpr float camera_room = 24;
// An arch is modelled to stand on the kerbs of a road this wide.
constexpr float arch_half_width = 7;
// It dissolves over the first half of this distance from the eye, so that the eye is never in it.
constexpr float arch_clearing = 7;
// How far a runner flies from the end of a high route, at the height of an arch's top.
constexpr float route_leap = 60;

enum class Site : std::uint8_t { under, beside, over, field, sea };

bool suits(Site site, const Section& section) {
    const bool plain = section.stunt == Stunt::none && section.form != Form::gap;
    switch (site) {
    case Site::under:
        return plain && section.form != Form::field;
    case Site::beside:
        return plain && section.form != Form::rail;
    case Site::over:
        return plain && section.form == Form::road && !section.side_on && section.half_width > 6;
    case Site::field:
        return section.form == Form::field;
    case Site::sea:
        break;
    }
    return true;
}

bool is_under_a_leap(Vec3 point, const Course& course) {
    return std::any_of(course.roads.begin() + 1, course.roads.end(), [&](const Road& route) {
        const Vec3 end = route.sections.back().pose * Vec3{0, 0, route_leap / 2};
        return length(scaled(point - end, {1, 0, 1})) < route_leap / 2;
    });
}

} // namespace

Scenery::Scenery(const Toml& list, const ModelSet& models, const Palette& palette,
                 const Weather& weather, const Course& course) {
    MeshBudget budget;
    for (const Toml& rule : list.items(0, 24)) {
        std::vector<std::size_t> meshes;
        for (const Toml& name : rule["models"].items(1, 8)) {
            meshes.push_back(meshes_.size());
            meshes_.emplace_back(models.models[name.choice(models.names)], palette, weather.light);
            budget.spend(meshes_.back().triangles(), name);
        }
        place(rule, course, meshes);
    }
}

void Scenery::place(const Toml& rule, const Course& course,
                    const std::vector<std::size_t>& meshes) {
    const auto site = rule["site"].choice<Site>({"under", "beside", "over", "field", "sea"});
    const float every = rule["every"].number(2, 2000);
    const Vec2 scales = rule["scale"].vec2_or({1, 1}, 0.1F, 20);
    const Vec2 away = rule["away"].vec2_or({}, 0, 500);
    const Vec2 heights = rule["height"].vec2_or({}, -100, 200);
    const float range = rule["range"].number_or(1, 0.05F, 1);
    Random random{meshes.front()};
    for (const Road& road : course.roads) {
        const int count = floor_to_int(road.sections.back().distance / every);
        for (int i = 0; i < count && tried_ < max_props; ++i, ++tried_) {
            const float place = road.place_at((to_float(i) + 0.5F) * every);
            const Section& section = road.at(place);
            const float yaw = attitude_towards(section.pose.rotation.forward).yaw;
            const float side = i % 2 == 0 || (section.side_on && site == Site::beside) ? 1 : -1;
            Prop prop{.pose = {road.surface(place).position, rotation({yaw})}, .range = range};
            prop.mesh =
                meshes[static_cast<std::size_t>(random.below(static_cast<int>(meshes.size())))];
            prop.scale = random.between(scales.x, scales.y);
            if (site == Site::beside) {
                // The model's +x points away from the road.
                prop.pose = {
                    road.surface(place, side * section.half_width) *
                        Vec3{road.profile(road.span_at(place), 0).kerbed ? side * kerb_width : 0, 0,
                             0},
                    rotation({yaw + 90 - 90 * side})};
            } else if (site == Site::over) {
                prop.pose = road.surface(place);
                prop.scale = (section.half_width + 0.5F) / arch_half_width;
                prop.arch = true;
            } else if (site == Site::field) {
                prop.pose = road.surface(place, random.between(-0.95F, 0.95F) * section.half_width);
            } else if (site == Site::sea) {
                prop.pose.position = prop.pose * Vec3{side * random.between(away.x, away.y), 0, 0};
                prop.pose.position.y = random.between(heights.x, heights.y);
                prop.pose.rotation = rotation({random.between(0, 360)});
            }
            prop.spare = site != Site::over && site != Site::under && i % 3 == 1;
            const Bounds& bounds = meshes_[prop.mesh].bounds();
            prop.centre = prop.pose * (bounds.center() * prop.scale);
            prop.radius = length(bounds.size()) / 2 * prop.scale;
            const bool fits = site == Site::field ||
                              !intrudes(prop, course, site == Site::sea ? nullptr : &section);
            if (suits(site, section) && fits &&
                !(prop.arch && is_under_a_leap(prop.centre, course))) {
                props_.push_back(prop);
            }
        }
    }
}

// Whether it is in the way of a runner or the camera, anywhere but on the stretch that it is on.
bool Scenery::intrudes(const Prop& prop, const Course& course, const Section* own) const {
    const Vec3 size = meshes_[prop.mesh].bounds().size() * (prop.scale / 2);
    const float girth = std::max(size.x, size.z);
    for (const Road& road : course.roads) {
        const bool same_road =
            own != nullptr && own >= &road.sections.front() && own <= &road.sections.back();
        for (std::size_t i = 0; i < road.sections.size(); i += 2) {
            const Section& section = road.sections[i];
            const Vec3 way = prop.centre - section.pose.position;
            const float room = girth + section.half_width + road_room;
            if (std::abs(way.x) > room + camera_room || std::abs(way.z) > room + camera_room ||
                way.y + size.y < -2 || way.y - size.y > headroom ||
                (same_road && std::abs(section.distance - own->distance) < room + camera_room)) {
                continue;
            }
            const bool on_right = dot(way, road.sections[section.foot].pose.rotation.left) < 0;
            if (length({way.x, 0, way.z}) <
                room + (section.side_on && on_right ? camera_room : 0)) {
                return true;
            }
        }
    }
    return false;
}

void Scenery::draw(const Frame& frame) const {
    for (const Prop& prop : props_) {
        const Vec3 way = scaled(prop.centre - frame.eye, {1, 0, 1});
        const float limit =
            frame.range * prop.range * (frame.list.low_detail() && prop.range < 1 ? 0.7F : 1);
        if (!(prop.spare && frame.list.low_detail()) && dot(way, way) < limit * limit &&
            frame.list.sees(prop.centre, prop.radius)) {
            Finish finish = frame.finish(length(way), limit);
            // What is large keeps some of its shape right up to where it dissolves.
            finish.fade *= 0.9F;
            if (prop.arch && length(way) < prop.radius + arch_clearing) {
                const float depth = std::abs(dot(way, prop.pose.rotation.forward));
                finish.opacity = clamp(depth / arch_clearing * 2 - 1, 0, 1);
            }
            meshes_[prop.mesh].draw(frame.list, prop.pose, {.scale = prop.scale, .finish = finish});
        }
    }
}

} // namespace halfspace::loop
