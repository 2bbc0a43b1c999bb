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
void draw_ram_lane(const Frame& frame, const Duel& duel) {
    const Pursuer& pursuer = frame.world.pursuer;
    const Craft& craft = frame.world.craft;
    const bool in_line = std::abs(wrap_degrees(pursuer.angle - craft.angle)) < duel.width;
    const Color color = in_line ? white : frame.art.violet[3];
    for (int step = 1; to_float(step) * 6 < pursuer.gap + 3 && step < 12; ++step) {
        const Decal lane(frame, craft.distance + to_distance(pursuer.gap - to_float(step) * 6),
                         pursuer.angle);
        lane.quad(Layer::solid, {{{-1.5F, -1}, {0, 1}, {0, 2.4F}, {-1.5F, 0.4F}}}, color);
        lane.quad(Layer::solid, {{{0, 1}, {1.5F, -1}, {1.5F, 0.4F}, {0, 2.4F}}}, color);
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
    // It flies higher outside, where the eye does.
    const float height = keel_height + pursuer.height * (1 + 0.4F * tube.outsideness(place));
    const Pose pose = tube.slice(place) * tube.seat(place, pursuer.angle) *
                      Pose{{0, height, 0}, rotation({.pitch = -8, .roll = roll})};
    const bool flash = !frame.view.reduce_flashing && pursuer.age < 8 &&
                       (reeling || pursuer.phase == Phase::burning);
    // Far away it is drawn larger than life, or it would be a speck on a small picture.
    const float scale = 0.9F + clamp(pursuer.gap / 60, 0, 0.9F);
    const Mesh& mesh = *frame.decor(1).pursuer;
    mesh.draw(frame.list, pose, {.scale = scale, .finish = {flash ? 0.8F : 0, white}});
    if (!frame.list.low_detail()) {
        mesh.outline(frame.list, pose, 0.06F);
    }
    const Vec3 tail = pose * Vec3{0, 0, mesh.bounds().low.z * scale};
    if (pursuer.gap > 8) {
        draw_glow(frame.list, tail, (1.5F + frame.pulse) * scale, with_alpha(fire[3], 0.8F));
        Decal(frame, place, pursuer.angle).pool({3, 6}, with_alpha(fire[2], 0.8F));
    }
    if (pursuer.phase == Phase::laying) {
        draw_laying(frame, tail);
    } else if (pursuer.phase == Phase::chased) {
        draw_ram_lane(frame, *duel);
    }
}

} // namespace halfspace::pipe
