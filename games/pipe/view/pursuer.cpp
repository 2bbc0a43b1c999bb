// A duel's pursuer: the ship, the lines along which it lays, the lane in which a ram would hit it,
// and the seal that closes the pipe if it wins.
#include "pipe/sim/pursuer.hpp"

#include "draw/shapes.hpp"
#include "math/trig.hpp"
#include "pipe/sim/collision.hpp"
#include "pipe/view/frame.hpp"

#include <algorithm>

namespace halfspace::pipe {
namespace {

using Phase = Pursuer::Phase;

// The height of its middle when it is down on the wall.
constexpr float keel_height = 1.5F;

void draw_seal(const Frame& frame) {
    const int ring = frame.world.track.legs[1].fork_ring();
    if (ring >= frame.last_ring) {
        return;
    }
    const Pose& plane = frame.tube.ring(ring);
    const float radius = 17 * frame.emerged(frame.tube.ahead(ring * ring_span));
    for (int i = 0; i < sides; ++i) {
        const auto rim = [&](int corner) {
            return plane * (outward(to_float(corner) * side_degrees) * radius);
        };
        frame.list.triangle(Layer::solid, plane.position, rim(i), rim(i + 1),
                            frame.hues.fire[i % 2 == 0 ? 2 : 4]);
    }
}

// From its tail to each hazard that it has only just laid.
void draw_laying(const Frame& frame, Vec3 tail) {
    for (const Thing& thing : frame.world.things) {
        const float behind = frame.world.pursuer.gap - frame.tube.ahead(thing.distance);
        if (thing.there() && behind >= 0 && behind < 9 &&
            frame.rules.patterns.kinds[thing.kind].hazard()) {
            const Vec3 foot = frame.tube.slice(thing.distance) *
                              (frame.tube.seat(thing.distance, thing.angle) * Vec3{0, 1, 0});
            draw_streak(frame.list, Layer::glow, foot, tail, 0.5F,
                        with_alpha(frame.hues.fire[3], 1 - behind / 9));
        }
    }
}

// Arrows along the wall, which turn white while the craft is in line.
void draw_ram_lane(const Frame& frame, Color color) {
    const Pursuer& pursuer = frame.world.pursuer;
    const Craft& craft = frame.world.craft;
    for (int step = 1; to_float(step) * 6 < pursuer.gap + 3 && step < 12; ++step) {
        const Decal lane(frame, craft.distance + to_distance(pursuer.gap - to_float(step) * 6),
                         pursuer.angle);
        lane.quad(Layer::solid, {{{-1.5F, -1}, {0, 1}, {0, 2.4F}, {-1.5F, 0.4F}}}, color);
        lane.quad(Layer::solid, {{{0, 1}, {1.5F, -1}, {1.5F, 0.4F}, {0, 2.4F}}}, color);
    }
}

// Four corners round it, which pick it out from what it lays at the far end of the pipe.
void draw_sights(const Frame& frame, Vec3 middle, float radius, Color color) {
    const std::optional<Vec2> centre = frame.list.project(middle);
    const std::optional<Vec2> top = frame.list.project(middle + frame.list.facing().up * radius);
    if (centre && top) {
        Pen{frame.list, color}.brackets(*centre, clamp(std::abs(top->y - centre->y), 12, 48), 7);
    }
}

} // namespace

void draw_pursuer(const Frame& frame) {
    const Pursuer& pursuer = frame.world.pursuer;
    const std::optional<Duel>& duel = frame.rules.zone(frame.world.status.level).duel;
    if (!duel || pursuer.phase == Phase::absent || pursuer.phase == Phase::beaten) {
        return;
    }
    if (pursuer.fights()) {
        draw_seal(frame);
    }
    const Tube& tube = frame.tube;
    const Hues::Shades& fire = frame.hues.fire;
    const Distance place = frame.world.craft.distance + to_distance(pursuer.gap + 2);
    const float age = to_float(pursuer.age % 360);
    const bool reeling = pursuer.phase == Phase::bolting && pursuer.rammed;
    const float roll = pursuer.phase == Phase::burning ? 7 * age
                       : reeling                       ? 360 * smooth_step(age / 40)
                                                       : 12 * sin_deg(2 * age);
    // Far away it is drawn larger than life, or it would be a speck on a small picture.
    const float growth = clamp((pursuer.gap - 8) / 50, 0, 0.9F);
    const float scale = 0.9F + growth;
    // It flies higher outside, where the eye does. Inside, its wings must clear the wall.
    const float out = tube.outsideness(place);
    const float height =
        keel_height + std::max(pursuer.height * (1 + 0.4F * out), 5 * growth * (1 - out));
    const Pose pose = tube.slice(place) * tube.seat(place, pursuer.angle) *
                      Pose{{0, height, 0}, rotation({.pitch = -8, .roll = roll})};
    const bool flash = !frame.view.reduce_flashing && pursuer.age < 8 &&
                       (reeling || pursuer.phase == Phase::burning);
    const Mesh& mesh = *frame.decor(1).pursuer;
    mesh.draw(frame.list, pose, {.scale = scale, .finish = {flash ? 0.8F : 0, white}});
    if (!frame.list.low_detail()) {
        mesh.outline(frame.list, pose, 0.06F);
    }
    const Vec3 tail = pose * Vec3{0, 0, mesh.bounds().low.z * scale};
    if (pursuer.gap > 8) {
        draw_glow(frame.list, tail, (1 + 0.6F * frame.pulse) * scale, with_alpha(fire[3], 0.8F));
        Decal(frame, place, pursuer.angle).pool({3, 6}, with_alpha(fire[2], 0.8F));
    }
    Color sights = fire[4];
    if (pursuer.phase == Phase::laying) {
        draw_laying(frame, tail);
    } else if (pursuer.phase == Phase::chased) {
        const float aside = wrap_degrees(pursuer.angle - frame.world.craft.angle);
        sights = std::abs(aside) < duel->width ? white : frame.art.violet[3];
        draw_ram_lane(frame, sights);
    }
    if (frame.view.hud && pursuer.fights() && pursuer.gap > 14 && frame.world.craft.wrecked == 0) {
        draw_sights(frame, pose.position, 1.3F * mesh.bounds().high.x * scale, sights);
    }
}

} // namespace halfspace::pipe
