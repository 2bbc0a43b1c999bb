// A course of Loop as its file describes it: a main road and some high routes, the things on them,
// and the ground that the runner collides with. None of it changes in a run.
#pragma once

#include "content/assets.hpp"
#include "loop/sim/road.hpp"

namespace halfspace::loop {

/// The courses in order, as their files in loop/courses/ are called.
inline constexpr std::array<std::string_view, 3> course_files{"tidewater", "mesa", "spires"};

/// The same, for the screen.
inline constexpr std::array<std::string_view, 3> course_names{"TIDEWATER", "SUNDOWN MESA",
                                                              "STARLIT SPIRES"};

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
};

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
    /// The main road, and then the high routes.
    std::vector<Road> roads;
    std::vector<Thing> things;
    std::vector<Deck> decks;
    /// Places on the main road: the start, and then each checkpoint.
    std::vector<float> starts;
    /// The place of the goal.
    float goal = 0;
    std::vector<Hint> hints;
    /// The most ticks for gold, silver and bronze.
    std::array<int, 3> medals{};
    Bvh ground;

    /// The section whose span holds a spot.
    [[nodiscard]] const Section& at(Spot spot) const { return roads[spot.road].at(spot.place); }
    /// The middle of the road there.
    [[nodiscard]] Pose surface(Spot spot) const { return roads[spot.road].surface(spot.place); }
};

/// Reads a file as docs/play/loop.md describes. Throws a ContentError if it is wrong.
[[nodiscard]] Course load_course(const Assets& assets, std::string_view path);

} // namespace halfspace::loop
