#include "flight/sim/island.hpp"

#include "flight/sim/airframe.hpp"
#include "math/random.hpp"

#include <algorithm>

namespace halfspace::flight {
namespace {

// In metres.
constexpr float tree_line_low = 5;
constexpr float clearing_radius = 60;
constexpr float airfield_margin = 64;

// Smooth noise from -1 to 1, whose bumps are about `size` metres apart.
float noise(std::uint32_t seed, Vec3 point, float size) {
    const int x = floor_to_int(point.x / size);
    const int z = floor_to_int(point.z / size);
    const float across = smooth_step(point.x / size - to_float(x));
    const float along = smooth_step(point.z / size - to_float(z));
    const auto corner = [&](int right, int on) {
        return to_float(scatter(seed, x + right, z + on) >> 16U) / 32768 - 1;
    };
    return mix(mix(corner(0, 0), corner(1, 0), across), mix(corner(0, 1), corner(1, 1), across),
               along);
}

float natural_height(std::uint32_t seed, Vec3 point, float hills) {
    const float out = length(point) / map_reach;
    // Above 0 is land. It falls away at the rim, so the map's edge is always deep sea.
    const float land = 0.78F - 1.12F * out * out + 0.3F * noise(seed, point, 520) +
                       0.13F * noise(seed + 1, point, 190) + 0.03F * noise(seed + 2, point, 70) -
                       0.7F * smooth_step((out - 0.86F) / 0.14F);
    if (land < 0) {
        return std::max(land * 110, sea_bed);
    }
    const Vec3 skewed{point.x * 0.8F + point.z * 0.6F, 0, point.z * 0.8F - point.x * 0.6F};
    const float ridge = 1 - std::abs(noise(seed + 3, skewed, 560));
    const float relief = 0.62F * ridge * ridge + 0.2F * noise(seed + 4, point, 270) +
                         0.05F * noise(seed + 5, skewed, 85) + 0.2F;
    return 50 * land * (1 - land / 2) + hills * smooth_step(land * 1.35F) * std::max(relief, 0.F);
}

// The airfield is level, and a valley leads to each end of it.
float graded_height(Vec3 point, float height) {
    const float field = Airstrip::centre.y;
    const float beyond = Airstrip::distance({0, 0, point.z});
    const float valley = 1 - smooth_step((std::abs(point.x) - 40) / 420);
    height = mix(height, std::min(height, field + beyond * beyond / 1500), valley);
    return mix(field, height, smooth_step((Airstrip::distance(point) - airfield_margin) / 190));
}

} // namespace

void Island::grow() {
    const auto seed = static_cast<std::uint32_t>(Random{seed_}.bits());
    for (int z = 0; z <= map_cells; ++z) {
        for (int x = 0; x <= map_cells; ++x) {
            const Vec3 point = Post{x, z}.at(0);
            plots_[Post{x, z}.index()] = {
                .height = graded_height(point, natural_height(seed, point, geography_.hills)),
                .grain = static_cast<std::uint8_t>(scatter(seed, x, z))};
        }
    }
    plant();
    clear();
    const auto wooded = [](const Plot& plot) { return plot.wooded(); };
    trees_ = std::max(static_cast<int>(std::count_if(plots_.begin(), plots_.end(), wooded)), 1);
}

void Island::plant() {
    const auto seed = static_cast<std::uint32_t>(Random{seed_ + 1}.bits());
    for (int z = 1; z < map_cells; ++z) {
        for (int x = 1; x < map_cells; ++x) {
            Plot& plot = plots_[Post{x, z}.index()];
            const Vec3 point = Post{x, z}.at(0);
            const float steepness =
                length({(*this)[{x + 1, z}].height - (*this)[{x - 1, z}].height, 0,
                        (*this)[{x, z + 1}].height - (*this)[{x, z - 1}].height}) /
                (2 * cell_size);
            const float chance = to_float(scatter(seed, x, z) >> 24U) / 256 - 0.5F;
            const float altitude = plot.height / (geography_.hills + 25) + chance * 0.08F;
            const float openness = 0.5F + 0.5F * noise(seed, point, 210) + chance * 0.16F;
            const float kind = noise(seed + 1, point, 260) + chance * 0.9F + altitude * 0.95F;
            if (steepness > 0.95F || altitude > 0.95F) {
                plot.cover = Cover::rock;
            } else if (altitude > 0.84F) {
                plot.cover = Cover::heath;
            } else if (plot.height > tree_line_low && openness < geography_.woods &&
                       Airstrip::distance(point) > airfield_margin) {
                plot.cover = kind > 0.1F ? Cover::pine : kind > -0.55F ? Cover::oak : Cover::maple;
            }
        }
    }
}

void Island::clear() {
    Random random{seed_ + 2};
    for (std::size_t made = 0; made < clearings_.size(); ++made) {
        // The first fit place, or else the last one tried.
        Vec3& site = clearings_[made];
        for (int attempt = 0; attempt < 200; ++attempt) {
            const Post post = post_near(random.in_sphere() * (map_reach * 0.8F));
            site = post.at((*this)[post].height);
            const auto crowds = [&](Vec3 other) { return length(level(other - site)) < 190; };
            if ((*this)[post].wooded() && Airstrip::distance(site) > 330 &&
                std::none_of(clearings_.data(), &site, crowds)) {
                break;
            }
        }
        each_post_within(site, clearing_radius, [&](Post post, float distance) {
            Plot& plot = plots_[post.index()];
            plot.cover = Cover::heath;
            plot.height = mix(site.y, plot.height, smooth_step(distance / clearing_radius * 2 - 1));
        });
    }
}

void Scars::befall(const Island& island, Post post, Fate fate) {
    trees_lost += Ground{island, *this}.green(post) ? 1 : 0;
    std::uint8_t& mark = marks[post.index()];
    mark = static_cast<std::uint8_t>((mark & ~3U) | static_cast<unsigned>(fate));
}

void Scars::dig(const Island& island, Vec3 centre, float radius, float depth) {
    each_post_within(centre, radius, [&](Post post, float distance) {
        if (island[post].height <= sea_bed || Airstrip::distance(post.at(0)) < cell_size) {
            return;
        }
        befall(island, post, Fate::felled);
        std::uint8_t& mark = marks[post.index()];
        const int deeper = round_to_int(depth * (1 - distance / radius) / depth_step);
        mark = static_cast<std::uint8_t>(std::min(mark / 4 + deeper, 63) * 4 + mark % 4);
    });
}

float Ground::surface(Vec3 point) const {
    const float across = clamp((point.x + map_reach) / cell_size, 0, map_cells);
    const float along = clamp((point.z + map_reach) / cell_size, 0, map_cells);
    const int x = std::min(static_cast<int>(across), map_cells - 1);
    const int z = std::min(static_cast<int>(along), map_cells - 1);
    const float u = across - to_float(x);
    const float v = along - to_float(z);
    const float first = height({x, z});
    const float last = height({x + 1, z + 1});
    const float side = height(u > v ? Post{x + 1, z} : Post{x, z + 1});
    return std::max(first + (side - first) * std::max(u, v) + (last - side) * std::min(u, v), 0.F);
}

Vec3 Ground::impact(Vec3 from, Vec3 velocity, float gravity) const {
    constexpr float stride = 0.15F;
    constexpr int max_strides = 200;
    Vec3 point = from;
    float above = clearance(point);
    for (int i = 1; i <= max_strides && above > 0; ++i) {
        const float time = to_float(i) * stride;
        const Vec3 next = from + velocity * time - Vec3{0, gravity * time * time / 2, 0};
        const float next_above = clearance(next);
        point = next_above > 0 ? next : mix(point, next, above / (above - next_above));
        above = next_above;
    }
    return {point.x, surface(point), point.z};
}

} // namespace halfspace::flight
