// A course of Loop as its file describes it: a main road and other routes above and below it, and
// the things on them. None of it changes in a run.
#pragma once

#include "content/assets.hpp"
#include "content/text/toml.hpp"
#include "loop/sim/road.hpp"

namespace halfspace::loop {

/// Where a course may be set: each has a look in loop/settings and a tune.
inline constexpr std::array<std::string_view, 3> setting_names{"tidewater", "mesa", "spires"};

/// The most courses in a tour.
inline constexpr std::size_t max_courses = 24;

/// The most characters in a course's title.
inline constexpr std::size_t max_title = 16;

/// A place on one of a course's roads.
struct Spot {
    std::uint32_t road = 0;
    float place = 0;
};

/// What a Thing is.
enum class Kind : std::uint8_t {
    gem,
    booster,
    spring,
    spikes,
    crab,
    hornet,
    cannon,
    platform,
    checkpoint,
    goal,
    parcel,
    enemy, ///< of a kind that the rules describe
};

/// What files call each Kind but the last.
inline constexpr std::array<std::string_view, 11> kind_names{
    "gem",    "booster",  "spring",     "spikes", "crab",  "hornet",
    "cannon", "platform", "checkpoint", "goal",   "parcel"};

/// Something that a course file puts on a road.
struct Thing {
    Kind kind = Kind::gem;
    /// Where it rests, facing along the road.
    Pose pose{};
    Spot spot{};
    /// Along its road, and to the left of the middle.
    float distance = 0;
    float left = 0;
    /// How far it moves to each side of `pose`, in its own axes.
    Vec3 swing{};
    /// Where a spring throws to.
    Spot target{};
    /// Half a platform's length.
    float half_length = 0;
    /// Of an enemy: a position in Rules::species.
    std::size_t species = 0;
};

/// Things that follow each other in Course::things, and so lie together. A tick passes over those
/// of a cluster that is far off.
struct Cluster {
    std::size_t first = 0;
    std::size_t end = 0;
    /// Where the first rests, and how far from that the others do.
    Vec3 centre{};
    float radius = 0;
    /// A cannon's shot goes far from it.
    bool has_cannon = false;

    /// Whether any of them may rest within `range` of a point.
    [[nodiscard]] bool is_near(Vec3 point, float range) const {
        return dot(point - centre, point - centre) < (radius + range) * (radius + range);
    }
};

/// Advice for a stretch of the main road.
struct Hint {
    float distance = 0;
    std::string text;
};

/// The most things on a course.
inline constexpr std::size_t max_things = 1024;

/// Half the width and half the length of a platform's model, and of one that gives no length.
inline constexpr Vec2 platform_half_size{3, 8.5F};

/// How far above itself a spring on a path reaches.
inline constexpr float updraught_height = 8;

/// Triangles are tagged with their road times this, plus their span. Platforms come after.
inline constexpr std::uint32_t tags_per_road = 1U << 16U;
inline constexpr std::uint32_t first_platform_tag = 1U << 24U;

/// The top of a moving platform.
struct Deck {
    /// A position in Course::things.
    std::size_t thing = 0;
    /// About the origin.
    Bvh shape;
};

/// One course.
struct Course {
    /// Its file's name, its name on the screen, and a position in setting_names.
    std::string name;
    std::string title;
    std::size_t setting = 0;
    /// The main road, and then the other routes.
    std::vector<Road> roads;
    std::vector<Thing> things;
    std::vector<Cluster> clusters;
    std::vector<Deck> decks;
    /// Places on the main road: the start, and then each checkpoint.
    std::vector<float> starts;
    /// The place of the goal.
    float goal = 0;
    std::vector<Hint> hints;
    /// The most ticks for each Medal, or 0 for one that it does not give.
    std::array<int, 4> medals{};
    int parcels = 0;
    /// What is chased from the last checkpoint: a position in Rules::bosses.
    std::optional<std::size_t> boss;

    /// The section whose span holds a spot.
    [[nodiscard]] const Section& at(Spot spot) const { return roads[spot.road].at(spot.place); }
    /// The middle of the road there.
    [[nodiscard]] Pose surface(Spot spot) const { return roads[spot.road].surface(spot.place); }
    /// How many its ground has.
    [[nodiscard]] std::size_t triangle_count() const;
};

/// The names of the rules' enemies and bosses, which a course may use.
struct Cast {
    std::vector<std::string> enemies;
    std::vector<std::string> bosses;
};

/// A table with a `road` and any `route`s: a whole course, or a part of one.
struct Stretch {
    Toml table;
    /// False leaves out its parcels.
    bool parcels = true;
};

/// Lays stretches end to end. Throws a ContentError if one is wrong. Of several, each must end at
/// the height and heading at which it starts, so that they fit in any order.
[[nodiscard]] Course build_course(std::span<const Stretch> stretches, float height,
                                  const Cast& cast);

/// Reads a file as docs/make/loop.md describes. Throws a ContentError if it is wrong.
[[nodiscard]] Course load_course(const Assets& assets, std::string_view path, const Cast& cast);

} // namespace halfspace::loop
