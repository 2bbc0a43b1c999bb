// The weather: clouds, rain and lightning.
#include "draw/shapes.hpp"
#include "flight/view/frame.hpp"
#include "math/trig.hpp"

#include <algorithm>

namespace halfspace::flight {
namespace {

void draw_clouds(const Frame& frame) {
    for (int number = 0; number < frame.day.clouds; ++number) {
        const Vec3 place = cloud_place(frame.now.ground.island, number);
        const float scale = 0.8F + to_float(number % 5) * 0.17F;
        const float distance = length(place - frame.eye);
        // One that the eye is about to enter thins out.
        const float opacity = std::min(distance / (130 * scale) - 0.6F, 1.F);
        if (opacity > 0 && frame.list.sees(place, 170 * scale)) {
            frame.day.meshes[frame.art.clouds[number % 3 == 0 ? 1 : 0]].draw(
                frame.list, {place, rotation({to_float(number) * 77})},
                {.scale = scale,
                 .finish = {frame.day.fog.amount(place - frame.eye) * 0.7F, frame.day.gradient[1],
                            opacity}});
        }
    }
}

// The drops fill a box that repeats for ever, so that the eye flies through them.
void draw_rain(const Frame& frame) {
    constexpr float side = 70;
    const Vec3 fall = frame.wind() * 2 - skyward * 40;
    const Vec3 streak = (fall - frame.world.body().velocity * 0.5F) * 0.07F;
    const Vec3 middle = frame.eye + frame.list.facing().forward * (side * 0.65F);
    const auto wrapped = [](float at) { return at - side * std::floor(at / side + 0.5F); };
    Random random{11};
    for (int drop = 0; drop < frame.day.rain; ++drop) {
        const Vec3 loose = random.in_sphere() * (9 * side) + fall * frame.seconds() - middle;
        const Vec3 at = middle + Vec3{wrapped(loose.x), wrapped(loose.y), wrapped(loose.z)};
        draw_streak(frame.list, Layer::glow, at, at - streak, length(at - frame.eye) / frame.focal,
                    with_alpha(frame.day.cloud[4], 0.4F));
    }
}

// A jagged line that falls from a point, and forks once on the way down.
void draw_stroke(const Frame& frame, Vec3 from, float width, int joints, float strength,
                 Random& random) {
    const float fall = from.y / to_float(joints);
    std::optional<Vec3> fork;
    for (int joint = 0; joint < joints; ++joint) {
        const Vec3 to = from + level(random.in_sphere()) * (1.1F * fall) - skyward * fall;
        const Vec3 aside = frame.list.facing().left * width;
        frame.list.quad(Layer::glow, {from - aside, from + aside, to + aside, to - aside},
                        with_alpha(white, strength));
        fork = joint == joints / 3 ? to : fork;
        from = to;
    }
    if (fork && joints > 8) {
        draw_stroke(frame, *fork, width / 2, 7, strength, random);
    }
}

// Strokes come in threes, a third of the way round from each other, so that one is often in view.
void draw_lightning(const Frame& frame) {
    constexpr std::uint32_t life = 22;
    constexpr float cloud_base = 520;
    const auto period = static_cast<std::uint32_t>(frame.day.lightning);
    const std::uint32_t age = frame.world.ticks % period;
    if (age >= life) {
        return;
    }
    Random random{frame.world.ticks / period};
    const float bearing = random.between(0, 120);
    const float strength = 1 - to_float(age * age) / (life * life);
    for (const float turn : {0.F, 120.F, 240.F}) {
        const Vec3 top = level(frame.eye) + skyward * cloud_base +
                         rotation({bearing + turn}).forward * random.between(1100, 1600);
        draw_stroke(frame, top, 4.5F, 12, strength, random);
        draw_glow(frame.list, top, 420, with_alpha(frame.day.cloud[4], 0.8F * strength));
    }
}

// The stroke that lights a tree, from the tree up.
void draw_strike(const Frame& frame, Vec3 from, float strength) {
    Random random{static_cast<std::uint64_t>(floor_to_int(from.x))};
    const Vec3 aside = frame.list.facing().left * 2.5F;
    draw_glow(frame.list, from, 70, with_alpha(white, 0.7F * strength));
    for (int joint = 0; joint < 12; ++joint) {
        const Vec3 to = from + level(random.in_sphere()) * 34 + skyward * 36;
        frame.list.quad(Layer::glow, {from - aside, from + aside, to + aside, to - aside},
                        with_alpha(white, strength));
        from = to;
    }
}

// Curtains of light that hang round the horizon and ripple. Smooth shading is too dear for a
// handheld, which gets only their bright hem.
void draw_aurora(const Frame& frame) {
    constexpr int folds = 90;
    constexpr float range = 5200;
    const float drift = to_float(frame.world.ticks % 1440) / 4;
    const bool brief = frame.list.low_detail();
    const auto hem = [&](int fold) {
        const float bearing = to_float(fold) * (360.F / folds);
        const float rise = 10 + 4 * sin_deg(3 * bearing) + 1.6F * sin_deg(11 * bearing + drift);
        return frame.eye + rotation({bearing, rise}).forward * range;
    };
    Vec3 from = hem(0);
    for (int fold = 0; fold < folds; ++fold) {
        const Vec3 to = hem(fold + 1);
        const float strength = 0.35F + 0.3F * sin_deg(to_float(fold) * 16 - drift) +
                               to_float(scatter(3, fold, 0) % 8) * 0.025F;
        const Vec3 up = skyward * (strength * (brief ? 500.F : 2000.F));
        if (frame.list.sees(from + up / 2, 900)) {
            const Color lit = with_alpha(frame.day.cloud[4], strength * (brief ? 0.5F : 0.9F));
            const Color top = brief ? lit : with_alpha(frame.art.shell[0], 0);
            frame.list.quad(Layer::glow, {vertex(from, lit), vertex(to, lit), vertex(to + up, top),
                                          vertex(from + up, top)});
        }
        from = to;
    }
}

} // namespace

Vec3 cloud_place(const Island& island, int number) {
    Random random{island.seed() + static_cast<std::uint64_t>(number) * 977};
    // A sunflower's spiral spreads any number of them evenly.
    const Vec3 way = rotation({to_float(number) * 137.5F + random.between(0, 40)}).forward;
    return way * (430 * std::sqrt(to_float(number) + 0.6F)) + skyward * random.between(350, 520);
}

void draw_weather(const Frame& frame) {
    draw_clouds(frame);
    if (frame.day.aurora) {
        draw_aurora(frame);
    }
    draw_rain(frame);
    if (frame.day.lightning > 0 && !frame.view.reduce_flashing) {
        draw_lightning(frame);
    }
    constexpr int strike_life = 24;
    const Progress& progress = frame.world.progress;
    const Wave& wave = frame.now.wave();
    if (wave.hazard == Hazard::lightning && progress.wave_time >= wave.hazard_interval &&
        progress.debrief == 0 && !frame.view.reduce_flashing &&
        progress.wave_time % wave.hazard_interval < strike_life) {
        draw_strike(frame, progress.strike,
                    1 - to_float(progress.wave_time % wave.hazard_interval) / strike_life);
    }
}

} // namespace halfspace::flight
