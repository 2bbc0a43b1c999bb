#include "game/artwork.hpp"

#include "content/error.hpp"
#include "content/text/text.hpp"
#include "draw/clip_file.hpp"
#include "game/frame.hpp"
#include "math/trig.hpp"

#include <algorithm>

namespace halfspace {
namespace {

constexpr std::size_t max_cameras = 8;

std::string path_in(std::string_view folder, std::string_view file) {
    return std::string(folder) + "/" + std::string(file);
}

Light read_light(const Toml& view) {
    const Light light{normalized(view["light"].vec3_or({-0.4F, 0.75F, 0.5F}, -1, 1))};
    if (light.direction.y < 0.1F) {
        view["light"].fail("the light must be above the horizon");
    }
    return light;
}

} // namespace

Artwork::Artwork(const Assets& assets, std::string_view folder, Names needed_effects,
                 const Light& light)
    : palette(load_palette(assets)), effects(assets, path_in(folder, "effects.toml"), palette),
      models(load_models(assets, path_in(folder, "models.toml"), palette)),
      index{.effects = effects.names()} {
    for (const std::string_view name : needed_effects) {
        static_cast<void>(effects[name]);
    }
    for (std::size_t effect = 0; effect < index.effects.size(); ++effect) {
        // What shakes the picture shakes the pad.
        index.rumbles.push_back(effects.shake(static_cast<Effect>(effect)) / 4);
    }
    for (const Model& model : models.models) {
        figures.push_back({Mesh(model, palette, light)});
    }
}

void Artwork::require_model(std::string_view name, const Toml& table) const {
    if (!models.find(name)) {
        table.fail("there is no model " + in_quotes(name) + suggestion(name, models.names));
    }
}

SceneArt::SceneArt(const Assets& assets, const GameInfo& info, Names needs)
    : SceneArt(assets, info, Toml::open(assets, path_in(info.name, "view.toml"))) {
    const std::string path = path_in(info.name, "clips.toml");
    // Clips are optional, unless they are among the rules.
    if (is_among(path, info.rule_files) && !assets.contains(path)) {
        throw ContentError(path, 0, "the game needs this file");
    }
    if (assets.contains(path)) {
        index.clips.clips = read_toml(
            assets, path, [&](const Toml& file) { return read_clips(file, models.names).clips; });
    }
    std::vector<std::string> known = models.names;
    known.insert(known.end(), index.effects.begin(), index.effects.end());
    for (const Clip& clip : index.clips.clips) {
        known.push_back(clip.name);
        known.insert(known.end(), clip.tags.begin(), clip.tags.end());
    }
    for (const std::string_view name : needs) {
        if (find_name(known, name) == known.end()) {
            throw ContentError(path_in(info.name, "models.toml"), 0,
                               "no model, clip, tag or effect " + in_quotes(name) +
                                   suggestion(name, known));
        }
    }
}

SceneArt::SceneArt(const Assets& assets, const GameInfo& info, const Toml& view)
    : Artwork(assets, info.name, {}, read_light(view)) {
    for (const std::string_view name :
         info.cameras.first(std::min(info.cameras.size(), max_cameras))) {
        const Toml table = view["cameras"][name];
        const Vec2 size = table["size"].vec2(1, 10'000);
        cameras_.push_back(
            {{.focus = table["focus"].vec3_or({}, -10'000, 10'000),
              .attitude = {180, -table["pitch"].number(0, 90)},
              .height = size.y,
              .field_of_view = table["field_of_view"].number_or(0, 0, 120),
              .reach = table["reach"].number_or(2 * std::max(size.x, size.y), 1, 20'000)},
             size.x});
    }
    for (std::size_t model = 0; model < figures.size(); ++model) {
        if (const Toml glow = view["glows"][models.names[model]]; glow.present()) {
            figures[model].glow = palette.color(glow["color"]);
            figures[model].glow_radius = glow["radius"].number(0.01F, 1000);
        }
        figures[model].shadow_radius = view["shadows"][models.names[model]].number_or(0, 0, 1000);
    }
    const Light light = read_light(view);
    for (const Toml& name : view["sprites"].items()) {
        const std::size_t model = name.choice(models.names);
        if (figures[model].sprite) {
            continue;
        }
        Model front = models.models[model];
        for (Group& group : front.groups) {
            std::erase_if(group.faces, [](const Face& face) { return face.normal.z < 0.9F; });
        }
        figures[model].sprite = Mesh(front, palette, light);
    }
    MeshBudget budget;
    for (const Toml& scene : view["scenes"].items(1, 32)) {
        budget.spend(scenes_.emplace_back(scene, models, palette, light).triangles(), scene);
    }
    view.reject_unknown_keys();
}

const Backdrop& SceneArt::scene(int level) const {
    return scenes_[static_cast<std::size_t>(std::max(level, 1) - 1) % scenes_.size()];
}

void SceneArt::draw_scene(const FrameContext& frame, int level, Vec3 origin) const {
    std::array<Camera, max_cameras> cameras{};
    for (std::size_t i = 0; i < cameras_.size(); ++i) {
        const auto& [camera, width] = cameras_[i];
        // A narrow picture shows more height, from the same eye.
        const float distance = camera.field_of_view > 0 ? 1 / convergence(camera) : 0;
        cameras[i] = camera;
        cameras[i].focus += origin;
        cameras[i].height = std::max(camera.height, width / frame.list.aspect());
        if (distance > 0) {
            cameras[i].field_of_view = 2 * atan2_deg(cameras[i].height / 2, distance);
        }
    }
    frame.list.look(frame.camera({cameras.data(), cameras_.size()}));
    frame.draw_effects();
    scene(level).draw(frame.list, static_cast<int>(frame.ticks));
}

} // namespace halfspace
