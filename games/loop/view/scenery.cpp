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
constexpr float widest_road = 41;
constexpr float headroom = 9;
constexpr float camera_room = 24;
// An arch is modelled to stand on the kerbs of a road this wide.
constexpr float arch_half_width = 7;
// An arch goes this near the eye, when the runner is through it, so that the eye is never in it.
constexpr float arch_clearing = 2;
// And a roadside prop goes this near the line from the eye to the runner.
constexpr float sight_room = 1.5F;
// A planet's model has a radius of 1, and lies this far under its road.
constexpr float planet_crust = 0.7F;
// How far below the sea a support ends, in metres.
constexpr float footing = 2;
// The radius from which a prop is large, in metres.
constexpr float large_prop = 24;
// How far a runner flies from the end of a high route, at the height of an arch's top.
constexpr float route_leap = 60;

enum class Site : std::uint8_t { under, beside, over, field, sea, water, wall, wind, planet };

bool suits(Site site, const Section& section) {
    const bool plain = section.stunt == Stunt::none && section.form != Form::gap &&
                       !section.rolled && section.form != Form::water &&
                       section.form != Form::crumbling;
    switch (site) {
    case Site::under:
        return plain && section.form != Form::field;
    case Site::beside:
        return plain && section.form != Form::rail;
    case Site::over:
        return plain && section.form == Form::road && !section.side_on && section.half_width > 6;
    case Site::field:
        return section.form == Form::field;
    case Site::water:
        return section.form == Form::water;
    case Site::wall:
        return section.rolled && !section.twisting;
    case Site::wind:
        return section.lift > 0;
    case Site::planet:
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

// Whether something upright stands between the eye and the runner, as it can beside a bend.
bool screens_runner(const Frame& frame, Vec3 centre) {
    const Vec3 sight = scaled(frame.world.runner.centre() - frame.eye, {1, 0, 1});
    const Vec3 way = scaled(centre - frame.eye, {1, 0, 1});
    const float along = dot(way, sight) / std::max(dot(sight, sight), 1.F);
    return along < 0.9F && std::abs(centre.y - frame.eye.y) < headroom &&
           length(way - sight * std::max(along, 0.F)) < sight_room;
}

} // namespace

Scenery::Scenery(const Toml& list, const Props& props, const Palette& palette,
                 const Weather& weather, const Course& course) {
    MeshBudget budget;
    for (const Toml& rule : list.items(0, 24)) {
        std::vector<std::size_t> meshes;
        for (const Toml& name : rule["models"].items(1, 8)) {
            meshes.push_back(meshes_.size());
            meshes_.push_back(props.meshes[name.choice(props.names)].relit(palette, weather.light));
            budget.spend(meshes_.back().triangles(), name);
        }
        place(rule, course, meshes);
    }
    props_.shrink_to_fit();
}

void Scenery::place(const Toml& rule, const Course& course,
                    const std::vector<std::size_t>& meshes) {
    const auto site = rule["site"].choice<Site>(
        {"under", "beside", "over", "field", "sea", "water", "wall", "wind", "planet"});
    if (site == Site::planet) {
        place_planets(course, meshes);
        return;
    }
    const float every = rule["every"].number(2, 2000);
    const Vec2 scales = rule["scale"].vec2_or({1, 1}, 0.1F, 20);
    const Vec2 away = rule["away"].vec2_or({}, 0, 500);
    const Vec2 heights = rule["height"].vec2_or({}, -100, 200);
    const float range = rule["range"].number_or(1, 0.05F, 1);
    const Vec3 spin = rule["spin"].vec3_or({}, -3600, 3600);
    Random random{meshes.front()};
    for (const Road& road : course.roads) {
        const int count = floor_to_int(road.sections.back().distance / every);
        for (int i = 0; i < count && tried_ < max_props; ++i, ++tried_) {
            const float place = road.place_at((to_float(i) + 0.5F) * every);
            const Section& section = road.at(place);
            const float yaw = attitude_towards(section.pose.rotation.forward).yaw;
            const float side = i % 2 == 0 || (section.side_on && site == Site::beside) ? 1 : -1;
            Prop prop{.pose = {road.surface(place).position, rotation({yaw})},
                      .spin = spin,
                      .range = range};
            prop.mesh = random.pick(meshes);
            prop.scale = random.between(scales.x, scales.y);
            if (site == Site::beside) {
                // The model's +x points away from the road.
                prop.pose = {
                    road.surface(place, side * section.half_width) *
                        Vec3{road.profile(road.span_at(place), 0).kerbed ? side * kerb_width : 0, 0,
                             0},
                    rotation({yaw + 90 - 90 * side})};
                prop.roadside = true;
            } else if (site == Site::over) {
                prop.pose = road.surface(place);
                prop.scale = (section.half_width + 0.5F) / arch_half_width;
                prop.arch = true;
            } else if (site == Site::water) {
                prop.pose = road.surface(place, side * (section.half_width + 0.5F));
            } else if (site == Site::wall) {
                prop.pose = road.surface(place);
            } else if (site == Site::field) {
                prop.pose = road.surface(place, random.between(-0.95F, 0.95F) * section.half_width);
            } else if (site == Site::sea) {
                prop.pose.position = prop.pose * Vec3{side * random.between(away.x, away.y), 0, 0};
                prop.pose.position.y = random.between(heights.x, heights.y);
                prop.pose.rotation = rotation({random.between(0, 360)});
            }
            prop.spare =
                site != Site::over && site != Site::under && site != Site::wall && i % 3 == 1;
            const Bounds& bounds = meshes_[prop.mesh].bounds();
            if (const float depth = bounds.size().y / 2 - bounds.center().y;
                site == Site::under && depth > 1) {
                prop.stretch =
                    std::max((prop.pose.position.y + footing) / (depth * prop.scale), 1.F);
            }
            const Vec3 size = Vec3{1, prop.stretch, 1} * prop.scale;
            prop.centre = prop.pose * scaled(bounds.center(), size);
            prop.radius = length(scaled(bounds.size(), size)) / 2;
            prop.sinks = prop.radius > large_prop && !prop.arch && site != Site::under;
            if (suits(site, section) &&
                (site == Site::field || site == Site::water ||
                 !intrudes(prop, course, site == Site::sea ? nullptr : &section)) &&
                !(prop.arch && is_under_a_leap(prop.centre, course))) {
                props_.push_back(prop);
            }
        }
    }
}

void Scenery::place_planets(const Course& course, const std::vector<std::size_t>& meshes) {
    std::size_t count = 0;
    for (const Road& road : course.roads) {
        for (std::size_t i = 1; i + 8 < road.sections.size(); ++i) {
            const Section& section = road.sections[i];
            if (section.stunt == Stunt::planet && section.hub != road.sections[i - 1].hub) {
                const float radius =
                    length(flattened(road.sections[i + 8].pose.position - section.hub,
                                     section.pose.rotation.left)) -
                    planet_crust;
                const float yaw = attitude_towards(road.sections[i - 1].pose.rotation.forward).yaw;
                props_.push_back({.mesh = meshes[count++ % meshes.size()],
                                  .pose = {section.hub, rotation({yaw})},
                                  .scale = radius,
                                  .centre = section.hub,
                                  .radius = radius * 1.4F,
                                  .planet = true});
            }
        }
    }
}

// Whether it is in the way of a runner or the camera, anywhere but on the stretch that it is on.
bool Scenery::intrudes(const Prop& prop, const Course& course, const Section* own) const {
    const Vec3 size =
        scaled(meshes_[prop.mesh].bounds().size(), {1, prop.stretch, 1}) * (prop.scale / 2);
    const float girth = std::max(size.x, size.z);
    for (const Road& road : course.roads) {
        const bool same_road =
            own != nullptr && own >= &road.sections.front() && own <= &road.sections.back();
        for (std::size_t i = 0; i < road.sections.size(); i += 2) {
            const Section& section = road.sections[i];
            const Vec3 way = prop.centre - section.pose.position;
            const float room = girth + section.half_width + road_room;
            // Sections are about 4 metres apart, so those that follow a far one are far too.
            const float spare =
                std::max(std::abs(way.x), std::abs(way.z)) - girth - widest_road - camera_room;
            if (spare > 0) {
                i += 2 * static_cast<std::size_t>(floor_to_int(spare / 12));
                continue;
            }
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
            // What is large keeps some of its shape, and sinks from sight where a stipple would
            // fill much of the picture.
            finish.fade *= 0.9F;
            Pose pose = prop.pose;
            if (prop.sinks) {
                pose.position.y -=
                    (1 - smooth_step(finish.opacity)) * (prop.centre.y + prop.radius);
                finish.opacity = 1;
            }
            finish.fade *= prop.planet ? 0.5F : 1;
            if (prop.arch && length(way) < prop.radius &&
                std::abs(dot(way, prop.pose.rotation.forward)) < arch_clearing) {
                continue;
            }
            if (prop.roadside && screens_runner(frame, prop.centre)) {
                continue;
            }
            pose.rotation.up = pose.rotation.up * prop.stretch;
            Look look{.scale = prop.scale, .finish = finish, .every_face = prop.stretch > 1};
            Rotation turned;
            if (prop.spin != Vec3{}) {
                // Each is at its own point of the turn.
                const Vec3 angles =
                    prop.spin * (to_float(frame.ticks % 21'600) / 60 + prop.centre.x / 16);
                turned = rotation({angles.x, angles.y, angles.z});
                look.joints = {&turned, 1};
            }
            meshes_[prop.mesh].draw(frame.list, pose, look);
        }
    }
}

} // namespace halfspace::loop
