// The smoke and the light of fires, and the wind that shows in them.
#include "draw/shapes.hpp"
#include "flight/view/frame.hpp"

#include <algorithm>

namespace halfspace::flight {
namespace {

// The flames in a square of this many cells share a column of smoke.
constexpr int patch_cells = 10;
constexpr int patches = map_cells / patch_cells + 1;

// `vigour` is 1 for a large fire. `number` tells one column from another.
void draw_column(const Frame& frame, Vec3 foot, float vigour, int number) {
    constexpr float rise_time = 9;
    const Vec3 drift = frame.wind() * (rise_time * 2.2F);
    const Vec3 rise = skyward * (120 + 70 * vigour);
    if (!frame.list.sees(foot + (rise + drift) / 2, 130 + length(drift) / 2)) {
        return;
    }
    const int puffs = frame.list.low_detail() ? 7 : 13;
    const float risen = frame.seconds() / rise_time * to_float(puffs) + to_float(number) * 0.37F;
    const int newest = floor_to_int(risen);
    for (int puff = newest - puffs + 1; puff <= newest; ++puff) {
        const float t = (risen - to_float(puff)) / to_float(puffs);
        Random random{scatter(1, number, puff)};
        const float radius = mix(12, 36, t) * std::min({t * 10, (1 - t) * 5, 1.F}) * vigour;
        const Vec3 at = foot + skyward * 26 + rise * t + drift * (t * (0.4F + 0.6F * t)) +
                        random.in_sphere() * (10 + 14 * t);
        const auto& smoke = frame.day.smoke;
        const Color color = t < 0.2F ? mix_colors(smoke[0], smoke[1], t * 5)
                                     : mix_colors(smoke[1], smoke[2], t * 1.25F - 0.25F);
        draw_smoke(frame, at, radius, color, std::min(2.6F * (1 - t), 1.F));
    }
    const float distance = length(foot - frame.eye);
    if (frame.day.night && distance > 150) {
        draw_glow(frame.list, foot + skyward * 25, 75 * vigour,
                  with_alpha(frame.hues.fire[3], 0.6F * std::min(distance / 150 - 1, 1.F)));
    }
}

void draw_wildfire(const Frame& frame) {
    struct Patch {
        int x = 0;
        int z = 0;
        int flames = 0;
    };
    std::array<Patch, std::size_t{patches} * patches> grid{};
    frame.world.fire.each([&](Post post) {
        const int index = post.z / patch_cells * patches + post.x / patch_cells;
        Patch& patch = grid[static_cast<std::size_t>(index)];
        patch = {patch.x + post.x, patch.z + post.z, patch.flames + 1};
    });
    int number = 0;
    for (const Patch& patch : grid) {
        if (++number; patch.flames > 0) {
            const float flames = to_float(patch.flames);
            Vec3 foot =
                Post{}.at(0) + Vec3{to_float(patch.x), 0, to_float(patch.z)} * (cell_size / flames);
            foot.y = frame.now.ground.surface(foot);
            draw_column(frame, foot, std::min(0.3F + flames / 22, 1.F), number);
        }
    }
}

// Streaks that blow past, in a box that repeats for ever. Near a fire, some are embers.
void draw_wind(const Frame& frame) {
    constexpr float side = 190;
    const Wildfire& fire = frame.world.fire;
    const Vec3 middle = frame.eye + frame.list.facing().forward * (side * 0.7F);
    const auto wrapped = [](float at) { return at - side * std::floor(at / side + 0.5F); };
    const bool embers = fire.burning > 0 && length(fire.hotspot - middle) < 260;
    Random random{17};
    for (int streak = 0; streak < (frame.list.low_detail() ? 14 : 30); ++streak) {
        const float phase = frame.seconds() / 3 + random.between(0, 1);
        const float t = phase - std::floor(phase);
        const Vec3 loose = random.in_sphere() * (9 * side) + fire.wind * (14 * t) - middle;
        const Vec3 at = middle + Vec3{wrapped(loose.x), wrapped(loose.y) / 2, wrapped(loose.z)};
        const bool ember = embers && streak % 2 == 0;
        draw_streak(
            frame.list, Layer::glow, at, at - fire.wind * (ember ? 0.5F : 2.4F),
            length(at - frame.eye) / frame.focal * (ember ? 2.4F : 1.2F),
            with_alpha(ember ? frame.hues.fire[3] : white, 4 * t * (1 - t) * (ember ? 1 : 0.4F)));
    }
}

} // namespace

void draw_smoke(const Frame& frame, Vec3 centre, float radius, Color color, float opacity) {
    // Smoke that is about to fill the picture thins out.
    opacity = std::min(opacity, length(centre - frame.eye) / (radius * 3 + 8) - 0.45F);
    if (opacity < 0.1F || radius < 0.1F || !frame.list.sees(centre, radius)) {
        return;
    }
    if (frame.target != nullptr && frame.view.hud) {
        const Vec3 sight = frame.target->position - frame.eye;
        const Vec3 offset = centre - frame.eye;
        if (length(offset) < length(sight) + radius) {
            const float aside = length(flattened(offset, normalized(sight)));
            opacity = std::min(opacity, std::max(0.25F, aside / (radius + 12) - 0.5F));
        }
    }
    const Layer layer = opacity < 1 ? Layer::veil : Layer::solid;
    const Vec3 lit_side = (frame.day.light + skyward) * 0.14F - frame.list.facing().forward * 0.4F;
    const auto seen = [&](Color plain) { return with_alpha(frame.fogged(plain, centre), opacity); };
    draw_disc(frame.list, layer, centre, radius, seen(color));
    if (radius * frame.focal > 7 * length(centre - frame.eye)) {
        draw_disc(frame.list, layer, centre + lit_side * radius, radius * 0.7F,
                  seen(mix_colors(color, frame.day.cloud[3], 0.14F)));
    }
}

void draw_fires(const Frame& frame) {
    int number = 0;
    for (const Blaze& blaze : frame.world.blazes) {
        if (++number; blaze.age > 0) {
            const auto& fire = frame.rules.fire;
            const float front = to_float(blaze.age) * tick_seconds * fire.speed + cell_size;
            draw_column(frame, blaze.centre, clamp((fire.radius + fire.depth - front) / 30, 0, 1),
                        number);
        }
    }
    if (frame.world.fire.burning > 0) {
        draw_wildfire(frame);
    }
    if (const Island& island = frame.now.ground.island; island.geography().volcano > 0) {
        draw_column(frame, island.crater() + skyward * 20, 2.2F, 0);
    }
    if (frame.world.fire.wind != Vec3{}) {
        draw_wind(frame);
    }
}

} // namespace halfspace::flight
