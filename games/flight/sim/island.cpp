#include "flight/sim/island.hpp"

#include "flight/sim/airframe.hpp"
#include "math/random.hpp"
#include "math/trig.hpp"

#include <algorithm>

namespace halfspace::flight {
namespace {

// In metres.
constexpr float tree_line_low = 5;
constexpr float clearing_radius = 60;
constexpr float airfield_margin = 64;
constexpr float lake_radius = 118;
constexpr float river_half_width = 50;
constexpr float crater_radius = 95;
constexpr float village_radius = 58;
// A village has forest round it for this far, so that fire can reach it.
constexpr float village_woods = 230;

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

float natural_height(std::uint32_t seed, Vec3 point, const Geography& geography) {
    const float hills = geography.hills;
    const float out = length(point) / map_reach;
    // Above 0 is land. It falls away at the rim, so the map's edge is always deep sea.
    float land = 0.78F - 1.12F * out * out + 0.3F * noise(seed, point, 520) +
                 0.13F * noise(seed + 1, point, 190) + 0.03F * noise(seed + 2, point, 70) -
                 0.7F * smooth_step((out - 0.86F) / 0.14F);
    if (geography.bays > 0) {
        land -= geography.bays * out * (0.45F + 0.75F * noise(seed + 6, point, 240));
    }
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
    // Lakes lie in a horseshoe that is open towards the airstrip.
    Random random{seed_ + 3};
    lakes_ = {};
    for (int lake = 0; lake < geography_->lakes; ++lake) {
        const float share =
            (to_float(lake) + random.between(0.3F, 0.7F)) / to_float(geography_->lakes);
        const float out = geography_->volcano > 0 ? 640 : 470;
        lakes_.add(rotation({mix(-165, 165, share)}).forward * (out + random.between(0, 70)));
    }
    peak_ = 0;
    for (int z = 0; z <= map_cells; ++z) {
        for (int x = 0; x <= map_cells; ++x) {
            const Vec3 point = Post{x, z}.at(0);
            const float height =
                graded_height(point, carved(point, natural_height(seed, point, *geography_)));
            plots_[Post{x, z}.index()] = {.height = height,
                                          .grain = static_cast<std::uint8_t>(scatter(seed, x, z))};
            peak_ = std::max(peak_, height);
        }
    }
    plant();
    // Turrets that arrive beside the player make clearings of their own.
    if (geography_->villages == 0) {
        clear();
    }
    chart_shore();
    settle();
    raise_arches();
    const auto wooded = [](const Plot& plot) { return plot.wooded(); };
    trees_ = std::max(static_cast<int>(std::count_if(plots_.begin(), plots_.end(), wooded)), 1);
}

// The height of a point once the volcano, the canyon and the lakes have been made.
float Island::carved(Vec3 point, float height) const {
    const auto seed = static_cast<std::uint32_t>(seed_);
    const auto flooded = [&](float share) { return std::min(mix(sea_bed, height, share), height); };
    if (geography_->volcano > 0 && length(point) < 620) {
        const float out = length(point);
        const float slope = std::min((620 - out) / (620 - crater_radius), 1.F);
        const float cone = slope * slope * (1 + 0.07F * noise(seed, point, 60));
        height = mix(height, geography_->volcano, cone) -
                 45 * (1 - smooth_step(out / crater_radius * 2.5F - 1.5F));
    }
    if (geography_->canyon > 0) {
        const float aside = std::abs(point.z - river(point.x).z);
        height +=
            geography_->canyon * smooth_step(height / 30) * (1 - smooth_step(aside / 380 - 0.3F));
        height = flooded(smooth_step((aside - river_half_width) / 100));
    }
    for (const Vec3 lake : lakes()) {
        if (const float out = length(point - lake) - lake_radius; out < 230) {
            height = flooded(smooth_step((out + 28 * noise(seed, point, 110)) / 200));
        }
    }
    return height;
}

Vec3 Island::river(float x) const {
    return {x, 0, 120 + 105 * sin_deg(to_float(seed_ % 360) + clamp(x, -1e4F, 1e4F) * 0.33F)};
}

void Island::chart_shore() {
    std::array<float, shore_points> last_land{};
    for (std::size_t i = 0; i < last_land.size(); ++i) {
        const Vec3 way = rotation({to_float(i) * 360 / shore_points}).forward;
        float& out = last_land[i] = map_reach;
        while (out > 400 && (*this)[post_near(way * out)].height < -4) {
            out -= cell_size;
        }
    }
    // Ships cut across the mouths of bays.
    for (std::size_t i = 0; i < shore_.size(); ++i) {
        shore_[i] = std::max({last_land[(i + shore_points - 1) % shore_points], last_land[i],
                              last_land[(i + 1) % shore_points]});
    }
}

Vec3 Island::offshore(Vec3 direction, float beyond) const {
    const Vec3 way = normalized(level(direction), {0, 0, 1});
    const float along = clamp(atan2_deg(way.x, way.z) / 360 + 1, 0, 2) * shore_points;
    const auto first = static_cast<std::size_t>(along);
    return way * (beyond + mix(shore_[first % shore_points], shore_[(first + 1) % shore_points],
                               along - to_float(first)));
}

Vec3 Island::water_near(Vec3 point) const {
    point = level(point);
    Vec3 best = offshore(point, 130);
    const auto consider = [&](Vec3 water) {
        best = length(water - point) < length(best - point) ? water : best;
    };
    std::for_each(lakes().begin(), lakes().end(), consider);
    return best;
}

// Villages are built on gentle ground, a short flight from water and well apart.
void Island::settle() {
    Random random{seed_ + 4};
    villages_ = {};
    for (int made = 0; made < geography_->villages; ++made) {
        Post best;
        float least = 0;
        for (int attempt = 0; attempt < 120; ++attempt) {
            const Post post = post_near(random.in_sphere() * (map_reach * 0.75F));
            const Vec3 site = post.at(0);
            const float height = (*this)[post].height;
            float cost = std::abs(length(water_near(site) - site) - 330) +
                         std::abs(height - 45) * 3 + (height < 14 ? 1000.F : 0.F) +
                         std::max(length(site) - 600, 0.F) +
                         3 * std::max(330 - Airstrip::distance(site), 0.F);
            for (const Vec3 other : villages()) {
                cost += 2 * std::max(600 - length(level(other) - site), 0.F);
            }
            if (geography_->canyon > 0) {
                cost += 3 * std::max(330 - length(river(site.x) - site), 0.F);
            }
            if (attempt == 0 || cost < least) {
                best = post;
                least = cost;
            }
        }
        const Vec3 site = best.at(std::max((*this)[best].height, tree_line_low));
        villages_.add(site);
        each_post_within(site, village_woods, [&](Post post, float distance) {
            Plot& plot = plots_[post.index()];
            plot.height = mix(site.y, plot.height, smooth_step(distance / village_radius - 0.7F));
            if (distance < village_radius) {
                plot.cover = (post.x + post.z) % 2 == 0 ? Cover::house : Cover::meadow;
            } else if (!plot.wooded() && plot.height > tree_line_low && plot.cover != Cover::rock &&
                       Airstrip::distance(post.at(0)) > airfield_margin) {
                plot.cover = plot.grain % 3 == 0 ? Cover::pine : Cover::oak;
            }
        });
    }
}

// Arches span the river, if there is one, and then stand in the lakes and off the coast.
void Island::raise_arches() {
    Random random{seed_ + 5};
    arches_ = {};
    const int over_river = geography_->canyon > 0 ? std::min(geography_->arches, 4) : 0;
    for (int made = 0; made < geography_->arches; ++made) {
        const auto lake = static_cast<std::size_t>(made - over_river);
        Vec3 place = offshore(rotation({random.between(0, 360)}).forward, 40);
        Vec3 way = cross(skyward, place);
        if (made < over_river) {
            place = river(-600 + 400 * to_float(made));
            way = river(place.x + 20) - river(place.x - 20);
        } else if (lake < lakes().size()) {
            way = lakes()[lake];
            place = way + normalized(cross(skyward, way)) * lake_radius;
        }
        arches_.add({{place, axes_along(way, skyward)}});
    }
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
            const float altitude = plot.height / (geography_->hills + geography_->canyon +
                                                  geography_->volcano * 0.2F + 25) +
                                   chance * 0.08F;
            const float openness = 0.5F + 0.5F * noise(seed, point, 210) + chance * 0.16F;
            const float kind = noise(seed + 1, point, 260) + chance * 0.9F + altitude * 0.95F;
            // Lava fills the crater, and runs down the cone in a few tongues.
            const float out = length(point);
            if (geography_->volcano > 0 && out < 330 &&
                (out < crater_radius * 0.7F ||
                 std::abs(noise(seed + 2, normalized(point) * 150 + point * 0.12F, 110)) <
                     0.13F * (1.15F - out / 330))) {
                plot.cover = Cover::lava;
            } else if (steepness > 0.95F || altitude > 0.95F ||
                       (geography_->volcano > 0 && out < 300)) {
                plot.cover = Cover::rock;
            } else if (altitude > 0.84F) {
                plot.cover = Cover::heath;
            } else if (plot.height > tree_line_low && openness < geography_->woods &&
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
    if (island[post].wooded()) {
        const int lost =
            (this->fate(post) == Fate::untouched ? 1 : 0) - (fate == Fate::untouched ? 1 : 0);
        trees_lost += lost;
        homes_lost += island[post].cover == Cover::house ? lost : 0;
    }
    std::uint8_t& mark = marks[post.index()];
    mark = static_cast<std::uint8_t>((mark & ~3U) | static_cast<unsigned>(fate));
}

void Scars::dig(const Island& island, Vec3 centre, float radius, float depth) {
    each_post_within(centre, radius, [&](Post post, float distance) {
        // Only fire takes homes, or one bomb meant as water would end a campaign.
        if (island[post].height <= sea_bed || Airstrip::distance(post.at(0)) < cell_size ||
            island[post].cover == Cover::house) {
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
