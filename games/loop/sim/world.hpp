// Everything that changes in a run. Enemies and platforms are not here: where they are follows
// from the clock.
#pragma once

#include "game/boss.hpp"
#include "game/chain.hpp"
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
    wind,   ///< winding up a dash
    jump,   ///< in the air, rolled up
    fall,   ///< in the air, not rolled up
    flung,  ///< by a spring, with no control
    hurt,   ///< knocked back, with no control
    homing, ///< dashing at a target through the air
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

/// A homing dash under way.
struct Homing {
    /// A Target's id.
    std::uint32_t target = 0;
    /// Ticks until it gives up, and the level speed that it began with.
    int ticks = 0;
    float carried = 0;
};

/// Where the runner is on a wall, a ceiling or a planet. Its body stays on the surface in a jump.
struct Cling {
    /// Metres to the left of the middle, and off the surface.
    float lane = 0;
    float height = 0;
    float climb = 0;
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
    Homing homing{};
    Cling cling{};
    /// Ticks for which roll has been held in the air.
    std::uint16_t curled = 0;

    /// Where it is seen, and touches things.
    [[nodiscard]] Vec3 centre() const { return body.position + body.up * cling.height; }

    /// Whether touching an enemy beats it.
    [[nodiscard]] bool rolled_up() const {
        return act == Act::roll || act == Act::jump || act == Act::homing || cling.height > 0;
    }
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
    /// From 0 to 1: how far it has drawn back for a planet.
    float orbit = 0;
    /// Metres that it has come down by, to stay under a road overhead.
    float duck = 0;
};

/// Where a course has got to.
enum class Phase : std::uint8_t {
    running,
    fallen,
    beaten,
    out_of_time,
    finished,
    sunk,
    escaped,
    count
};

/// Whether a life has just been lost.
[[nodiscard]] constexpr bool is_lost(Phase phase) {
    return phase != Phase::running && phase != Phase::out_of_time && phase != Phase::finished;
}

/// A stretch of road that is falling away. Lengths are along that road.
struct Collapse {
    std::uint32_t road = 0;
    float start = 0;
    float end = 0;
    /// All is gone up to here.
    float front = 0;
    /// The runner is falling with it.
    bool caught = false;
};

/// A way of gaining speed or points that the HUD names.
enum class Feat : std::uint8_t { launch, landing, drop_dash, parcel, count };

/// The last of those, and the ticks for which it still shows.
struct Praise {
    Feat feat = Feat::launch;
    int ticks = 0;
};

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
    int parcels = 0;
    /// Ticks since the last checkpoint or life.
    int leg = 0;
    Chain chain{};
    Collapse collapse{};
    Praise praise{};

    [[nodiscard]] bool is_gone(std::size_t thing) const {
        return (gone[thing / 32] >> (thing % 32) & 1U) != 0;
    }
    void restore(std::size_t thing) { gone[thing / 32] &= ~(1U << (thing % 32)); }
    void remove(std::size_t thing) { gone[thing / 32] |= 1U << (thing % 32); }
};

/// A prize for a time.
enum class Medal : std::uint8_t { ace, gold, silver, bronze, none, count };

/// How a course went. Its ticks are 0 until it is finished.
struct Result {
    int ticks = 0;
    Medal medal = Medal::none;
    int time_bonus = 0;
    int gem_bonus = 0;
    int medal_bonus = 0;
    int parcels = 0;
};

/// What a boss's weapons fire. A mine stays where it falls, and a ball can be knocked back.
enum class Ordnance : std::uint8_t { shot, mine, ball, returned_ball, count };

/// A boss's shot. As for the boss, x is to the left of the main road, y above it and z along it.
struct Shot {
    Vec3 position{};
    /// In metres a second.
    Vec3 velocity{};
    /// Ticks that are left of it.
    int life = 0;
    Ordnance kind = Ordnance::shot;
};

/// The chase at the end of a course.
struct Chase {
    bool begun = false;
    BossState boss{};
    Vec3 position{};
    /// Ticks for which its phase's news still shows.
    int news = 0;
    std::array<Shot, 32> shots{};
};

/// What a run is made of.
enum class Mode : std::uint8_t {
    tour,        ///< every course in turn
    time_attack, ///< one course, with no end to the lives
    daily,       ///< the seed's course
    count,
};

/// Which course is being run, and why.
struct Plan {
    Mode mode = Mode::tour;
    /// A position in Rules::courses.
    std::uint32_t course = 0;
    /// As the run's began.
    Random seed{};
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
    std::array<Result, max_courses> results{};
    Plan plan{};
    Chase chase{};

    [[nodiscard]] std::size_t course() const { return plan.course; }
};

} // namespace halfspace::loop
