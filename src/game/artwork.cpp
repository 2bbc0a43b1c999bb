#include "game/artwork.hpp"

#include "content/error.hpp"
#include "content/text/text.hpp"
#include "draw/shapes.hpp"
#include "game/view.hpp"
#include "math/trig.hpp"

#include <algorithm>

namespace halfspace {
namespace {

constexpr std::size_t most_cameras = 8;

// A six-sided patch on the ground, which costs far less than a model's true shape.
void draw_blob_shadow(DrawList& list, Vec3 above, float radius) {
    constexpr std::array<Vec2, 6> rim{
        {{1, 0}, {0.55F, -0.6F}, {-0.55F, -0.6F}, {-1, 0}, {-0.55F, 0.6F}, {0.55F, 0.6F}}};
    const auto corner = [&](std::size_t index) {
        return Vec3{above.x + rim[index].x * radius, 0.4F, above.z + rim[index].y * radius};
    };
    for (std::size_t index = 2; index < rim.size(); ++index) {
        list.triangle(Layer::shadow, corner(0), corner(index - 1), corner(index),
                      with_alpha(Light{}.shadow, 0.75F));
    }
}

} // namespace

Artwork::Artwork(const Assets& assets, const std::string& folder,
                 std::span<const std::string_view> cameras,
                 std::initializer_list<std::string_view> needs)
    : palette(load_palette(assets)), effects_(assets, folder + "/effects.toml", palette) {
    const ModelSet models = load_models(assets, folder + "/models.toml", palette);
    model_names_ = models.names;
    std::vector<std::string> known = models.names;
    if (const std::string path = folder + "/clips.toml"; assets.contains(path)) {
        clips = read_toml(assets, path,
                          [&](const Toml& file) { return read_clips(file, models.names); });
    }
    for (const Clip& clip : clips.clips) {
        known.push_back(clip.name);
        known.insert(known.end(), clip.tags.begin(), clip.tags.end());
    }
    const std::string effects_path = folder + "/effects.toml";
    for (const Toml& effect : Toml::parse(assets.text(effects_path), effects_path).entries()) {
        // What shakes the picture shakes the pad.
        jolts_.push_back({effect.key(), clamp(effect["shake"].number_or(0) / 4, 0, 1)});
        known.push_back(effect.key());
    }
    for (const std::string_view name : needs) {
        if (find_name(known, name) == known.end()) {
            throw ContentError(folder + "/models.toml", 0,
                               "no model, clip, tag or effect " + in_quotes(name) +
                                   suggestion(name, known));
        }
    }
    read_toml(assets, folder + "/view.toml",
              [&](const Toml& file) { read_view(file, models, cameras); });
}

void Artwork::read_view(const Toml& file, const ModelSet& models,
                        std::span<const std::string_view> cameras) {
    const Light light{normalized(file["light"].vec3_or({-0.4F, 0.75F, 0.5F}, -1, 1))};
    if (light.direction.y < 0.1F) {
        file["light"].fail("the light must be above the horizon");
    }
    for (const std::string_view name : cameras.first(std::min(cameras.size(), most_cameras))) {
        const Toml table = file["cameras"][name];
        const Vec2 size = table["size"].vec2(1, 10'000);
        cameras_.push_back(
            {{.focus = table["focus"].vec3_or({}, -10'000, 10'000),
              .attitude = {180, -table["pitch"].number(0, 90)},
              .height = size.y,
              .field_of_view = table["field_of_view"].number_or(0, 0, 120),
              .reach = table["reach"].number_or(2 * std::max(size.x, size.y), 1, 20'000)},
             size.x});
    }
    for (std::size_t index = 0; index < models.models.size(); ++index) {
        const Toml glow = file["glows"][models.names[index]];
        figures_.push_back({Mesh(models.models[index], palette, light),
                            glow.present() ? palette.color(glow["color"]) : 0,
                            glow.present() ? glow["radius"].number(0.01F, 1000) : 0,
                            file["shadows"][models.names[index]].number_or(0, 0, 1000)});
    }
    for (const Toml& name : file["sprites"].items()) {
        const std::size_t index = name.choice(models.names);
        if (figures_[index].sprite) {
            continue;
        }
        Model front = models.models[index];
        for (Group& group : front.groups) {
            const auto turned = [](const Face& face) { return face.normal.z < 0.9F; };
            group.faces.erase(std::remove_if(group.faces.begin(), group.faces.end(), turned),
                              group.faces.end());
        }
        figures_[index].sprite = Mesh(front, palette, light);
    }
    MeshBudget budget;
    for (const Toml& scene : file["scenes"].items(1, 32)) {
        budget.spend(scenes_.emplace_back(scene, models, palette, light).triangles(), scene);
    }
}

void Artwork::play(Feedback& feedback, std::string_view name, Vec3 position) const {
    float rumble = 0;
    for (std::size_t index = 0; index < jolts_.size(); ++index) {
        if (same_letters(jolts_[index].effect, name)) {
            feedback.effects.burst(static_cast<Effect>(index), position);
            rumble = jolts_[index].rumble;
        }
    }
    const Framing& usual = cameras_.front();
    feedback.sound(name, clamp((position.x - usual.camera.focus.x) / usual.width, -1, 1), rumble);
}

const Backdrop& Artwork::scene(int level) const {
    return scenes_[static_cast<std::size_t>(std::max(level, 1) - 1) % scenes_.size()];
}

Brush::Brush(const Artwork& art, DrawList& list, const View& view, const Effects& effects,
             int level, int ticks)
    : art_(art), list_(list), view_(view) {
    std::array<Camera, most_cameras> cameras{};
    for (std::size_t index = 0; index < art.cameras_.size(); ++index) {
        const auto& [camera, width] = art.cameras_[index];
        // A narrow picture shows more height, from the same eye.
        const float distance = camera.field_of_view > 0 ? 1 / convergence(camera) : 0;
        cameras[index] = camera;
        cameras[index].height = std::max(camera.height, width / list.aspect());
        if (distance > 0) {
            cameras[index].field_of_view = 2 * atan2_deg(cameras[index].height / 2, distance);
        }
    }
    list.look(
        view_camera(view, {cameras.data(), art.cameras_.size()}, art.effects_.shake(effects)));
    art.effects_.draw(list, effects);
    art.scene(level).draw(list, ticks);
}

void Brush::draw(std::string_view name, const Pose& pose, int ticks, const Finish& finish) const {
    const std::vector<std::string>& names = art_.model_names_;
    if (const std::optional<ClipId> clip = art_.clips.find(name)) {
        draw(art_.clips.at(*clip, to_float(ticks)), pose, finish);
    } else if (const auto found = find_name(names, name); found != names.end()) {
        draw(art_.figures_[static_cast<std::size_t>(found - names.begin())], pose,
             Look{.finish = finish});
    } else if (const std::optional<Vec2> place = list_.project(pose.position)) {
        // A name that was left out of `needs` shows as itself.
        list_.text(round_to_int(place->x), round_to_int(place->y), name, {.align = Align::centre});
    }
}

void Brush::draw(const Animation& animation, const Pose& pose, const Finish& finish) const {
    if (!art_.clips.clips.empty() && !art_.figures_.empty()) {
        const Stance stance = art_.clips.stance(animation);
        draw(art_.figures_[stance.picture], pose * stance.pose,
             Look{.scale = stance.scale, .finish = finish});
    }
}

void Brush::draw(const Artwork::Figure& figure, const Pose& pose, const Look& look) const {
    // In a small picture a voxel's sides are thinner than a pixel.
    (list_.low_detail() && figure.sprite ? *figure.sprite : figure.mesh).draw(list_, pose, look);
    if (figure.shadow_radius > 0 && look.finish.opacity >= 1) {
        draw_blob_shadow(list_, pose.position, figure.shadow_radius * look.scale);
    }
    if (figure.glow_radius > 0 && look.finish.opacity >= 1) {
        draw_glow(list_, pose.position, figure.glow_radius * look.scale,
                  with_alpha(figure.glow, 0.7F));
    }
}

void Brush::draw(const VoxelWall& wall, const Body& body, std::string_view ramp) const {
    for (const Ramp& shades : art_.palette.ramps) {
        if (same_letters(shades.name, ramp)) {
            draw_voxel_wall(list_, wall, body.position, shades);
        }
    }
}

void Brush::draw_ghost(std::string_view name) const {
    if (view_.ghost && view_.ghost->visible) {
        draw(name, view_.ghost->pose(), 1'000'000,
             {.fade = 0.6F, .tint = art_.hues.sky[3], .opacity = 0.4F});
    }
}

} // namespace halfspace
