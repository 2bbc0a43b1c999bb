#include "loop/scene.hpp"

#include "game/view.hpp"
#include "loop/sea.hpp"
#include "loop/track_painter.hpp"
#include "math/trig.hpp"

namespace halfspace::loop {
namespace {

// How far one sees, in metres. A small picture could not show what is further.
constexpr float full_range = 350;
constexpr float small_picture_range = 200;
// Degrees from the top of the picture to the bottom, and what speed and the wide camera add.
constexpr float lens = 56;
constexpr float rush_lens = 16;
constexpr float wide_lens = 16;

constexpr std::string_view clips_path = "loop/clips.toml";
// The runner and what it meets are lit from nearly overhead, so that they read from any side.
constexpr Light actor_light{.direction = {-0.3F, 0.92F, -0.25F}};

Camera camera_for(const Rig& rig, const View& view, Vec3 shake, float aspect) {
    const Vec3 way = rig.focus - rig.eye;
    Attitude attitude = attitude_towards(way);
    attitude.roll = view.reduce_shake ? 0 : rig.heading.roll * (1 - rig.side);
    // A narrow picture needs a wider lens to see as far along a side view.
    const float narrow = clamp((1.7F - aspect) * 22, 0, 16) * rig.side;
    const float rush = view.reduce_shake ? 0.5F : rig.rush;
    const float field_of_view = lens + rush_lens * rush * (1 - 0.6F * rig.side) + narrow +
                                wide_lens * camera_share(view, 1);
    Camera camera =
        camera_at(rig.eye + (view.reduce_shake ? Vec3{} : shake), attitude, field_of_view, 10);
    camera.reach = Horizon::radius + 50;
    return camera;
}

} // namespace

Marker runner_marker(const World& world) {
    return {world.runner.body.position + Vec3{0, marker_storey * to_float(world.course()), 0},
            attitude_of(world.runner.shown),
            world.race.phase != Phase::fallen && world.race.phase != Phase::beaten};
}

std::optional<Vec3> on_course(const std::optional<Marker>& marker, const World& world) {
    const Vec3 position =
        marker.value_or(Marker{}).position - Vec3{0, marker_storey * to_float(world.course()), 0};
    if (!marker || std::abs(position.y) > marker_storey / 2) {
        return std::nullopt;
    }
    return position;
}

Scene::Scene(const Assets& assets, const Data& data)
    : Scene(assets, data, load_models(assets, "loop/models.toml", data.palette),
            Toml::parse(assets.text(clips_path), clips_path)) {}

Scene::Scene(const Assets& assets, const Data& data, const ModelSet& actors, const Toml& clips)
    : data_(data), cast_(actors, clips, data.palette, actor_light),
      hero_(actors, clips, data.palette, actor_light) {
    clips.reject_unknown_keys();
    const Palette& palette = data.palette;
    const ModelSet props = load_models(assets, "loop/props.toml", palette);
    for (std::size_t i = 0; i < course_files.size(); ++i) {
        const std::string path = "loop/settings/" + std::string(course_files[i]) + ".toml";
        read_toml(assets, path, [&](const Toml& file) {
            const Weather weather = read_weather(file["light"], palette);
            settings_.push_back(
                {weather, read_track_style(file["track"], palette),
                 read_sea_style(file["sea"], palette), Horizon(file["sky"], palette),
                 Scenery(file["scenery"], props, palette, weather, data.courses[i])});
        });
    }
}

void Scene::draw(DrawList& list, const World& world, const Effects& effects,
                 const View& view) const {
    const Setting& setting = settings_[world.course()];
    const Camera camera = camera_for(world.rig, view, data_.effects.shake(effects), list.aspect());
    list.look(camera);
    list.keep_in_view(world.runner.body.position, 0.8F);
    const bool brief = list.low_detail();
    const Shot shot{list,          setting.weather,
                    world.rig.eye, brief ? small_picture_range : full_range,
                    world.ticks,   brief};

    hero_.draw(shot, world, data_, view);
    if (const auto ghost = on_course(view.ghost, world);
        ghost && view.ghost && view.ghost->visible) {
        hero_.draw_ghost(shot, {*ghost, rotation(view.ghost->attitude)}, data_.rules.shape.ride);
    }
    cast_.draw(shot, world, data_, view);
    data_.effects.draw(list, effects);
    for (const Road& road : data_.course(world).roads) {
        draw_road(shot, setting.track, road);
    }
    setting.scenery.draw(shot);
    draw_sea(shot, setting.sea);
    setting.horizon.draw(shot, camera.field_of_view);
}

} // namespace halfspace::loop
