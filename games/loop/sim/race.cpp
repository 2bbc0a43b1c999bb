// The run as a whole: the clock, checkpoints, lives, the goal and the next course.
#include "loop/sim/logic.hpp"

#include <algorithm>

namespace halfspace::loop {
namespace {

// From a lost life until the next.
constexpr int mourning_ticks = 60;
// The sea is at 0.
constexpr float drowning_height = 0.4F;
// A gate is not passed by whoever is falling this far below it.
constexpr float gate_depth = 3;

void stand_at_checkpoint(World& world, const Rules& rules) {
    const Course& course = rules.course(world);
    world.race.phase = Phase::running;
    world.race.phase_ticks = 0;
    world.race.gems = 0;
    world.status.stage = static_cast<int>(world.race.checkpoint) + 1;
    world.runner = runner_at(course, rules, course.starts[world.race.checkpoint]);
    world.scatter = {};
    world.rig = {};
    move_rig(world, rules, 1);
}

void begin_course(World& world, const Rules& rules, int stage) {
    const int last = static_cast<int>(rules.course(world).starts.size()) - 1;
    const int checkpoint = std::min(std::max(stage, 1) - 1, last);
    world.ticks = 0;
    world.race = {.checkpoint = static_cast<std::uint32_t>(checkpoint), .practice = checkpoint > 0};
    stand_at_checkpoint(world, rules);
}

void finish(const Tick& tick) {
    World& world = tick.world;
    const ScoreRules& rules = tick.rules.score;
    Race& race = world.race;
    Result result{.ticks = race.clock, .gem_bonus = race.gems * rules.gem_kept};
    if (!race.practice) {
        result.medal = medal_for(tick.rules.course(world), race.clock);
        result.time_bonus = std::max(rules.par - race.clock, 0) * rules.second_saved / 60;
    }
    if (result.medal != Medal::none) {
        result.medal_bonus = rules.medals[static_cast<std::size_t>(result.medal)];
    }
    world.results[world.course()] = result;
    world.status.add_score(result.time_bonus + result.gem_bonus + result.medal_bonus);
    world.status.lives = std::min(world.status.lives + 1, max_lives);
    world.scatter = {};
    race.phase = Phase::finished;
    tick.feedback.sound("goal", 0, 0.5F);
}

void pass_gates(const Tick& tick) {
    World& world = tick.world;
    const Course& course = tick.rules.course(world);
    const Runner& runner = world.runner;
    Race& race = world.race;
    if (runner.spot.road != 0 || runner.act == Act::flung ||
        runner.body.position.y < course.surface(runner.spot).position.y - gate_depth) {
        return;
    }
    if (runner.spot.place >= course.goal) {
        finish(tick);
    } else if (race.checkpoint + 1 < course.starts.size() &&
               runner.spot.place >= course.starts[race.checkpoint + 1]) {
        world.status.stage = static_cast<int>(++race.checkpoint) + 1;
        race.split = race.clock;
        tick.feedback.sound("checkpoint");
        tick.burst("confetti", runner.body.position, runner.body.velocity() * 60);
    }
}

void lose_life(const Tick& tick) {
    World& world = tick.world;
    const bool fallen = world.race.phase == Phase::fallen;
    ++world.status.deaths;
    --world.status.lives;
    tick.feedback.sound(fallen ? "splash" : "wreck", 0, 1);
    tick.burst(fallen ? "splash" : "wreck", world.runner.body.position);
}

void race_on(const Tick& tick) {
    World& world = tick.world;
    Race& race = world.race;
    const Vec3 from = world.runner.body.position;
    const int left = tick.rules.grades[world.difficulty].time_limit - ++race.clock;
    move_runner(tick, tick.input);
    touch_things(tick, from);
    if (race.phase == Phase::running) {
        pass_gates(tick);
    }
    if (race.phase == Phase::running && world.runner.body.position.y < drowning_height) {
        race.phase = Phase::fallen;
    }
    if (race.phase == Phase::fallen || race.phase == Phase::beaten) {
        lose_life(tick);
    } else if (race.phase == Phase::running && left <= 0) {
        race.phase = Phase::out_of_time;
        world.status.lives = 0;
        world.status.over = true;
        tick.feedback.sound("time_up");
    } else if (left <= 600 && left % 60 == 0) {
        tick.feedback.sound("tick");
    }
    race.phase_ticks = race.phase == Phase::running ? race.phase_ticks : 0;
}

// With the race over, the runner brakes to a halt by itself.
void pull_up(const Tick& tick) {
    World& world = tick.world;
    const Walker& body = world.runner.body;
    if (body.position.y >= drowning_height) {
        const bool moving = dot(body.velocity(), body.forward) > tick.rules.run.reverse_speed;
        move_runner(tick, Input{}.set(Button::down, moving));
    }
}

void celebrate(const Tick& tick) {
    World& world = tick.world;
    const int ticks = world.race.phase_ticks;
    if (ticks % 45 == 1 && ticks < result_ticks) {
        tick.burst("confetti", world.runner.body.position);
    }
    const bool hurried = ticks > result_ticks / 3 && tick.input.held(Button::fire);
    if (world.status.over || (ticks < result_ticks && !hurried)) {
        return;
    }
    if (world.course() + 1 == course_files.size()) {
        world.status.over = true;
    } else {
        ++world.status.level;
        begin_course(world, tick.rules, 1);
        world.runner.controls.jump_held = hurried;
    }
}

} // namespace

Medal medal_for(const Course& course, int ticks) {
    const auto earned = std::find_if(course.medals.begin(), course.medals.end(),
                                     [&](int most) { return ticks <= most; });
    return static_cast<Medal>(earned - course.medals.begin());
}

void begin_run(World& world, const Rules& rules, const Setup& setup) {
    world.status.lives = rules.grades[world.difficulty].lives;
    begin_course(world, rules, setup.stage);
}

void run_tick(const Tick& tick) {
    World& world = tick.world;
    Race& race = world.race;
    race.phase_ticks = std::min(race.phase_ticks + 1, 1'000'000);
    switch (race.phase) {
    case Phase::running:
        race_on(tick);
        break;
    case Phase::finished:
        pull_up(tick);
        celebrate(tick);
        break;
    case Phase::out_of_time:
        pull_up(tick);
        break;
    default:
        if (race.phase_ticks >= mourning_ticks && world.status.lives > 0) {
            stand_at_checkpoint(world, tick.rules);
        } else if (race.phase_ticks >= mourning_ticks) {
            world.status.over = true;
        }
        return;
    }
    move_rig(world, tick.rules);
}

Marker runner_marker(const World& world) {
    return {world.runner.body.position + Vec3{0, marker_storey * to_float(world.course()), 0},
            attitude_of(world.runner.shown),
            world.race.phase != Phase::fallen && world.race.phase != Phase::beaten};
}

std::optional<Vec3> on_course(const std::optional<Marker>& marker, const World& world) {
    const Vec3 position =
        marker.value_or(Marker{}).position - Vec3{0, marker_storey * to_float(world.course()), 0};
    if (!marker || std::abs(position.y) > marker_storey / 2) {
        return std::nullopt;
    }
    return position;
}

} // namespace halfspace::loop
