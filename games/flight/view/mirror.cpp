// The mirror: a small picture of the boss, or else of the nearest enemy, while that is out of
// sight. It is orthographic and in a pane of its own, where all that it draws is nearer than the
// scene.
#include "draw/shapes.hpp"
#include "flight/view/frame.hpp"

#include <algorithm>

namespace halfspace::flight {
namespace {

// In metres. An ordinary enemy that is farther off is no threat yet.
constexpr float mirror_range = 450;

const Body* subject_of(const Frame& frame) {
    const World& world = frame.world;
    if (const Body* hull = frame.unseen_boss()) {
        return hull;
    }
    return least(world.objects,
                 [&](const OneOf<Plane, Turret, Raider> auto& /*kind*/, const Body& body) {
                     const float distance = length(body.position - world.body().position);
                     if (body.team != Team::enemy || distance > mirror_range) {
                         return never;
                     }
                     const auto* raider = world.objects.get<Raider>(body.self);
                     const bool left_out = raider != nullptr &&
                                           (raider->hidden || frame.now.raider(body.self)->stray);
                     return left_out || frame.list.sees(body.position, 1) ? never : distance;
                 });
}

// Calls `visit(mesh, body)` for an enemy, or for each part of a boss.
template <class Visit>
void each_piece(const Frame& frame, const Body& subject, Visit visit) {
    const auto& objects = frame.world.objects;
    const auto& meshes = frame.day.meshes;
    const Art& art = frame.art;
    if (const auto* plane = objects.get<Plane>(subject.self)) {
        visit(meshes[art.aircraft[plane->type]], subject);
    } else if (const auto* turret = objects.get<Turret>(subject.self)) {
        visit(meshes[art.turrets[turret->type]], subject);
    } else if (const auto* raider = objects.get<Raider>(subject.self)) {
        visit(meshes[art.raiders[raider->enemy.kind]], subject);
    } else {
        objects.each([&](const Part& part, const Body& body) {
            visit(meshes[art.parts[frame.world.boss.state.kind][part.index]], body);
        });
    }
}

// Above the artificial horizon, or above the cockpit's panel. In pixels.
raster::Rect pane_of(const Frame& frame) {
    const DrawList& list = frame.list;
    const bool large = std::min(list.width(), list.height()) >= 300;
    const int width = large ? 76 : 52;
    const int height = large ? 50 : 36;
    const int bottom = frame.inside ? list.height() * 7 / 10 : list.height() - (large ? 64 : 51);
    const int dot = list.pixel_height() / list.height();
    return {4 * dot, (bottom - height) * dot, width * dot, height * dot};
}

void draw_subject(const Frame& frame, const Body& subject, Vec3 way) {
    DrawList& list = frame.list;
    // It is seen a little from above, as wings are nothing from the edge.
    const Attitude attitude{attitude_towards(way).yaw, -20};
    const Rotation axes = rotation(attitude);
    float radius = 1;
    float half_height = 1;
    each_piece(frame, subject, [&](const Mesh& mesh, const Body& body) {
        const Rotation own = rotation(body.attitude);
        const Vec3 half = (mesh.bounds().high - mesh.bounds().low) / 2;
        const Vec3 offset = body.pose() * (mesh.bounds().low + half) - subject.position;
        // That of the egg inside its box, whose corners are mostly empty.
        const auto extent = [&](Vec3 axis) {
            return std::abs(dot(offset, axis)) + length(scaled(own.undo(axis), half));
        };
        radius = std::max(radius, length(offset) + length(half));
        half_height = std::max({half_height, extent(axes.up), extent(axes.left) / list.aspect()});
    });
    list.look({.focus = subject.position + axes.forward * (16 * radius),
               .attitude = attitude,
               .height = 2.3F * half_height,
               .reach = 20 * radius});
    each_piece(frame, subject,
               [&](const Mesh& mesh, const Body& body) { mesh.draw(list, body.pose()); });
    const Vec3 back = subject.position + axes.forward * (2 * radius);
    const Vec3 left = axes.left * (2 * half_height * list.aspect());
    const auto band = [&](float from, float to, Color color) {
        const Vec3 low = back + axes.up * (from * half_height);
        const Vec3 high = back + axes.up * (to * half_height);
        list.quad(Layer::solid, {low + left, low - left, high - left, high + left}, color);
    };
    // The sky that lies that way, greyed so that the subject stands out from it.
    const auto sky = [&](float rise) {
        return mix_colors(frame.day.sky.sky_color(normalized(way + skyward * rise)),
                          frame.hues.steel[2], 0.3F);
    };
    band(-2, -0.45F, mix_colors(frame.day.sea[0], frame.hues.steel[1], 0.5F));
    band(-0.45F, 0.45F, sky(0.05F));
    band(0.45F, 2, sky(0.3F));
}

} // namespace

void draw_mirror(const Frame& frame) {
    DrawList& list = frame.list;
    const World& world = frame.world;
    if (list.has_pane() || std::min(list.width(), list.height()) < 200 || !world.flying() ||
        world.status.over || world.progress.debrief > 0) {
        return;
    }
    const Body* subject = subject_of(frame);
    if (subject == nullptr) {
        return;
    }
    const Vec3 way = normalized(level(subject->position - world.body().position), {0, 0, 1});
    const raster::Rect pane = pane_of(frame);
    const int dot = list.pixel_height() / list.height();
    list.set_pane(pane);
    draw_subject(frame, *subject, way);

    // The rim flashes as its arrow does, and a pointer on it shows which way it lies.
    const Theme& theme = frame.dashboard.theme;
    const bool firing =
        subject->self == world.boss.hull ? frame.boss_menaces() : frame.now.menaces(*subject);
    const Color color = firing && frame.blink(16) ? theme.gold : theme.danger;
    const auto rim = [&](int width, Color ink) {
        list.rect({0, 0, list.width(), width}, ink);
        list.rect({0, list.height() - width, list.width(), width}, ink);
        list.rect({0, 0, width, list.height()}, ink);
        list.rect({list.width() - width, 0, width, list.height()}, ink);
    };
    const int line = std::max(dot * list.height() / pane.height, 1);
    rim(2 * line, firing ? color : theme.dim);
    rim(line, theme.ink);
    const Vec2 hand = clock_hand(world.body().attitude.yaw - attitude_towards(way).yaw);
    const Vec2 middle{to_float(list.width()) / 2, to_float(list.height()) / 2};
    const float out = 1 / std::max(std::abs(hand.x) / middle.x, std::abs(hand.y) / middle.y);
    frame.dashboard.arrow(middle + hand * (out - 1), hand, to_float(8 * line), color);
    list.set_pane(std::nullopt);
}

} // namespace halfspace::flight
