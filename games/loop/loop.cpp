#include "loop/loop.hpp"

#include "loop/pilot/pilot.hpp"
#include "loop/view/frame.hpp"

#include <algorithm>

namespace halfspace::loop {
namespace {

bool valid_runner(const Runner& runner, const Course& course) {
    const Walker& body = runner.body;
    const bool on_platform = body.tag >= first_platform_tag;
    return runner.spot.road < course.roads.size() && runner.spot.place >= 0 &&
           runner.spot.place <= course.roads[runner.spot.road].spline.end() &&
           (on_platform ? body.tag - first_platform_tag < course.things.size()
                        : body.tag / tags_per_road < course.roads.size()) &&
           shorter_than(1e6F, body.position) &&
           shorter_than(100, body.flight, Vec3{body.speed, runner.controls.steer, 0}) &&
           shorter_than(100, Vec3{runner.cling.lane, runner.cling.height, runner.cling.climb},
                        Vec3{runner.homing.carried, 0, 0}) &&
           shorter_than(1.1F, body.up, body.forward, runner.shown.left, runner.shown.up,
                        runner.shown.forward);
}

bool valid_chase(const Chase& chase) {
    return shorter_than(1e6F, chase.position) &&
           std::all_of(chase.shots.begin(), chase.shots.end(), [](const Shot& shot) {
               return shorter_than(1e7F, shot.position, shot.velocity);
           });
}

bool valid_rig(const Rig& rig) {
    return shorter_than(1e7F, rig.eye, rig.focus, rig.lead) &&
           shorter_than(1000, Vec3{rig.heading.yaw, rig.heading.pitch, rig.heading.roll}) &&
           shorter_than(2, Vec3{rig.side, rig.wide, rig.rush},
                        Vec3{rig.room, rig.orbit, rig.duck / 100});
}

} // namespace

GameInfo info() {
    static constexpr std::array<std::string_view, 4> stages{"START", "CHECKPOINT 1", "CHECKPOINT 2",
                                                            "CHECKPOINT 3"};
    static constexpr std::array<std::string_view, 6> how_to_play{
        "{up} RUNS, {left} {right} STEER",  "{fire} JUMPS; AGAIN IN THE AIR: DASH",
        "HOLD {action} TO ROLL DOWN HILLS", "JUMP AT THE LIP OF A RAMP",
        "GEMS SAVE YOU FROM A HIT",         "SPEED KEEPS YOU ON THE HIGH ROAD"};
    static constexpr std::array<std::string_view, 3> rule_files{"loop/rules.toml", "loop/courses/",
                                                                "loop/daily.toml"};
    static constexpr std::array<std::string_view, 2> modes{"tour", "timed"};
    static constexpr std::array<Terms, 2> terms{{{}, {.ranking = Ranking::time}}};
    static constexpr std::array<Choice, 1> choices{
        {{.name = "mode", .values = modes, .ranked_apart = true, .terms = terms}}};
    return {.name = "loop",
            .title = "LOOP",
            .summary = "Wind up and run: keep your speed through loops, corkscrews and rails.",
            .cameras = camera_names,
            .stages = stages,
            .how_to_play = how_to_play,
            .rule_files = rule_files,
            .create = create_game<Loop>,
            .choices = choices,
            .read_levels = course_titles};
}

void Loop::prepare(World& world, const Setup& setup) const {
    const Mode untimed = setup.is_daily() ? Mode::daily : Mode::tour;
    begin_run(world, rules, setup, setup.chosen[0] == 1 ? Mode::time_attack : untimed);
    // A daily's scenery is placed now, so that no frame has to.
    static_cast<void>(art.setting(world, rules));
}

std::string_view Loop::medal() const {
    static constexpr std::array<std::string_view, 5> words{"ace", "gold", "silver", "bronze", ""};
    const World& now = world();
    return now.race.phase == Phase::finished ? name_of(now.results[now.course()].medal, words) : "";
}

Outcome Loop::outcome() const {
    const World& now = world();
    Outcome outcome{Label(name_of(now.race.phase, phase_names)),
                    now.status.over && now.race.phase == Phase::finished};
    if (now.plan.mode != Mode::tour) {
        const Course& course = rules.course(now);
        const Result& result = now.results[now.course()];
        if (outcome.won && now.plan.mode == Mode::time_attack) {
            outcome.ticks = result.ticks;
            outcome.medal = medal();
        }
        outcome.add(course.title, race_time(now.race.clock));
        outcome.add("MEDAL",
                    result.medal == Medal::none ? "-" : name_of(result.medal, medal_names));
        return outcome.add("PARCELS", now.race.parcels, "/", course.parcels);
    }
    const Totals totals = totals_of(now, rules);
    outcome.add("COURSES", totals.courses, "/", level_count());
    outcome.add("TIME", race_time(totals.ticks));
    outcome.add("GOLD OR BETTER", totals.golds);
    return outcome.add("PARCELS", totals.parcels, "/", totals.parcels_hidden);
}

Ambience Loop::ambience() const {
    const World& now = world();
    if (ending_clock(now, rules) >= 0 && !now.status.over) {
        return {.tune = "ending"};
    }
    if (now.status.over || now.race.phase == Phase::finished) {
        return {};
    }
    const Runner& runner = now.runner;
    const float speed = length(runner.body.velocity());
    const bool grinding =
        runner.body.grounded && rules.course(now).at(runner.spot).form == Form::rail;
    const bool rushing = now.race.phase == Phase::running && speed > rules.slip.speed;
    const std::string_view engine = grinding ? "grind" : "rush";
    return {.tune = now.chase.begun ? "chase" : setting_names[rules.course(now).setting],
            .engine = rushing ? engine : "",
            .engine_speed = clamp(speed / rules.run.speed_limit, 0, 1),
            .intensity = now.race.chain.multiplier(rules.score.chain)};
}

Input Loop::pilot(const World& world) const {
    return choose_input(world, rules, Style::careful);
}

Input Loop::expert(const World& world) const {
    return choose_input(world, rules, Style::daring);
}

void Loop::misjudge(World& seen, const Skill& skill) const {
    misplace_runner(seen, rules, skill.error);
}

void Loop::rewind_part(const Tween& tween, World& now, const World& before) const {
    // In metres: more than anything moves in a tick.
    constexpr float most = 4;
    Runner& runner = now.runner;
    if (length(runner.body.position - before.runner.body.position) > most) {
        return;
    }
    tween.slide(runner.body.position, before.runner.body.position, most);
    tween.slide(runner.cling.height, before.runner.cling.height, most);
    tween.slide(runner.stride, before.runner.stride, most);
    tween.turn(runner.shown, before.runner.shown);
    tween.slide(now.rig.eye, before.rig.eye, most);
    tween.slide(now.rig.focus, before.rig.focus, most);
    tween.turn(now.rig.heading, before.rig.heading);
    tween.slide(now.chase.position, before.chase.position, most);
    for (std::size_t shot = 0; shot < now.chase.shots.size(); ++shot) {
        tween.slide(now.chase.shots[shot].position, before.chase.shots[shot].position, most);
    }
}

void Loop::paint(const Frame& frame) const {
    draw_frame(frame);
}

bool Loop::accepts(const World& world) const {
    if (!KitGame::accepts(world) || world.course() >= rules.courses.size()) {
        return false;
    }
    const Course& course = rules.course(world);
    const auto& gems = world.scatter.gems;
    const auto near = [](const LooseGem& gem) {
        return shorter_than(1e5F, Vec3{gem.distance, gem.left, 0},
                            Vec3{gem.velocity.x, gem.velocity.y, 0});
    };
    const auto plausible = [](const Result& result) {
        return in_range(result.ticks, 0, 3600 * 60) && in_range(result.parcels, 0, 1000);
    };
    // Points are multiplied by the clock and the gems, and a loose gem's bounce divided by its age.
    return non_negative(world.race.clock, world.scatter.age) &&
           in_range(world.race.gems, 0, 2000) && world.race.checkpoint < course.starts.size() &&
           world.scatter.road < course.roads.size() &&
           std::all_of(gems.begin(), gems.end(), near) && valid_runner(world.runner, course) &&
           valid_rig(world.rig) && valid_chase(world.chase) &&
           std::all_of(world.results.begin(), world.results.end(), plausible);
}

} // namespace halfspace::loop
