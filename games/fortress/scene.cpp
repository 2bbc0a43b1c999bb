#include "fortress/scene.hpp"

#include "draw/shapes.hpp"
#include "math/trig.hpp"

#include <algorithm>

namespace halfspace::fortress {
namespace {

ViewRules load_view(const Assets& assets, const Palette& palette) {
    return read_toml(assets, "fortress/view.toml", [&](const Toml& file) {
        const Toml camera = file["camera"];
        return ViewRules{.attitude = {camera["yaw"].number(0, 90), -camera["pitch"].number(10, 90)},
                         .size = camera["size"].vec2(20, 400),
                         .anchor = camera["anchor"].vec2(0, 1),
                         .haze = {palette.color(file["haze"]["color"]),
                                  file["haze"]["start"].number(-1000, 1000),
                                  file["haze"]["depth"].number(1, 10000)},
                         .sky = Sky(file["sky"], palette)};
    });
}

Vec3 below(Vec3 point) {
    return {point.x, shadow_height, point.z};
}

} // namespace

// The render pass: one function for each kind of object that has a picture.
class Scene::Painter {
public:
    Painter(const Scene& scene, DrawList& list, const World& world, Vec3 snap, float dot_size)
        : scene_(scene), rules_(scene.data_.rules), list_(list), world_(world), snap_(snap),
          dot_(dot_size) {}

    void draw(const Ship& ship, const Body& body) {
        if (ship.wrecked > 0) {
            return;
        }
        // Moving with the camera's snap keeps the ship steady while the scenery keeps its pixels.
        const Pose pose{body.position + snap_, rotation(body.attitude)};
        const Mesh& mesh = scene_.meshes_[scene_.ship_];
        mesh.draw(list_, pose);
        mesh.outline(list_, pose, dot_);
        mesh.drop_shadow(list_, pose, shadow_height);
        draw_plumb_line(pose.position, scene_.player_light_);
        if (ship.fuel > 0) {
            draw_exhaust(pose);
        }
        if (ship.reload > rules_.cannon.reload - 3) {
            draw_glow(list_, pose * Vec3{0, 0, 12}, 4, scene_.player_light_);
        }
        if (ship.shield > 0 && (ship.shield > 40 || ship.shield % 10 < 6)) {
            draw_glow(list_, pose.position, 15, with_alpha(scene_.player_glow_, 0.8F));
            draw_ring(list_, Layer::glow, pose.position, 10, 11, scene_.player_light_);
        }
    }

    void draw(const Shot& /*shot*/, const Body& body) {
        const Vec3 along = normalized(body.velocity);
        const Vec3 head = body.position + along * 3;
        const float length =
            std::min(17.F, 5 + 3 * to_float(std::min(body.age, body.lifetime - body.age)));
        const Vec3 nearer = list_.facing().forward * -0.2F;
        draw_streak(list_, Layer::solid, head, head - along * length, 3, scene_.player_light_);
        draw_streak(list_, Layer::solid, head - along + nearer,
                    head - along * (length * 0.7F) + nearer, 1.6F, white);
        draw_glow(list_, body.position, 6, with_alpha(scene_.player_glow_, 0.8F));
        draw_spot(body.position, 0.9F, 4);
    }

    void draw(const Bolt& /*bolt*/, const Body& body) {
        // Drawn well in front of where it is, so that no fireball can hide it.
        const Vec3 centre = body.position - list_.facing().forward * 30;
        const Vec3 nearer = list_.facing().forward * -0.2F;
        const float radius = rules_.turret.weapon.radius + (body.age % 8 < 4 ? 1.F : 0.6F);
        draw_streak(list_, Layer::solid, centre - nearer,
                    centre - normalized(body.velocity) * 10 - nearer, 3, scene_.danger_);
        draw_disc(list_, Layer::solid, centre, radius, scene_.danger_);
        draw_disc(list_, Layer::solid, centre + nearer, radius * 0.7F, scene_.danger_light_);
        draw_disc(list_, Layer::solid, centre + nearer * 2, radius * 0.35F, white);
        draw_glow(list_, centre, 8, scene_.danger_);
        draw_spot(body.position, 1.8F, 1.8F);
    }

    void draw(const Target& target, const Body& body) {
        if (!in_sight(body)) {
            return;
        }
        const TargetType& type = rules_.targets[target.type];
        const Mesh& mesh = scene_.meshes_[type.model];
        const Pose pose{body.position - Vec3{0, type.size.y / 2, 0},
                        rotation({.roll = clamp(body.velocity.x, -25, 25)})};
        const std::array spin{rotation({.yaw = target.phase + 2 * to_float(body.age)})};
        mesh.draw(list_, pose, {.finish = {.fade = target.flash > 0 ? 0.85F : 0}, .joints = spin});
        if (type.altitude > 0) {
            mesh.drop_shadow(list_, pose, shadow_height);
            draw_plumb_line(pose.position, scene_.danger_);
        } else {
            mesh.stamp_shadow(list_, below(pose.position));
        }
    }

    void draw(const Gun& gun, const Body& body) {
        const auto* base = world_.objects.get<Target>(body.parent);
        if (base == nullptr || !in_sight(body)) {
            return;
        }
        const float charge = to_float(gun.charge) / to_float(rules_.turret.warning);
        if (const auto model = rules_.targets[base->type].gun) {
            const bool pale = base->flash > 0 || gun.charge % 10 >= 5;
            scene_.meshes_[*model].draw(list_, body.pose(), {.finish = {.fade = pale ? 0.5F : 0}});
        }
        if (gun.charge > 0) {
            const Vec3 muzzle = body.pose() * Vec3{0, 0, 7.5F};
            draw_disc(list_, Layer::solid, muzzle, 0.6F + 1.4F * charge, scene_.danger_light_);
            draw_glow(list_, muzzle, 4 + 7 * charge, scene_.danger_);
        }
    }

    void draw(const Wreck& /*wreck*/, const Body& body) {
        if (!in_sight(body)) {
            return;
        }
        scene_.meshes_[scene_.wreck_].draw(list_, body.pose());
        // Overlapping bursts, each starting again when it ends, make a steady plume.
        constexpr std::uint32_t period = 72;
        for (std::uint32_t start = 0; start < period; start += period / 3) {
            const std::uint32_t age = static_cast<std::uint32_t>(body.age) + start;
            scene_.data_.effects.draw(list_,
                                      Burst{.effect = scene_.data_.smoke,
                                            .position = body.position + Vec3{0, 1.5F, 0},
                                            .velocity = {0, 5, 0},
                                            .seed = body.self.slot * 997U + age / period + start,
                                            .age = static_cast<std::uint16_t>(age % period + 1)});
        }
    }

private:
    [[nodiscard]] bool in_sight(const Body& body) const {
        const Vec3 reach = body.shape.half + Vec3{14, 20, 14};
        return list_.sees(below(body.position) - reach, body.position + reach);
    }

    // The shadow of something too small to have a shape.
    void draw_spot(Vec3 above, float half_width, float half_length) {
        const Vec3 centre = below(above);
        const Vec3 across{half_width, 0, 0};
        const Vec3 along{0, 0, half_length};
        if (std::abs(centre.x) < (side_lanes + 0.5F) * cell_size) {
            list_.quad(Layer::shadow,
                       {centre + along, centre + across, centre - along, centre - across},
                       scene_.shadow_);
        }
    }

    // Dots from the floor up to a flyer: in this view, height and distance look alike.
    void draw_plumb_line(Vec3 top, Color color) {
        const Vec3 right = list_.facing().left * -0.25F;
        const Vec3 dash{0, 1, 0};
        for (int height = 1; to_float(height) < std::min(top.y - 3, 200.F); height += 3) {
            const Vec3 foot{top.x, to_float(height), top.z};
            list_.quad(Layer::solid,
                       {foot - right, foot + right, foot + right + dash, foot - right + dash},
                       color);
        }
    }

    void draw_exhaust(const Pose& pose) {
        const float length = 8 + 1.5F * sin_deg(to_float(world_.ticks % 360) * 77);
        for (const float side : {-1.9F, 1.9F}) {
            const Vec3 nozzle = pose * Vec3{side, 0.2F, -6.8F};
            const Vec3 back = pose.rotation.forward * -length;
            draw_streak(list_, Layer::solid, nozzle, nozzle + back * 0.6F, 1.3F,
                        scene_.player_light_);
            draw_streak(list_, Layer::glow, nozzle, nozzle + back, 2.2F, scene_.player_glow_);
        }
    }

    const Scene& scene_;
    const Rules& rules_;
    DrawList& list_;
    const World& world_;
    Vec3 snap_;
    // The size of a dot of the screen, in world units.
    float dot_;
};

Scene::Scene(const Assets& assets, const Data& data)
    : data_(data), view_(load_view(assets, data.palette)),
      scenery_(data, rotation(view_.attitude).forward, view_.haze) {
    for (const Model& model : data.models.models) {
        meshes_.emplace_back(model, data.palette);
    }
}

Camera Scene::camera(float rail, float aspect) const {
    const Rotation axes = rotation(view_.attitude);
    const float height = std::max(view_.size.y, view_.size.x / aspect);
    return {.focus = Vec3{0, 0, rail} + axes.left * ((view_.anchor.x - 0.5F) * height * aspect) +
                     axes.up * ((view_.anchor.y - 0.5F) * height),
            .attitude = view_.attitude,
            .height = height,
            .reach = 600};
}

void Scene::draw(DrawList& list, const World& world, const Effects& effects) const {
    const float rail = world.ship_body().position.z;
    Camera exact = camera(rail, list.aspect());
    exact.focus += data_.effects.shake(effects);
    const Camera steady = snapped(exact, list.pixel_height());
    list.look(steady);

    view_.sky.draw(list, Vec2{-0.5F, 0.25F} * rail);
    Painter painter(*this, list, world, steady.focus - exact.focus,
                    steady.height / to_float(list.height()));
    world.objects.render(painter);
    data_.effects.draw(list, effects);
    scenery_.draw(list, rail, world.ticks);
}

} // namespace halfspace::fortress
