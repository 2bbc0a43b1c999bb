// Everything that changes in a run. Enemies and platforms are not here: where they are follows
// from the clock.
#pragma once

#include "game/game.hpp"
#include "loop/sim/course.hpp"
#include "math/random.hpp"
#include "world/surface.hpp"

namespace halfspace::loop {

/// Nobody has more.
inline constexpr int max_lives = 9;

/// The most that Grade::scattered can be.
inline constexpr int max_scattered = 20;

/// What the runner is doing.
enum class Act : std::uint8_t {
    run,
    roll,
    wind,  ///< winding up a dash
    jump,  ///< in the air, rolled up
    fall,  ///< in the air, not rolled up
    flung, ///< by a spring, with no control
    hurt,  ///< knocked back, with no control
    count,
};

/// Ticks that are left of each of these.
struct Timers {
    /// A press of jump waiting for the ground.
    std::uint16_t buffer = 0;
    /// Ground that has just gone, but can still be jumped from.
    std::uint16_t grace = 0;
    /// No control, after a slip.
    std::uint16_t lock = 0;
    /// Rolled up, after a dash.
    std::uint16_t dash = 0;
    /// The rush of a booster.
    std::uint16_t boost = 0;
    /// Nothing hurts.
    std::uint16_t safe = 0;
};

/// What is remembered of the buttons.
struct InputState {
    /// The share of the full rate of turn, positive to the left.
    float steer = 0;
    bool jump_held = false;
    /// The jump under way can still be cut short.
    bool rising = false;
    /// Right has been held since a side view, and so still means forward.
    bool right_runs = false;
};

/// The hero.
struct Runner {
    Walker body{};
    Act act = Act::run;
    Spot spot{};
    Timers timers{};
    InputState controls{};
    /// Ticks of winding.
    std::uint16_t wound = 0;
    /// Enemies beaten since it was last on the ground.
    std::uint16_t chain = 0;
    bool skidding = false;
    /// The way that it is drawn, which eases after its body's.
    Rotation shown{};
    /// Metres run, for its legs.
    float stride = 0;

    /// Whether touching an enemy beats it.
    [[nodiscard]] bool rolled_up() const { return act == Act::roll || act == Act::jump; }
};

/// A gem that a hit has knocked loose. It slides along a road.
struct LooseGem {
    float distance = 0;
    float left = 0;
    /// In metres a tick: x to the left and y along the road.
    Vec2 velocity{};
    bool there = false;
};

/// All of those.
struct Scatter {
    std::array<LooseGem, max_scattered> gems{};
    std::uint32_t road = 0;
    int age = 0;
};

/// The camera. Angles are in degrees.
struct Rig {
    Vec3 eye{};
    Vec3 focus{};
    /// The way ahead as the camera has followed it, and its lean.
    Attitude heading{};
    /// From 0 to 1: how far it has swung to the side, drawn back for a loop, and widened for speed.
    float side = 0;
    float wide = 0;
    float rush = 0;
    /// From the runner to the focus.
    Vec3 lead{};
    /// The share of its distance that the course leaves room for.
    float room = 1;
};

/// Where a course has got to.
enum class Phase : std::uint8_t { running, fallen, beaten, out_of_time, finished, count };

/// The course under way.
struct Race {
    Phase phase = Phase::running;
    int phase_ticks = 0;
    /// Ticks from the start until the goal.
    int clock = 0;
    int gems = 0;
    /// A position in Course::starts, and the clock when it was reached.
    std::uint32_t checkpoint = 0;
    int split = 0;
    /// A run that began at a checkpoint earns nothing for its time.
    bool practice = false;
    /// A bit for each Thing that has been picked up or beaten.
    std::array<std::uint32_t, max_things / 32> gone{};

    [[nodiscard]] bool is_gone(std::size_t thing) const {
        return (gone[thing / 32] >> (thing % 32) & 1U) != 0;
    }
    void remove(std::size_t thing) { gone[thing / 32] |= 1U << (thing % 32); }
};

/// A prize for a time.
enum class Medal : std::uint8_t { gold, silver, bronze, none, count };

/// How a course went. Its ticks are 0 until it is finished.
struct Result {
    int ticks = 0;
    Medal medal = Medal::none;
    int time_bonus = 0;
    int gem_bonus = 0;
    int medal_bonus = 0;
};

/// A whole run.
struct World {
    Status status{};
    Difficulty difficulty = Difficulty::normal;
    Random random{};
    /// Since the course began. Unlike Race::clock, it never stops.
    std::uint32_t ticks = 0;
    Race race{};
    Runner runner{};
    Scatter scatter{};
    Rig rig{};
    std::array<Result, course_files.size()> results{};

    /// Which course the level is. After the last they come round again.
    [[nodiscard]] std::size_t course() const {
        return static_cast<std::size_t>(status.level - 1) % course_files.size();
    }
};

} // namespace halfspace::loop
