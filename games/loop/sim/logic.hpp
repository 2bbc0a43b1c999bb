// The logic of Loop. A tick runs the race (its clock, lives and gates), which moves the runner,
// lets it touch what is on the course, and moves the camera, as that must keep clear of the course
// and so has state. Enemies and platforms have none: Motion works out where they are from the
// clock.
#pragma once

#include "game/tick.hpp"
#include "loop/sim/rules.hpp"

namespace halfspace::loop {

using Tick = KitTick<World, Rules>;

/// How long the result of a course is shown, in ticks.
inline constexpr int result_ticks = 300;

/// Sets up a world that the kit has seeded.
void begin_run(World& world, const Rules& rules, const Setup& setup, Mode mode = Mode::tour);

/// One tick.
void run_tick(const Tick& tick);

/// Whether the run ends with the course that it is on.
[[nodiscard]] bool is_last_course(const World& world, const Rules& rules);

/// Ticks until the run is out of time, for its course or for the next checkpoint.
[[nodiscard]] int time_left(const World& world, const Rules& rules);

/// Ticks since the tour's ending began, or a negative number if it has not.
[[nodiscard]] int ending_clock(const World& world, const Rules& rules);

/// The sums of the courses that a tour has finished, and how many parcels all its courses have.
struct Totals {
    int courses = 0;
    int ticks = 0;
    int golds = 0;
    int parcels = 0;
    int parcels_hidden = 0;
};
[[nodiscard]] Totals totals_of(const World& world, const Rules& rules);

/// The best medal that a time earns on a course.
[[nodiscard]] Medal medal_for(const Course& course, int ticks);

/// A runner standing still at a place on the main road.
[[nodiscard]] Runner runner_at(const Course& course, const Rules& rules, float place);

/// Moves the runner by one tick.
void move_runner(const Tick& tick, const Input& input);

/// Deals with all that the runner has touched on its way here from `from`.
void touch_things(const Tick& tick, Vec3 from);

/// Hits the runner, unless it is safe.
void hurt_runner(const Tick& tick);

/// Takes its gems for good and ends its chain, but leaves it on its feet.
void spill_gems(const Tick& tick);

/// Scores for something done at speed, and adds it to the chain.
void reward(const Tick& tick, Feat feat);

/// Throws the runner up and on from what it has just hit.
void rebound(const Tick& tick);

/// How far along its road the runner is.
[[nodiscard]] float distance_run(const World& world, const Rules& rules);

/// What a homing dash can fly at.
struct Target {
    /// A position in Course::things, or max_things more than a part of the boss.
    std::uint32_t id = 0;
    Vec3 position{};
};

/// What a press of jump would dash at now.
[[nodiscard]] std::optional<Target> find_target(const World& world, const Rules& rules);

/// Where a Target is now, if it can still be hit.
[[nodiscard]] std::optional<Vec3> target_position(const World& world, const Rules& rules,
                                                  std::uint32_t id);

/// In metres a tick: the least and the most that a boss moves along the road.
inline constexpr Vec2 boss_speeds{0.1F, 1.2F};

/// One tick of the chase with the course's boss, if it has one and the runner has got there.
void run_chase(const Tick& tick);

/// The boss that is being chased or has just been beaten, or null.
[[nodiscard]] const Quarry* quarry(const World& world, const Rules& rules);

/// Where a point of the chase is, facing along the road.
[[nodiscard]] Pose chase_pose(const Course& course, Vec3 point);

/// The eye stays this many metres from the course, unless it is pressed against the runner.
inline constexpr float eye_clearance = 0.55F;

/// Moves the camera a share `ease` of the way to where it wants to be: 1 puts it there.
void move_rig(World& world, const Rules& rules, float ease = 0.1F);

/// An enemy's middle is this far above where it stands.
inline constexpr float enemy_middle = 0.7F;

/// The things of one course at one tick.
class Motion {
public:
    /// At the world's tick, or `later` ticks after it.
    Motion(const World& world, const Rules& rules, int later = 0);

    /// How far a thing is through its round, from 0 to 1.
    [[nodiscard]] float phase(const Thing& thing) const;

    /// Where it is.
    [[nodiscard]] Vec3 position(const Thing& thing) const;

    /// Where one of an enemy's moons is.
    [[nodiscard]] Vec3 moon(const Thing& enemy, int index) const;

    /// Whether it is an enemy that a jump would beat now.
    [[nodiscard]] bool is_open(const Thing& thing) const;

    /// How far along its road a cannon's shot is.
    [[nodiscard]] float shot_distance(const Thing& cannon) const;

    /// Where that shot is.
    [[nodiscard]] Vec3 shot(const Thing& cannon) const;

private:
    const Course& course_;
    const ThingRules& rules_;
    const std::vector<Species>& species_;
    float pace_;
    std::uint32_t tick_;
};

/// Where a loose gem is.
[[nodiscard]] Vec3 loose_gem_position(const Course& course, const Scatter& scatter,
                                      const LooseGem& gem);

/// A Marker's height says which course it is on: each is this far above the last.
inline constexpr float marker_storey = 2000;

/// Where the runner is, for checkpoints and for the ghost.
[[nodiscard]] Marker runner_marker(const World& world);

/// Where a Marker is on the course of a world, or nothing if it is on another.
[[nodiscard]] std::optional<Vec3> on_course(const std::optional<Marker>& marker,
                                            const World& world);

} // namespace halfspace::loop
