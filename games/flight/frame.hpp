// What every part of a picture needs to know, and the parts.
#pragma once

#include "flight/art.hpp"
#include "flight/situation.hpp"

namespace halfspace::flight {

/// One picture in the making. The list already has its camera.
struct Frame {
    DrawList& list;
    const Situation& now;
    const Art& art;
    const Daylight& day;
    const View& view;
    Vec3 eye;
    /// How many dots a metre covers at a distance of one metre.
    float focal = 1;
    /// How much the ranges of detail are shortened: 1 at 360 lines, and less at 240.
    float detail = 1;
    /// Whether the eye is in the cockpit.
    bool inside = false;

    /// The run's clock, in seconds. It goes round, to stay precise.
    [[nodiscard]] float seconds() const {
        return to_float(now.world.ticks % 216'000) * tick_seconds;
    }

    /// How much larger than life an enemy is drawn at a point. True to size, an aircraft would be a
    /// speck at the ranges where it is fought.
    [[nodiscard]] float magnified(Vec3 point, bool aircraft) const {
        const float scale = clamp(std::sqrt(length(point - eye) / 80), 1, 3);
        return aircraft ? scale : mix(1, scale, 0.25F);
    }

    /// A colour as it is seen at a point.
    [[nodiscard]] Color hazed(Color color, Vec3 point) const {
        return mix_colors(color, day.haze, day.haze_at(point - eye));
    }
};

/// Where a cloud hangs over an island.
[[nodiscard]] Vec3 cloud_place(const Island& island, int number);

/// How much of the sun reaches each post, past hills and clouds.
class Sunlight {
public:
    /// Works it out afresh, without allocating, unless it is for this island and day already.
    void follow(const Island& island, const Daylight& day);

    /// From 0 to 1.
    [[nodiscard]] float operator[](Post post) const {
        return to_float(shares_[post.index()]) / 255;
    }

private:
    std::vector<std::uint8_t> shares_ = std::vector<std::uint8_t>(post_count);
    std::uint64_t seed_ = 0;
    const Daylight* day_ = nullptr;
};

/// The sky and the open sea, with sun, stars and waves. It covers every pixel.
void draw_backdrop(const Frame& frame);

/// Clouds, rain and lightning.
void draw_weather(const Frame& frame);

/// The land and its shallows, in chunks that are coarser with distance, and the airfield.
void draw_terrain(const Frame& frame, const Sunlight& sunlight);

/// The trees, living and dead.
void draw_woods(const Frame& frame, const Sunlight& sunlight);

/// The smoke and the light of forest fires.
void draw_blazes(const Frame& frame);

/// A ball of smoke that faces the eye, with a lighter side. It is stippled if `opacity` is under 1.
void draw_smoke(const Frame& frame, Vec3 centre, float radius, Color color, float opacity);

/// The object list, and the ghost.
void draw_objects(const Frame& frame);

/// Terrain and trees are drawn in square chunks of this many cells.
inline constexpr int chunk_cells = 8;

} // namespace halfspace::flight
