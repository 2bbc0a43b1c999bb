// Loop's camera and sea, and the order in which a frame is put together.
#include "loop/view/frame.hpp"

namespace halfspace::loop {
namespace {

// Degrees from the top of the picture to the bottom, and what speed and the wide camera add.
constexpr float lens = 56;
constexpr float rush_lens = 16;
constexpr float wide_lens = 16;

// The dots that the arcade's results take across the middle of the picture.
constexpr float results_width = 224;

// After the last goal the runner stands aside, in what the results leave of the picture.
float yaw_for_results(const Frame& frame, float yaw, float field_of_view) {
    const World& world = frame.world;
    if (world.race.phase != Phase::finished || !is_last_course(world, frame.rules)) {
        return yaw;
    }
    const float share = std::min(0.5F + results_width / 2 / to_float(frame.list.width()), 0.78F);
    const float aside = atan2_deg(share * frame.list.aspect() * sin_deg(field_of_view / 2),
                                  cos_deg(field_of_view / 2));
    const float wanted = attitude_towards(world.runner.body.position - world.rig.eye).yaw - aside;
    return mix_degrees(yaw, wanted, smooth_step(to_float(world.race.phase_ticks - 40) / 60));
}

Camera camera_for(const Frame& frame) {
    const Rig& rig = frame.world.rig;
    const View& view = frame.view;
    const float aspect = frame.list.aspect();
    const Vec3 way = rig.focus - rig.eye;
    Attitude attitude = attitude_towards(way);
    attitude.roll = view.reduce_shake ? 0 : rig.heading.roll * (1 - rig.side);
    if (std::abs(rig.heading.pitch) > 45 ||
        (std::abs(rig.heading.roll) > 20 && rig.side == 0 && !view.reduce_shake)) {
        // Over a planet's edge and on a wall, the sky is no guide to which way is up.
        attitude = attitude_of(axes_along(way, rotation(rig.heading).up));
    }
    // A narrow picture needs a wider lens to see as far along a side view.
    const float narrow = clamp((1.7F - aspect) * 22, 0, 16) * rig.side;
    const float rush = view.reduce_shake ? 0.5F : rig.rush;
    const float field_of_view = lens + rush_lens * rush * (1 - 0.6F * rig.side) + narrow +
                                wide_lens * camera_share(view, 1);
    attitude.yaw = yaw_for_results(frame, attitude.yaw, field_of_view);
    Camera camera = camera_at(rig.eye, attitude, field_of_view, 10);
    camera.reach = sky_radius + 50;
    return fitted(camera, aspect);
}

// The side of a facet, and how far off its glints are seen, in metres.
constexpr float fine_cell = 27;
constexpr float coarse_cell = 38;
constexpr float glint_range = 120;

// A corner of the sea's grid, which is nudged at random and bobs in its own time.
struct Corner {
    Vec3 position;
    /// From 0 to 1.
    float lift;
};

// From 0 up to 1 and back, smoothly, in 512 steps.
float bob(std::uint32_t step) {
    return smooth_step(std::abs(to_float(step % 512) / 256 - 1));
}

std::uint32_t cell_bits(int x, int z) {
    const std::uint64_t key =
        std::uint64_t{static_cast<std::uint32_t>(x)} << 32U | static_cast<std::uint32_t>(z);
    return static_cast<std::uint32_t>(Random{key}.bits());
}

Corner corner_at(int x, int z, std::uint32_t ticks, float swell, float cell) {
    const std::uint32_t bits = cell_bits(x, z);
    const float lift = bob((bits >> 16U) + ticks * 2);
    return {{(to_float(x) + to_float(bits & 255U) / 512) * cell, (lift - 1) * swell,
             (to_float(z) + to_float(bits >> 8U & 255U) / 512) * cell},
            lift};
}

// Slivers of light that swell and shrink on a facet, lying across the line of sight.
void draw_glints(const Frame& frame, TriangleWriter& triangles, const std::array<Vec3, 3>& facet,
                 std::uint32_t bits, Color color) {
    const Vec3 across = normalized(scaled(frame.list.facing().left, {1, 0, 1}), {1, 0, 0});
    const Vec3 along{-across.z, 0, across.x};
    for (std::size_t i = 0; i < 3; ++i, bits >>= 9U) {
        const Vec3 centre = mix(facet[i], mix(facet[(i + 1) % 3], facet[(i + 2) % 3], 0.4F),
                                0.25F + to_float(bits & 7U) / 16) +
                            Vec3{0, 0.2F, 0};
        const float near = clamp(3 - 3 * length(centre - frame.eye) / glint_range, 0, 1);
        const float size = 2.2F * bob(bits + frame.ticks * 3) * near;
        triangles.add(centre + across * size, centre - across * size,
                      centre + along * (size * 0.35F), color);
    }
}

// Rolling facets round the eye, out to the end of its range.
void draw_sea(const Frame& frame, const SeaStyle& style) {
    const float cell = frame.list.low_detail() ? coarse_cell : fine_cell;
    const int reach = floor_to_int(frame.range / cell) + 1;
    each_square_near(frame.eye, cell, reach, [&](int x, int z) {
        const Vec3 low{to_float(x) * cell, -style.swell, to_float(z) * cell};
        const Vec3 high = low + Vec3{1.5F * cell, style.swell, 1.5F * cell};
        const Vec3 way = mix(low, high, 0.5F) - frame.eye;
        if (dot(way, frame.list.facing().forward) < -2 * cell ||
            dot(way, way) > frame.range * frame.range || !frame.list.sees(low, high)) {
            return;
        }
        TriangleWriter triangles(frame.list, Layer::solid, 8);
        const auto corner = [&](int dx, int dz) {
            return corner_at(x + dx, z + dz, frame.ticks, style.swell, cell);
        };
        const auto facet = [&](const Corner& a, const Corner& b, const Corner& c) {
            const float distance = length((a.position + b.position + c.position) / 3 - frame.eye);
            const Color color =
                mix_colors(style.trough, style.crest, 0.25F + (a.lift + b.lift - c.lift) * 0.4F);
            triangles.add(a.position, b.position, c.position, frame.fog.apply(color, distance));
            if (distance < glint_range && style.swell < 1) {
                draw_glints(frame, triangles, {a.position, b.position, c.position},
                            cell_bits(floor_to_int(b.position.x), floor_to_int(b.position.z)),
                            frame.fog.apply(style.glint, distance));
            }
        };
        const Corner first = corner(0, 0);
        const Corner opposite = corner(1, 1);
        facet(first, corner(0, 1), opposite);
        facet(opposite, corner(1, 0), first);
    });
}

// Beyond the sea's last facet, where there would be only haze: heaps of cloud, dunes or long waves,
// one to a square of this side and out to this distance, in metres.
constexpr float bank_cell = 105;
constexpr float bank_range = 820;

void draw_bank(const Frame& frame, const SeaStyle& style, Vec3 foot, std::uint32_t bits) {
    const float distance = length(foot - frame.eye);
    // Each rises out of the haze, and sinks into it again before the sea itself is seen.
    const float risen = smooth_step((distance - frame.range * 0.8F) / 70) *
                        smooth_step((bank_range - distance) / 120);
    const float wide = (34 + to_float(bits & 31U)) * (0.5F + risen / 2);
    const float high =
        std::min(2.5F + style.swell * 3, 18.F) * (0.7F + to_float(bits >> 5U & 15U) / 24) * risen;
    if (risen <= 0 || !frame.list.sees(foot, wide)) {
        return;
    }
    const Vec3 left = normalized(cross(skyward, foot - frame.eye), {1, 0, 0});
    const float flip = (bits & 512U) != 0 ? 1.F : -1.F;
    const auto at = [&](float across, float up) {
        return foot + left * (across * flip * wide) + skyward * (up * high);
    };
    const float contrast = risen * (1 - 0.6F * distance / bank_range);
    const Color light = mix_colors(frame.weather.haze, style.crest, 0.62F * contrast);
    const Color dark = mix_colors(frame.weather.haze, style.trough, 0.34F * contrast);
    TriangleWriter triangles(frame.list, Layer::solid, 5);
    const auto facet = [&](Vec3 a, Vec3 b, Vec3 c, Color color) {
        triangles.add(a, flip > 0 ? b : c, flip > 0 ? c : b, color);
    };
    const Vec3 hollow = at(-0.15F, 0.1F);
    facet(at(1, 0), hollow, at(0.6F, 0.62F), light);
    facet(at(0.6F, 0.62F), hollow, at(0.15F, 1), light);
    facet(at(0.15F, 1), hollow, at(-0.35F, 0.85F), light);
    facet(at(-0.35F, 0.85F), hollow, at(-1, 0), dark);
    facet(at(1, 0), at(-1, 0), hollow, dark);
}

void draw_banks(const Frame& frame, const SeaStyle& style) {
    const int reach = floor_to_int(bank_range / bank_cell) + 1;
    each_square_near(frame.eye, bank_cell, reach, [&](int x, int z) {
        const std::uint32_t bits = cell_bits(x, z);
        const Vec3 foot{(to_float(x) + to_float(bits & 255U) / 300) * bank_cell, 0,
                        (to_float(z) + to_float(bits >> 8U & 255U) / 300) * bank_cell};
        if (dot(foot - frame.eye, frame.list.facing().forward) > 0) {
            draw_bank(frame, style, foot, bits >> 16U);
        }
    });
}

// In the ending, the post that the last boss had stolen comes floating down.
void draw_post(const Frame& frame) {
    const int ticks = ending_clock(frame.world, frame.rules);
    const Rotation view = rotation({attitude_towards(frame.list.facing().forward).yaw});
    for (int i = 0; i < 14 && ticks > i * 25; ++i) {
        const int age = (ticks - i * 25) % 420;
        const Vec3 spread = scaled(Random{static_cast<std::uint64_t>(i)}.in_sphere(), {20, 0, 9});
        const Vec3 at = frame.eye + view * (spread + Vec3{0, 22 - to_float(age) * 0.075F, 22});
        const Pose pose{at, rotation({to_float(age + i * 40), 0, 14 * sin_deg(to_float(age) * 3)})};
        if (frame.list.sees(at, 5)) {
            frame.art.parcel.draw(frame, pose, {.scale = 0.7F});
            frame.art.parachute.draw(frame.list, pose);
        }
    }
}

// Streaks along the stretch ahead, which fly the way that its wind blows.
void draw_wind(const Frame& frame) {
    constexpr float spacing = 2;
    const Road& road = frame.course.roads[frame.world.runner.spot.road];
    const int first = floor_to_int(distance_run(frame.world, frame.rules) / spacing);
    for (int i = first; i < first + 44; ++i) {
        const float place = road.place_at(to_float(i) * spacing);
        const Section& section = road.at(place);
        if ((section.lift == 0 && section.wind.x == 0 && section.wind.y == 0) ||
            (frame.list.low_detail() && i % 2 != 0)) {
            continue;
        }
        Random random{static_cast<std::uint64_t>(i)};
        const float age =
            to_float((frame.ticks + static_cast<std::uint32_t>(random.below(40))) % 40) / 40;
        const Vec3 way = normalized({section.wind.x, section.lift, section.wind.y});
        const float left = random.between(-1, 1) * (section.half_width + 1);
        const Vec3 middle{left, random.between(0.5F, 5) + section.lift / 3, 0};
        const Pose pose = road.surface(place);
        const Vec3 head = pose * (middle + way * (age * 20 - 10));
        draw_streak(frame.list, Layer::glow, head, head - pose.rotation * way * 7, 0.16F,
                    with_alpha(white, 3 * age * (1 - age)));
    }
}

// Short slanting streaks, which fall through a box in front of the eye.
void draw_rain(const Frame& frame) {
    constexpr std::uint32_t fall_ticks = 14;
    const auto drops = static_cast<std::uint32_t>(frame.weather.rain);
    for (std::uint32_t i = 0; i < drops; i += frame.list.low_detail() ? 2U : 1U) {
        const std::uint32_t age = frame.ticks + i * 5;
        const Vec3 place = scaled(Random{age / fall_ticks * drops + i}.in_sphere(), {17, 7, 4});
        const Vec3 fall{1.6F, -5, 0};
        const Vec3 head = frame.eye + frame.list.facing() * (place + Vec3{0, 0, 13}) +
                          fall * (to_float(age % fall_ticks) / fall_ticks - 0.5F);
        draw_streak(frame.list, Layer::glow, head, head - fall * 0.3F, 0.09F,
                    with_alpha(frame.hues.steel[3], 0.6F));
    }
}

} // namespace

void Frame::draw_shadow(const Pose& ground, float radius) const {
    const auto at = [&](float left, float ahead) {
        return ground * Vec3{left * radius, decal_height, ahead * radius};
    };
    const Color color = with_alpha(weather.light.shadow, 0.5F);
    list.quad(Layer::shadow, {at(1, 0), at(0.5F, -0.87F), at(-0.5F, -0.87F), at(-1, 0)}, color);
    list.quad(Layer::shadow, {at(-1, 0), at(-0.5F, 0.87F), at(0.5F, 0.87F), at(1, 0)}, color);
}

void draw_frame(const KitFrame<World, Rules, Art>& kit) {
    const Frame frame{kit};
    DrawList& list = frame.list;
    list.look(frame.camera(std::array{camera_for(frame)}));
    list.keep_in_view(frame.world.runner.body.position, 0.8F);
    draw_runner(frame);
    draw_things(frame);
    draw_chase(frame);
    draw_wind(frame);
    draw_rain(frame);
    draw_post(frame);
    frame.draw_effects();
    draw_roads(frame);
    frame.setting.scenery.draw(frame);
    draw_sea(frame, frame.setting.sea);
    draw_banks(frame, frame.setting.sea);
    frame.setting.sky.draw(list);
    if (frame.view.hud) {
        draw_hud(frame);
    }
}

} // namespace halfspace::loop
