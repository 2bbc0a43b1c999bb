#include "flight/sim/wildfire.hpp"

#include <algorithm>

namespace halfspace::flight {
namespace {

// In metres: flames this near to each other are one fire.
constexpr float cluster_radius = 60;
// The share of the way to its forecast that the wind turns in a tick.
constexpr float wind_easing = 0.008F;

bool within(Post post, Vec3 centre, float radius) {
    const Vec3 offset = post.at(centre.y) - centre;
    return dot(offset, offset) < radius * radius;
}

} // namespace

int Wildfire::count_within(Vec3 centre, float radius) const {
    int count = 0;
    each([&](Post post) { count += within(post, centre, radius) ? 1 : 0; });
    return count;
}

void FireFront::light(Post post) const {
    const auto soaks = [&](const WetPatch& patch) {
        return patch.ticks > 0 && within(post, patch.centre, patch.radius);
    };
    if (!Ground{island, scars}.green(post) ||
        std::any_of(fire.wet.begin(), fire.wet.end(), soaks)) {
        return;
    }
    for (Flame& flame : fire.flames) {
        if (flame.fuel == 0) {
            flame = {static_cast<std::uint8_t>(post.x), static_cast<std::uint8_t>(post.z),
                     static_cast<std::uint8_t>(
                         round_to_int(2 * rules.burn_time *
                                      (island[post].cover == Cover::house ? 2.F : 1.F)) +
                         island[post].grain % 4)};
            ++fire.burning;
            scars.befall(island, post, Fate::burning);
            return;
        }
    }
}

void FireFront::light(Vec3 centre, float radius) const {
    each_post_within(centre, radius, [&](Post post, float /*distance*/) { light(post); });
}

int FireFront::douse(Vec3 centre, float radius) const {
    int saved = 0;
    for (Flame& flame : fire.flames) {
        if (flame.fuel > 0 && within(flame.post(), centre, radius)) {
            flame.fuel = 0;
            --fire.burning;
            if (scars.fate(flame.post()) == Fate::burning) {
                scars.befall(island, flame.post(), Fate::untouched);
                ++saved;
            }
        }
    }
    fire.doused = std::min(fire.doused + saved, Status::top_score);
    const auto drier = [](const WetPatch& a, const WetPatch& b) { return a.ticks < b.ticks; };
    *std::min_element(fire.wet.begin(), fire.wet.end(), drier) = {centre, radius,
                                                                  to_ticks(rules.wet_time)};
    return saved;
}

void FireFront::leap(Post from, float fury, Random& random) const {
    constexpr float diagonal = 0.7F;
    fury *= island.near_village(from.at(0), alarm_radius) ? rules.tinder : 1;
    for (int z = std::max(from.z - 1, 0); z <= std::min(from.z + 1, map_cells); ++z) {
        for (int x = std::max(from.x - 1, 0); x <= std::min(from.x + 1, map_cells); ++x) {
            const Post to{x, z};
            if (!Ground{island, scars}.green(to)) {
                continue;
            }
            const float nearness = x != from.x && z != from.z ? diagonal : 1;
            const Vec3 way = Vec3{to_float(x - from.x), 0, to_float(z - from.z)} * nearness;
            const float slope = (island[to].height - island[from].height) * nearness / cell_size;
            const float chance = rules.spread / 2 * fury * nearness *
                                 std::max(1 + rules.wind * dot(fire.wind, way), 0.15F) *
                                 clamp(1 + rules.slope * slope, 0.3F, 3);
            if (random.between(0, 1) < chance) {
                light(to);
            }
        }
    }
}

void FireFront::spread(std::uint32_t ticks, float fury, Random& random) const {
    fire.wind = mix(fire.wind, fire.forecast, wind_easing);
    for (WetPatch& patch : fire.wet) {
        count_down(patch.ticks);
    }
    for (std::size_t i = ticks % Wildfire::beat; i < fire.flames.size(); i += Wildfire::beat) {
        Flame& flame = fire.flames[i];
        if (flame.fuel == 0) {
            continue;
        }
        const Post post = flame.post();
        // A blast may have felled it.
        const bool standing = scars.fate(post) == Fate::burning;
        if (standing && flame.fuel > 1) {
            --flame.fuel;
            leap(post, fury, random);
            continue;
        }
        flame.fuel = 0;
        --fire.burning;
        if (standing) {
            scars.befall(island, post, Fate::burnt);
        }
    }
}

void FireFront::find_hotspot(Vec3 pilot) const {
    Vec3 best;
    float least = 1e9F;
    fire.near_homes = false;
    fire.each([&](Post post) {
        const bool urgent = island.near_village(post.at(0), alarm_radius);
        // It stays with the fire that it was on, or a pilot would be sent to and fro.
        const float cost = length(post.at(pilot.y) - pilot) * 0.3F +
                           std::min(length(post.at(0) - level(fire.hotspot)), 300.F) -
                           (urgent ? 600.F : 0.F) -
                           (island[post].cover == Cover::house ? 400.F : 0.F);
        if (cost < least) {
            least = cost;
            best = post.at(0);
            fire.near_homes = urgent;
        }
    });
    Vec3 sum;
    int count = 0;
    fire.each([&](Post post) {
        if (within(post, best, cluster_radius)) {
            sum += post.at(island[post].height);
            ++count;
        }
    });
    if (count > 0) {
        fire.hotspot = sum / to_float(count);
    }
}

} // namespace halfspace::flight
