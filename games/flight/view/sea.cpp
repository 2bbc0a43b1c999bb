// What lies on the open sea: waves, reefs, boats and buoys. All of it is low enough to skim over,
// and is placed on grids by scatter(), so none of it is in the world.
#include "flight/view/frame.hpp"
#include "math/trig.hpp"

#include <algorithm>

namespace halfspace::flight {
namespace {

// Crests that swell and fade on a grid round the eye, and glitter under the sun.
void draw_waves(const Frame& frame, float spacing) {
    constexpr int span = 11;
    const Daylight& day = frame.day;
    const Vec3 right = normalized(cross(frame.list.facing().forward, skyward), {1, 0, 0});
    each_square_near(frame.eye, spacing, span, [&](int x, int z) {
        const std::uint32_t bits = scatter(5, x, z);
        const Vec3 at = Vec3{to_float(x) + to_float(bits % 64) / 64, 0,
                             to_float(z) + to_float(bits / 64 % 64) / 64} *
                        spacing;
        const Vec3 sight = at - frame.eye;
        if (dot(sight, frame.list.facing().forward) < 0 ||
            frame.now.ground.island[post_near(at)].height > -9) {
            return;
        }
        const float phase = to_float((frame.world.ticks + bits / 4096) % 200) / 200;
        const float nearness = std::min(3 * (1 - length(level(sight)) / (span * spacing)), 1.F);
        const float size = 4 * phase * (1 - phase) * nearness * (5 + spacing * 0.17F);
        if (size < 1) {
            return;
        }
        const Vec3 way = normalized(sight);
        const float glitter = day.sky.towards_sun(normalized({way.x, day.sun.y, way.z}), 5);
        const Color crest = mix_colors(day.sky.sea_color(way, frame.eye.y), day.sea[3],
                                       bits % 5 == 0 ? 0.6F : 0.2F);
        frame.list.triangle(Layer::solid, at - right * size, at + right * size,
                            at + (skyward + level(way)) * (size * 0.11F),
                            mix_colors(crest, day.glitter.value_or(crest), glitter));
    });
}

// A ragged patch of the surface.
void draw_patch(const Frame& frame, Vec3 centre, float radius, std::uint32_t bits, Color color) {
    constexpr std::array<Vec2, 7> spokes{{{0, 1},
                                          {0.78F, 0.62F},
                                          {0.97F, -0.22F},
                                          {0.43F, -0.9F},
                                          {-0.43F, -0.9F},
                                          {-0.97F, -0.22F},
                                          {-0.78F, 0.62F}}};
    const auto corner = [&](std::size_t i) {
        const float reach = radius * (0.55F + 0.15F * to_float(bits >> (2 * i) & 3U));
        return centre + Vec3{spokes[i].x, 0, spokes[i].y} * reach;
    };
    for (std::size_t i = 2; i < spokes.size(); ++i) {
        frame.list.triangle(Layer::solid, corner(0), corner(i - 1), corner(i), color);
    }
}

// Shoal water, surf, and the rocks that it breaks on.
void draw_reef(const Frame& frame, Vec3 at, std::uint32_t bits, float size) {
    const Daylight& day = frame.day;
    const Vec3 sight = at - frame.eye;
    // Each layer is clear of the last, by more than the depth buffer's step at that distance.
    const Vec3 lift = skyward * (0.15F + length(sight) / 1500);
    const float surf = 24 + 3 * sin_deg(to_float((frame.world.ticks + bits % 180) % 180) * 2);
    const Color deep = day.sky.sea_color(normalized(sight), frame.eye.y);
    draw_patch(frame, at, 78 * size, bits, mix_colors(deep, frame.fogged(day.sea[2], at), 0.5F));
    draw_patch(frame, at + lift, 46 * size, bits >> 3U, frame.fogged(day.sea[2], at));
    if (bits % 3 != 0) {
        draw_patch(frame, at + lift * 2, surf * size, bits >> 6U, frame.fogged(day.sea[3], at));
        day.meshes[frame.art.skerry].draw(frame.list, {at, rotation({to_float(bits % 360)})},
                                          {.scale = size, .finish = day.fog.finish(sight)});
    }
}

// A boat rocks at the head of its wake, and a buoy in a ring of foam.
void draw_afloat(const Frame& frame, Vec3 at, std::uint32_t bits, float size) {
    const bool boat = bits % 3 != 0;
    const float rock = 5 * sin_deg(to_float((frame.world.ticks + bits % 120) % 120) * 3);
    const Rotation axes = rotation({to_float(bits % 359), 0, rock});
    const Color foam = frame.fogged(mix_colors(frame.day.sea[2], frame.day.sea[3], 0.5F), at);
    if (boat) {
        const Vec3 astern = at - axes.forward * (70 * size);
        const Vec3 aside = level(axes.left) * size;
        for (const float side : {-1.F, 1.F}) {
            frame.list.triangle(Layer::solid, at + axes.forward * 10, astern + aside * (16 * side),
                                mix(at, astern, 0.4F) + aside * (3 * side), foam);
        }
    } else {
        draw_patch(frame, at, 9 * size, bits, foam);
    }
    frame.day.meshes[boat ? frame.art.smack : frame.art.buoy].draw(
        frame.list, {at, axes}, {.scale = size, .finish = frame.day.fog.finish(at - frame.eye)});
}

// Each square of the grid has one thing, which grows out of the distance.
void draw_seamarks(const Frame& frame) {
    constexpr float spacing = 210;
    const int span = frame.list.low_detail() ? 3 : 4;
    const Island& island = frame.now.ground.island;
    each_square_near(frame.eye, spacing, span, [&](int x, int z) {
        const std::uint32_t bits = scatter(static_cast<std::uint32_t>(island.seed()), x, z);
        const Vec3 at = Vec3{to_float(x) + 0.25F + to_float(bits >> 26U) / 128, 0,
                             to_float(z) + 0.25F + to_float(bits >> 20U & 63U) / 128} *
                        spacing;
        const float size =
            std::min(4 * (1 - length(level(at - frame.eye)) / (to_float(span) * spacing)), 1.F);
        const auto is_deep = [&](Vec3 way) {
            return island[post_near(at + way * 70)].height <= sea_bed + 3;
        };
        if (size > 0 && is_deep({1, 0, 0}) && is_deep({-1, 0, 0}) && is_deep({0, 0, 1}) &&
            is_deep({0, 0, -1}) && frame.list.sees(at, 80)) {
            (bits / 8 % 5 < 3 ? draw_reef : draw_afloat)(frame, at + skyward * 0.3F, bits, size);
        }
    });
}

} // namespace

void draw_sea(const Frame& frame) {
    draw_seamarks(frame);
    draw_waves(frame, 42);
    draw_waves(frame, 150);
}

} // namespace halfspace::flight
