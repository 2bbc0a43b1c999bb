// Fire that spreads from tree to tree. A Wildfire is the list of the posts that are burning, and is
// part of the world. Twice a second each of them may light its eight neighbours, more likely
// downwind and uphill; so open ground, a crater or a soaked patch stops it. A FireFront works one.
#pragma once

#include "flight/sim/airframe.hpp"
#include "flight/sim/island.hpp"
#include "math/random.hpp"

namespace halfspace::flight {

/// In metres: a fire this near to the middle of a village threatens it.
inline constexpr float alarm_radius = 135;

/// How fire spreads.
struct FireRules {
    Toml table;
    /// The chance, each second, that a burning tree lights one beside it on level ground in a calm.
    /// At 0 there is no wildfire.
    float spread = table["spread"].number_or(0, 0, 2);
    /// The shares by which that grows for each metre a second of wind, and for a slope of one.
    float wind = table["wind"].number_or(0, 0, 10);
    float slope = table["slope"].number_or(0, 0, 100);
    /// What that is multiplied by near a village, where the land is dry.
    float tinder = table["tinder"].number_or(1, 0, 20);
    /// The share of that which is left once the raiders are beaten.
    float lull = table["lull"].number_or(1, 0, 1);
    /// Until a mission has had so many trees put out, its last fire flares up again.
    int quota = table["quota"].integer_or(0, 0, 1000);
    /// The radius of a fire that a wave starts.
    float start = table["start"].number_or(30, 10, 200);
    /// How long a tree burns, which a house does twice over, and how long water protects one, in
    /// seconds.
    float burn_time = table["burn_time"].number_or(10, 1, 60);
    float wet_time = table["wet_time"].number_or(0, 0, 600);
};

/// A burning post.
struct Flame {
    std::uint8_t x = 0;
    std::uint8_t z = 0;
    /// Half seconds until it has burnt out. At 0 there is no flame.
    std::uint8_t fuel = 0;

    [[nodiscard]] Post post() const {
        return {std::min<int>(x, map_cells), std::min<int>(z, map_cells)};
    }
};

/// Ground that is too wet to catch.
struct WetPatch {
    Vec3 centre{};
    float radius = 0;
    int ticks = 0;
};

/// All the fire on an island. Any values are safe.
struct Wildfire {
    /// Each flame acts once in this many ticks.
    static constexpr std::size_t beat = 30;

    std::array<Flame, 16 * beat> flames{};
    int burning = 0;
    /// How many trees have been put out in this mission.
    int doused = 0;
    std::array<WetPatch, 6> wet{};
    /// In metres a second: the wind, and what it is turning to.
    Vec3 wind{};
    Vec3 forecast{};
    /// The fire that most needs water, and whether that is because it is near houses.
    Vec3 hotspot{};
    bool near_homes = false;

    /// Calls `visit(post)` for each flame.
    template <class Visit>
    void each(Visit visit) const {
        for (std::size_t i = 0; i < flames.size() && burning > 0; ++i) {
            if (flames[i].fuel > 0) {
                visit(flames[i].post());
            }
        }
    }

    /// How many flames are within `radius` of a point, seen from above.
    [[nodiscard]] int count_within(Vec3 centre, float radius) const;
};

/// A Wildfire, with all that it needs to burn.
struct FireFront {
    Wildfire& fire;
    Scars& scars;
    const Island& island;
    const FireRules& rules;

    /// Lights all that can burn within `radius` of a point.
    void light(Vec3 centre, float radius) const;

    /// Puts out the flames there, whose trees then live, and soaks the ground. Returns how many.
    [[nodiscard]] int douse(Vec3 centre, float radius) const;

    /// One tick. `fury` multiplies the chance of spreading.
    void spread(std::uint32_t ticks, float fury, Random& random) const;

    /// Moves the hotspot, for a pilot at a place.
    void find_hotspot(Vec3 pilot) const;

private:
    void light(Post post) const;
    void leap(Post from, float fury, Random& random) const;
};

} // namespace halfspace::flight
