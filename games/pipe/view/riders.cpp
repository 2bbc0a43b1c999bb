// The craft, what rushes past it, and the best run that it races.
#include "draw/shapes.hpp"
#include "math/trig.hpp"
#include "pipe/sim/collision.hpp"
#include "pipe/sim/logic.hpp"
#include "pipe/view/frame.hpp"

#include <algorithm>

namespace halfspace::pipe {
namespace {

// The height of the craft's middle over the wall.
constexpr float hover = 0.62F;

Pose rider_pose(const Frame& frame, Distance distance, const Marker& marker) {
    return frame.tube.slice(distance) * frame.tube.seat(distance, marker.position.x) *
           Pose{{0, hover + marker.position.y, 0},
                rotation(
                    {0.6F * marker.attitude.roll, marker.attitude.pitch, marker.attitude.roll})};
}

void draw_flames(const Frame& frame, const Pose& pose) {
    const Craft& craft = frame.world.craft;
    const Art& art = frame.art;
    const float overdrive = clamp(to_float(craft.overdrive.ticks) / 20, 0, 1);
    const float boost = std::max(clamp(to_float(craft.boost) / 20, 0, 1), overdrive);
    const float flicker = frame.view.reduce_flashing ? 0 : to_float(frame.world.ticks * 7 % 5) / 16;
    const float reach = 0.7F + haste(frame.world, frame.rules) + 1.3F * boost + flicker;
    const Color color =
        mix_colors(art.hues.teal[3], overdrive > 0 ? art.violet[3] : art.hues.green[4], boost);
    for (const float side : {-0.52F, 0.52F}) {
        const Vec3 nozzle = pose * Vec3{side, 0.06F, -1.3F};
        const Vec3 tail = pose * Vec3{side, 0.06F, -1.3F - reach};
        draw_streak(frame.list, Layer::glow, nozzle, tail, 0.38F, color);
        draw_streak(frame.list, Layer::glow, nozzle, mix(nozzle, tail, 0.6F), 0.18F, white);
        if (!frame.list.low_detail()) {
            draw_glow(frame.list, nozzle, 0.42F + 0.4F * boost, with_alpha(color, 0.5F));
        }
    }
}

// In overdrive a bow wave streams from the nose, and once it is charged the wing tips spark.
void draw_overdrive(const Frame& frame, const Pose& pose) {
    const Overdrive& overdrive = frame.world.craft.overdrive;
    const Hues::Shades& violet = frame.art.violet;
    if (overdrive.charge == OverdriveRules::full) {
        for (const float side : {-1.34F, 1.34F}) {
            draw_glow(frame.list, pose * Vec3{side, 0.52F, -1.25F}, 0.25F + 0.2F * frame.pulse,
                      violet[4]);
        }
    }
    if (overdrive.ticks > 40 || (overdrive.ticks > 0 && frame.blink(10))) {
        constexpr int rays = 9;
        for (int i = 0; i < rays; ++i) {
            const Vec3 way =
                outward(to_float(i * 360 / rays) + to_float(frame.world.ticks % 40) * 9);
            draw_streak(frame.list, Layer::glow, pose * Vec3{0.3F * way.x, 0.2F * way.y, 2.6F},
                        pose * Vec3{2.5F * way.x, 0.4F + 1.1F * way.y, -1.8F}, 0.2F,
                        violet[i % 2 == 0 ? 4 : 3]);
        }
        draw_glow(frame.list, pose * Vec3{0, 0.1F, 2.2F}, 0.9F, violet[3]);
    }
}

// A mote circles the craft for each shield. While one is breaking, there is a bubble.
void draw_shields(const Frame& frame, const Pose& pose) {
    const Craft& craft = frame.world.craft;
    const auto orbit = [&](float degrees) {
        return pose *
               Vec3{1.9F * cos_deg(degrees), 0.3F + 0.2F * sin_deg(degrees), 2 * sin_deg(degrees)};
    };
    for (int i = 0; i < craft.shields; ++i) {
        const float degrees =
            to_float(frame.world.ticks % 90) * 4 + to_float(360 * i / craft.shields);
        draw_streak(frame.list, Layer::glow, orbit(degrees), orbit(degrees - 32), 0.16F,
                    frame.art.pickup.color(4));
        if (!frame.list.low_detail()) {
            draw_glow(frame.list, orbit(degrees - 5), 0.34F, frame.art.pickup.color(3));
        }
    }
    if (craft.grace > 0 && (craft.grace > 30 || frame.blink(10))) {
        constexpr int facets = 16;
        const Rotation& facing = frame.list.facing();
        const auto rim = [&](int i, float radius, float opacity) {
            return vertex(pose.position + facing * outward(to_float(i) * 360 / facets) * radius,
                          with_alpha(frame.art.pickup.color(4), opacity));
        };
        for (int i = 0; i < facets; ++i) {
            frame.list.quad(Layer::glow, {rim(i, 1.3F, 0), rim(i, 2.1F, 0.7F),
                                          rim(i + 1, 2.1F, 0.7F), rim(i + 1, 1.3F, 0)});
        }
    }
}

void draw_craft(const Frame& frame) {
    const Craft& craft = frame.world.craft;
    const Marker marker = craft_marker(frame.world, frame.rules);
    const Pose pose = rider_pose(frame, craft.distance, marker);
    if (frame.world.track.legs[1].crossed(craft.distance) >= 1) {
        const Decal floor(frame, craft.distance, craft.angle);
        const Color shadow = with_alpha(frame.hues.ink[0], 0.75F);
        floor.quad(Layer::shadow, {{{0, 1.9F}, {-1.35F, -1.1F}, {-0.6F, -1.2F}, {0, -0.9F}}},
                   shadow);
        floor.quad(Layer::shadow, {{{0, 1.9F}, {0, -0.9F}, {0.6F, -1.2F}, {1.35F, -1.1F}}}, shadow);
    }
    frame.art.craft.draw(frame.list, pose);
    if (!frame.list.low_detail()) {
        frame.art.craft.outline(frame.list, pose, 0.035F);
    }
    draw_flames(frame, pose);
    draw_overdrive(frame, pose);
    draw_shields(frame, pose);
    if (frame.rules.zone(frame.world.status.level).lamp > 0) {
        draw_glow(frame.list, pose * Vec3{0, 0.1F, 2}, 0.6F, frame.hues.sand[4]);
    }
}

// Each ring has a mote or two of dust, which speed draws out into a line.
void draw_dust(const Frame& frame) {
    const Craft& craft = frame.world.craft;
    const float pace = haste(frame.world, frame.rules);
    const float length = 1.5F + 11 * pace;
    const Color color = craft.overdrive.ticks > 0 ? frame.art.violet[4]
                        : craft.boost > 0         ? frame.hues.green[4]
                                                  : white;
    const int here = ring_at(craft.distance);
    const int each = frame.list.low_detail() ? 1 : 4;
    for (int ring = here; ring < here + 12; ++ring) {
        Random random{static_cast<std::uint64_t>(ring)};
        const float out = frame.tube.outsideness(ring * ring_span);
        for (int i = 0; i < each; ++i) {
            const Vec3 direction = outward(random.between(0, 360));
            const Vec3 place = direction * (random.between(4.5F, 6.5F) * (1 + 1.6F * out));
            const float ahead = frame.tube.ahead(ring * ring_span);
            const float strength =
                clamp(1.6F * pace + 0.25F - to_float(i) / to_float(each), 0, 0.7F) *
                clamp((55 - ahead) / 25, 0, 1);
            const Pose& plane = frame.tube.ring(ring);
            const Vec3 head = plane * (place + Vec3{0, 0, random.between(0, ring_length)});
            if (strength > 0) {
                draw_streak(frame.list, Layer::glow, head, head + plane.rotation.forward * length,
                            0.07F + 0.05F * out, with_alpha(color, strength));
            }
        }
    }
}

// The ending's rockets burst round the pipe, one at every few rings, as the craft comes up to them.
void draw_fireworks(const Frame& frame) {
    const std::array shades{frame.art.violet[3], frame.hues.teal[3], frame.hues.sand[4], white};
    const int rays = frame.list.low_detail() ? 10 : 18;
    for (int ring = frame.tube.first_ring() / 3 * 3 + 9; ring < frame.last_ring; ring += 3) {
        Random random{static_cast<std::uint64_t>(ring)};
        const float age = (random.between(90, 150) - frame.tube.ahead(ring * ring_span)) / 70;
        if (age <= 0 || age >= 1) {
            continue;
        }
        const Vec3 way = outward(random.between(70, 290));
        const Vec3 middle = frame.tube.ring(ring) * (way * random.between(20, 46));
        const Color color = with_alpha(shades[static_cast<std::size_t>(ring) % shades.size()],
                                       frame.blown * std::min(3 - 3 * age, 1.F));
        const float radius = 17 * age * (2 - age);
        for (int ray = 0; ray < rays; ++ray) {
            const Vec3 spoke = frame.list.facing() * outward(to_float(ray * 360 / rays)) *
                               (radius * random.between(0.7F, 1));
            draw_streak(frame.list, Layer::glow, middle + spoke, middle + spoke * 0.35F, 1, color);
        }
    }
}

void draw_best_run(const Frame& frame) {
    const View& view = frame.view;
    if (const auto place = marked_place(frame, view.ghost);
        place && view.ghost && view.ghost->visible) {
        const float ahead = frame.tube.ahead(*place);
        frame.art.craft.draw(
            frame.list, rider_pose(frame, *place, *view.ghost),
            {.finish = {0.6F, frame.hues.sand[4], 0.45F * (1 - frame.fog.amount(ahead))}});
    }
    if (const auto place = marked_place(frame, view.ghost_end)) {
        const int ring = ring_at(*place);
        draw_lit_ring(frame, frame.world.track.leg_at(ring), ring, 2.6F, frame.hues.fire[4],
                      frame.hues.fire[4]);
    }
}

} // namespace

std::optional<Distance> marked_place(const Frame& frame, const std::optional<Marker>& marker) {
    if (!marker) {
        return std::nullopt;
    }
    const Distance distance = marker_distance(*marker);
    const bool seen = frame.tube.ahead(distance) > -6 && distance < frame.last_ring * ring_span;
    return seen ? std::optional{distance} : std::nullopt;
}

void draw_riders(const Frame& frame) {
    if (frame.world.craft.wrecked == 0) {
        draw_craft(frame);
        draw_dust(frame);
    }
    if (frame.blown > 0) {
        draw_fireworks(frame);
    }
    draw_best_run(frame);
}

} // namespace halfspace::pipe
