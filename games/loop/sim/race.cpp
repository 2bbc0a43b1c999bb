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

// Where enemies are bridges, those beyond the checkpoint must be there for the next try.
void revive_enemies(World& world, const Rules& rules) {
    const Course& course = rules.course(world);
    for (std::size_t i = 0; i < course.things.size(); ++i) {
        if (course.things[i].kind == Kind::enemy) {
            world.race.restore(i);
        }
    }
}

void stand_at_checkpoint(World& world, const Rules& rules) {
    const Course& course = rules.course(world);
    revive_enemies(world, rules);
    world.race.phase = Phase::running;
    world.race.phase_ticks = 0;
    world.race.gems = 0;
    world.race.leg = 0;
    world.race.collapse = {};
    world.race.chain.snap();
    world.chase.begun = false;
    world.status.stage = static_cast<int>(world.race.checkpoint) + 1;
    world.runner = runner_at(course, rules, course.starts[world.race.checkpoint]);
    world.scatter = {};
    world.rig = {};
    move_rig(world, rules, 1);
}

void begin_course(World& world, const Rules& rules, int stage) {
    // After the last course they come round again.
    const std::size_t courses = world.plan.mode == Mode::daily ? 1 : rules.courses.size();
    world.plan.course =
        static_cast<std::uint32_t>(static_cast<std::size_t>(world.status.level - 1) % courses);
    world.chase = {};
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
    Result result{
        .ticks = race.clock, .gem_bonus = race.gems * rules.gem_kept, .parcels = race.parcels};
    if (!race.practice) {
        result.medal = medal_for(tick.rules.course(world), race.clock);
        result.time_bonus = std::max(rules.par - race.clock, 0) * rules.second_saved / 60;
    }
    if (result.medal != Medal::none) {
        result.medal_bonus = rules.medals[static_cast<std::size_t>(result.medal)];
    }
    world.results[world.course()] = result;
    world.status.add_score(result.time_bonus + result.gem_bonus + result.medal_bonus);
    if (race.parcels >= tick.rules.grades[world.difficulty].parcels_for_life) {
        world.status.lives = std::min(world.status.lives + 1, max_lives);
    }
    world.scatter = {};
    race.phase = Phase::finished;
    tick.feedback.sound("goal", 0, 0.5F);
}

void pass_gates(const Tick& tick) {
    World& world = tick.world;
    const Course& course = tick.rules.course(world);
    const Runner& runner = world.runner;
    Race& race = world.race;
    if (const Quarry* boss = quarry(world, tick.rules)) {
        if (BossFight{boss->kind}.beaten(world.chase.boss)) {
            finish(tick);
        }
        return;
    }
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
        race.leg = 0;
        tick.feedback.sound("checkpoint");
        tick.burst("confetti", runner.body.position, runner.body.velocity() * 60);
    }
}

void lose_life(const Tick& tick) {
    World& world = tick.world;
    const bool fallen = world.race.phase == Phase::fallen || world.race.phase == Phase::sunk;
    ++world.status.deaths;
    // Against the clock, the time that is lost is the whole price.
    world.status.lives -= world.plan.mode == Mode::time_attack ? 0 : 1;
    tick.feedback.sound(fallen ? "splash" : "wreck", 0, 1);
    tick.burst(fallen ? "splash" : "wreck", world.runner.body.position);
}

void race_on(const Tick& tick) {
    World& world = tick.world;
    Race& race = world.race;
    const Vec3 from = world.runner.centre();
    ++race.clock;
    ++race.leg;
    const int left = time_left(world, tick.rules);
    race.chain.tick(tick.rules.score.chain);
    count_down(race.praise.ticks);
    const std::uint32_t road = world.runner.spot.road;
    move_runner(tick, tick.input);
    if (world.runner.spot.road != road &&
        tick.rules.course(world).roads[world.runner.spot.road].spills) {
        spill_gems(tick);
    }
    touch_things(tick, from);
    run_chase(tick);
    if (race.phase == Phase::running) {
        pass_gates(tick);
    }
    if (race.phase == Phase::running && world.runner.body.position.y < drowning_height) {
        race.phase = Phase::fallen;
    }
    if (is_lost(race.phase)) {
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
        const bool moving = body.headway() > tick.rules.run.reverse_speed;
        move_runner(tick, Input{}.set(Button::down, moving));
    }
}

// Fireworks go up round the runner until the run is over.
void stage_ending(const Tick& tick) {
    World& world = tick.world;
    const int ticks = ending_clock(world, tick.rules);
    if (ticks >= 0 && ticks % 14 == 0) {
        const Vec3 spread = scaled(Random{world.ticks}.in_sphere(), {22, 4, 6});
        const Rotation view = rotation({attitude_towards(world.rig.focus - world.rig.eye).yaw});
        tick.burst(ticks % 28 == 0 ? "firework" : "rocket",
                   world.rig.eye + view * (spread + Vec3{0, 11, 36}));
        if (ticks % 42 == 0 && !world.status.over) {
            tick.feedback.sound("cannon");
        }
    }
    world.status.over = ticks >= tick.rules.ending_ticks;
}

void celebrate(const Tick& tick) {
    World& world = tick.world;
    const int ticks = world.race.phase_ticks;
    if (ticks % 45 == 1 && ticks < result_ticks) {
        tick.burst("confetti", world.runner.body.position);
    }
    if (world.chase.begun && ticks % 9 == 1 && ticks < 90) {
        const Vec3 spread = Random{world.ticks}.in_sphere() * 3;
        tick.burst("pop", chase_pose(tick.rules.course(world), world.chase.position).position +
                              spread + Vec3{0, 3, 0});
    }
    const bool last = is_last_course(world, tick.rules);
    if (last && world.plan.mode == Mode::tour && tick.rules.ending_ticks > 0) {
        stage_ending(tick);
        return;
    }
    const bool hurried = ticks > result_ticks / 3 && tick.input.held(Button::fire);
    if (world.status.over || (ticks < result_ticks && !hurried)) {
        return;
    }
    if (last) {
        world.status.over = true;
    } else {
        ++world.status.level;
        begin_course(world, tick.rules, 1);
        world.runner.controls.jump_held = hurried;
    }
}

} // namespace

bool is_last_course(const World& world, const Rules& rules) {
    return world.plan.mode != Mode::tour || world.course() + 1 == rules.courses.size();
}

int time_left(const World& world, const Rules& rules) {
    const Grade& grade = rules.grades[world.difficulty];
    return std::min(grade.time_limit - world.race.clock, grade.leg_limit - world.race.leg);
}

int ending_clock(const World& world, const Rules& rules) {
    const bool staged = world.race.phase == Phase::finished && world.plan.mode == Mode::tour &&
                        is_last_course(world, rules) && rules.ending_ticks > 0;
    return staged ? world.race.phase_ticks - result_ticks : -1;
}

Totals totals_of(const World& world, const Rules& rules) {
    Totals totals;
    for (std::size_t i = 0; i < rules.courses.size(); ++i) {
        const Result& result = world.results[i];
        totals.courses += result.ticks > 0 ? 1 : 0;
        totals.ticks += result.ticks;
        totals.golds += result.medal <= Medal::gold ? 1 : 0;
        totals.parcels += result.parcels;
        totals.parcels_hidden += rules.courses[i].parcels;
    }
    return totals;
}

Medal medal_for(const Course& course, int ticks) {
    const auto earns = [&](int most) { return most > 0 && ticks <= most; };
    return static_cast<Medal>(position_where(course.medals, earns));
}

void begin_run(World& world, const Rules& rules, const Setup& setup, Mode mode) {
    world.plan = {.mode = mode == Mode::daily && !rules.daily ? Mode::tour : mode,
                  .seed = {setup.seed}};
    if (mode == Mode::time_attack) {
        // Times are compared, so every try meets the same boss.
        world.random = {};
    }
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
    return {world.runner.centre() + Vec3{0, marker_storey * to_float(world.course()), 0},
            attitude_of(world.runner.shown), !is_lost(world.race.phase)};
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
