#include "fortress/scene.hpp"

#include "math/trig.hpp"

namespace halfspace::fortress {
namespace {

Haze read_haze(const Toml& table, const Palette& palette) {
    return {palette.color(table["color"]), table["start"].number(-1000, 1000),
            table["depth"].number(1, 10000)};
}

Haze blended(const Haze& from, const Haze& to, float share) {
    return {mix_colors(from.color, to.color, share), mix(from.start, to.start, share),
            mix(from.depth, to.depth, share)};
}

ViewRules load_view(const Assets& assets, const Palette& palette) {
    return read_toml(assets, "fortress/view.toml", [&](const Toml& file) {
        ViewRules view{Cameras(file)};
        const Backdrop usual{0, read_haze(file["haze"], palette), read_haze(file["fog"], palette)};
        view.skies.emplace_back(file["sky"], palette);
        for (const std::string_view key : stage_keys) {
            Backdrop& backdrop = view.backdrops.emplace_back(usual);
            if (const Toml sky = file[key]["sky"]; sky.present()) {
                backdrop.sky = view.skies.size();
                view.skies.emplace_back(sky, palette);
            }
            if (const Toml color = file[key]["haze"]; color.present()) {
                backdrop.haze.color = backdrop.fog.color = palette.color(color);
            }
        }
        return view;
    });
}

} // namespace

Scene::Scene(const Assets& assets, const Data& data)
    : data_(data), view_(load_view(assets, data.art.palette)), scenery_(assets, data) {}

void Scene::draw(DrawList& list, const World& world, const Effects& effects,
                 const View& view) const {
    const float perspective = 1 - camera_share(view, iso_camera);
    const Vec3 shake = data_.art.effects.shake(effects) * mix(1, 0.4F, perspective);
    const Camera exact =
        view_camera(view, view_.cameras.all(world, data_.rules, list.aspect()), shake);
    const Camera steady = perspective > 0 ? exact : snapped(exact, list.pixel_height());
    list.look(steady);
    const float inside = camera_share(view, cockpit_camera) * seated(world.ship(), data_.rules);
    if (world.ship().wrecked == 0) {
        // From the cockpit it is the way ahead that fire and smoke must not hide.
        list.keep_in_view(world.ship_body().position + Vec3{0, 0, inside < 0.5F ? 0.F : 90.F}, 3);
    }

    const Turn turn = turn_at(world);
    const Haze haze = blended(blended(turn.from.haze, turn.from.fog, perspective),
                              blended(turn.to.haze, turn.to.fog, perspective), turn.share);
    const Frame frame{list, world, view, haze, perspective};
    Painter painter(frame, data_, props_,
                    {.snap = steady.focus - exact.focus,
                     .dot = steady.height / to_float(list.height()),
                     .presence = clamp((0.9F - inside) * 4, 0, 1)});
    world.objects.render(painter);
    if (view.ghost) {
        painter.draw_ghost(*view.ghost);
    }
    data_.art.effects.draw(list, effects);
    draw_sky(frame, steady, turn, scenery_.draw(frame));
}

// The sky turns over the last rows of a stage, and is the next one's as that begins.
Scene::Turn Scene::turn_at(const World& world) const {
    constexpr int turning_rows = 24;
    static_assert(turning_rows < rows_ahead, "the next level is laid out no nearer than that");
    const auto backdrop = [&](int row) -> const Backdrop& {
        return view_.backdrops[static_cast<std::size_t>(data_.row(world, row).stage)];
    };
    const float rail = world.ship_body().position.z;
    const int here = row_at(rail);
    const Backdrop& from = backdrop(here);
    if (&backdrop(here + turning_rows) == &from) {
        return {from, from, 0};
    }
    int first = here + 1;
    while (&backdrop(first) == &from) {
        ++first;
    }
    const float rows_left = (row_position(first).z - rail) / cell_size - 0.5F;
    return {from, backdrop(first), smooth_step(clamp(1 - rows_left / turning_rows, 0, 1))};
}

void Scene::draw_sky(const Frame& frame, const Camera& camera, const Turn& turn,
                     const std::optional<Cover>& floor) const {
    // The planets swing into view on the way across open space.
    const Layout& layout = data_.layout(frame.world);
    const float row = frame.rail / cell_size - to_float(frame.world.course.origin);
    const float across = (row - to_float(layout.start(Stage::space))) /
                         to_float(layout.start(Stage::inner) - layout.start(Stage::space));
    const Vec2 swing = Vec2{-0.22F, -0.3F} * sin_deg(180 * clamp(across, 0, 1));
    // In perspective they stand on the horizon, and the stars are still until the camera turns.
    const Vec2 gaze = Vec2{camera.attitude.yaw, camera.attitude.pitch} * frame.perspective;
    const Vec2 shift =
        swing * (1 - frame.perspective / 2) + Vec2{0, -1.15F} * frame.perspective + gaze * 0.015F;
    const float flown = frame.perspective < 1 ? frame.rail : 0;
    view_.skies[turn.from.sky].draw_turning(
        frame.list, view_.skies[turn.to.sky], turn.share,
        {Vec2{-0.5F, 0.25F} * flown + gaze * 6, shift, frame.perspective}, floor);
}

} // namespace halfspace::fortress
