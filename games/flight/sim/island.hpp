// The island. An Island is the land and forest that a seed grows, on a grid of posts, and never
// changes; Scars are the craters and burnt trees of a run, and are part of its world; Ground is
// both together.
#pragma once

#include "content/text/toml.hpp"
#include "math/pose.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <vector>

namespace halfspace::flight {

/// The map is a square of this many cells each way, with the origin in its middle.
inline constexpr int map_cells = 160;
/// The side of a cell, in metres.
inline constexpr float cell_size = 16;
/// From the middle of the map to its edge.
inline constexpr float map_reach = map_cells * cell_size / 2;
/// How many corners the cells have in all.
inline constexpr std::size_t post_count = std::size_t{map_cells + 1} * (map_cells + 1);
/// The height of the sea bed at the map's edge and beyond. The sea is at 0.
inline constexpr float sea_bed = -16;

/// A corner of the grid. Each has a height, and room for one tree.
struct Post {
    /// Each from 0 to map_cells.
    int x = 0;
    int z = 0;

    /// Its position in arrays of post_count.
    [[nodiscard]] constexpr std::size_t index() const {
        return static_cast<std::size_t>(z) * (map_cells + 1) + static_cast<std::size_t>(x);
    }

    /// Where it is, at a height.
    [[nodiscard]] constexpr Vec3 at(float height) const {
        return {to_float(x) * cell_size - map_reach, height, to_float(z) * cell_size - map_reach};
    }
};

/// The post of the map that is nearest to a point.
[[nodiscard]] constexpr Post post_near(Vec3 point) {
    const auto line = [](float at) {
        return round_to_int(clamp((at + map_reach) / cell_size, 0, map_cells));
    };
    return {line(point.x), line(point.z)};
}

/// Calls `visit(post, distance)` for each post of the map within `radius` of a point, seen from
/// above.
template <class Visit>
void each_post_within(Vec3 centre, float radius, Visit visit) {
    const Post low = post_near(centre - Vec3{radius, 0, radius});
    const Post high = post_near(centre + Vec3{radius, 0, radius});
    for (int z = low.z; z <= high.z; ++z) {
        for (int x = low.x; x <= high.x; ++x) {
            const Post post{x, z};
            if (const float distance = length(post.at(centre.y) - centre); distance < radius) {
                visit(post, distance);
            }
        }
    }
}

/// The runway, which lies along z on every island.
struct Airstrip {
    static constexpr Vec3 centre{0, 12, -640};
    static constexpr float half_length = 176;
    static constexpr float half_width = 20;

    /// How far a point is from it, seen from above.
    [[nodiscard]] static float distance(Vec3 point) {
        const Vec3 half{half_width, 1e9F, half_length};
        return length(point - clamp(point, centre - half, centre + half));
    }
};

/// What stands at a post. The last four can burn.
enum class Cover : std::uint8_t { meadow, heath, rock, lava, pine, oak, maple, house };

/// The ground at a post.
struct Plot {
    float height = 0;
    Cover cover = Cover::meadow;
    /// Random bits, for the size and place of its tree and the shade of its ground.
    std::uint8_t grain = 0;

    /// Whether a tree or a house stood here.
    [[nodiscard]] bool wooded() const { return cover >= Cover::pine; }
    /// How tall that tree is.
    [[nodiscard]] float tree_height() const { return 17 + to_float(grain >> 4U) * 0.8F; }
};

/// What the rules say of an island.
struct Geography {
    Toml table;
    /// The most that hills add, in metres.
    float hills = table["hills"].number(0, 400);
    /// Roughly the share of the land that is wooded.
    float woods = table["woods"].number(0, 1);
    /// How ragged the coast is, with bays and islets.
    float bays = table["bays"].number_or(0, 0, 1);
    int lakes = table["lakes"].integer_or(0, 0, 6);
    int villages = table["villages"].integer_or(0, 0, 3);
    int arches = table["arches"].integer_or(0, 0, 8);
    /// The heights of the walls of a canyon from coast to coast, and of a volcano in the middle.
    float canyon = table["canyon"].number_or(0, 0, 300);
    float volcano = table["volcano"].number_or(0, 0, 500);
};

/// A half ring of rock that stands in the water, with a gap to fly through.
struct Arch {
    static constexpr float gap_radius = 46;
    static constexpr float outer_radius = 68;
    static constexpr float half_depth = 10;

    /// Its z runs through the gap.
    Pose pose{};
};

/// Hills, coast, forest and landmarks.
class Island {
public:
    /// A Geography must outlast the island.
    explicit Island(const Geography& geography) : geography_(&geography), plots_(post_count) {
        grow();
    }

    /// Becomes the island of a seed, without allocating. It costs nothing if it already is.
    void become(const Geography& geography, std::uint64_t seed) {
        if (seed != seed_ || &geography != geography_) {
            geography_ = &geography;
            seed_ = seed;
            grow();
        }
    }

    /// What it grew from.
    [[nodiscard]] const Geography& geography() const { return *geography_; }
    [[nodiscard]] std::uint64_t seed() const { return seed_; }
    /// The ground at a post.
    [[nodiscard]] const Plot& operator[](Post post) const { return plots_[post.index()]; }
    /// How many trees it has; at least 1, so that a share can be taken.
    [[nodiscard]] int trees() const { return trees_; }
    /// The height of its highest post.
    [[nodiscard]] float peak() const { return peak_; }
    /// Open places in the forest, where turrets can stand.
    [[nodiscard]] const std::array<Vec3, 20>& clearings() const { return clearings_; }
    [[nodiscard]] std::span<const Vec3> villages() const { return villages_.all(); }
    [[nodiscard]] std::span<const Vec3> lakes() const { return lakes_.all(); }
    [[nodiscard]] std::span<const Arch> arches() const { return arches_.all(); }

    /// Whether a point is within `radius` of the middle of a village, seen from above.
    [[nodiscard]] bool near_village(Vec3 point, float radius) const {
        return std::any_of(villages().begin(), villages().end(), [&](Vec3 village) {
            const Vec3 offset{village.x - point.x, 0, village.z - point.z};
            return dot(offset, offset) < radius * radius;
        });
    }
    /// The middle of the canyon's river, which runs along x.
    [[nodiscard]] Vec3 river(float x) const;
    /// The point in a direction from the middle of the map that is `beyond` the last land.
    [[nodiscard]] Vec3 offshore(Vec3 direction, float beyond) const;
    /// The middle of the crater, if there is a volcano.
    [[nodiscard]] Vec3 crater() const { return skyward * (*this)[post_near({})].height; }
    /// The nearest stretch of water that is long enough to skim.
    [[nodiscard]] Vec3 water_near(Vec3 point) const;

private:
    static constexpr int shore_points = 48;

    void grow();
    [[nodiscard]] float carved(Vec3 point, float height) const;
    void plant();
    void clear();
    void chart_shore();
    void settle();
    void raise_arches();

    const Geography* geography_;
    std::uint64_t seed_ = 0;
    std::vector<Plot> plots_;
    std::array<Vec3, 20> clearings_{};
    Few<Vec3, 3> villages_;
    Few<Vec3, 6> lakes_;
    Few<Arch, 8> arches_;
    /// How far out the land ends, all round.
    std::array<float, shore_points> shore_{};
    int trees_ = 1;
    float peak_ = 0;
};

/// Random bits that depend on a seed and a place on a grid alone.
[[nodiscard]] constexpr std::uint32_t scatter(std::uint32_t seed, int x, int z) {
    std::uint32_t bits = seed + static_cast<std::uint32_t>(x) * 0x9e3779b1U +
                         static_cast<std::uint32_t>(z) * 0x85ebca77U;
    bits = (bits ^ (bits >> 15U)) * 0x2c1b3c6dU;
    bits = (bits ^ (bits >> 12U)) * 0x297a2d39U;
    return bits ^ (bits >> 15U);
}

/// What has befallen a post, and its tree if it has one.
enum class Fate : std::uint8_t { untouched, burning, burnt, felled };

/// All that has changed on an island. It is part of the world.
struct Scars {
    /// Craters are dug in steps of this many metres, up to 63 of them.
    static constexpr float depth_step = 0.5F;

    /// For each post: its Fate in the low two bits, and above them how deep it has been dug.
    std::array<std::uint8_t, post_count> marks{};
    /// In this mission, houses included; in earlier ones on this island; and the houses alone.
    int trees_lost = 0;
    int lost_earlier = 0;
    int homes_lost = 0;

    /// What has befallen a post.
    [[nodiscard]] Fate fate(Post post) const { return static_cast<Fate>(marks[post.index()] & 3U); }
    /// How far a post has been lowered.
    [[nodiscard]] float depth(Post post) const {
        return to_float(marks[post.index()] >> 2U) * depth_step;
    }

    /// Changes a post's fate, and counts its tree as lost or saved.
    void befall(const Island& island, Post post, Fate fate);

    /// Digs a cone, `depth` deep in the middle, and fells the trees in it. Craters add up. The
    /// runway is too hard to dig, and the sea bed too deep.
    void dig(const Island& island, Vec3 centre, float radius, float depth);
};

/// An island and its scars together.
struct Ground {
    const Island& island;
    const Scars& scars;

    /// The height of the land or the sea bed at a post.
    [[nodiscard]] float height(Post post) const { return island[post].height - scars.depth(post); }

    /// The height of the land or the sea under a point. Each cell is two flat triangles.
    [[nodiscard]] float surface(Vec3 point) const;

    /// How far a point is above that.
    [[nodiscard]] float clearance(Vec3 point) const { return point.y - surface(point); }

    /// Whether a post has a living tree.
    [[nodiscard]] bool green(Post post) const {
        return island[post].wooded() && scars.fate(post) == Fate::untouched;
    }

    /// The share that is alive of the forest that the mission began with, from 0 to 1.
    [[nodiscard]] float forest() const {
        const int at_start = std::max(island.trees() - scars.lost_earlier, 1);
        return clamp(1 - to_float(scars.trees_lost) / to_float(at_start), 0, 1);
    }

    /// Where a thing comes down that falls freely from a point.
    [[nodiscard]] Vec3 impact(Vec3 from, Vec3 velocity, float gravity) const;
};

} // namespace halfspace::flight
