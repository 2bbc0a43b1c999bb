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
           shorter_than(1.1F, body.up, body.forward, runner.shown.left, runner.shown.up,
                        runner.shown.forward);
}

bool valid_rig(const Rig& rig) {
    return shorter_than(1e7F, rig.eye, rig.focus, rig.lead) &&
           shorter_than(1000, Vec3{rig.heading.yaw, rig.heading.pitch, rig.heading.roll}) &&
           shorter_than(2, Vec3{rig.side, rig.wide, rig.rush}, Vec3{rig.room, 0, 0});
}

} // namespace

GameInfo info() {
    static constexpr std::array<std::string_view, 4> stages{"START", "CHECKPOINT 1", "CHECKPOINT 2",
                                                            "CHECKPOINT 3"};
    static constexpr std::array<std::string_view, 6> how_to_play{
        "{up} RUNS, {down} BRAKES", "{left} {right} STEER, {fire} JUMPS",
        "HOLD {action} TO ROLL",    "STAND, HOLD {action}, LET GO: DASH",
        "GEMS SAVE YOU FROM A HIT", "TOO SLOW IN A LOOP AND YOU FALL"};
    static constexpr std::array<std::string_view, 2> rule_files{"loop/rules.toml", "loop/courses/"};
    return {.name = "loop",
            .title = "LOOP",
            .summary = "Wind up and run: keep your speed through loops, corkscrews and rails.",
            .cameras = camera_names,
            .stages = stages,
            .how_to_play = how_to_play,
            .rule_files = rule_files,
            .create = create_game<Loop>,
            .levels = course_names};
}

Outcome Loop::outcome() const {
    static constexpr std::array<std::string_view, 5> causes{
        "GAME OVER", "FELL OFF THE ROAD", "HIT WITH NO GEMS", "TIME UP", "DELIVERED!"};
    const World& now = world();
    Outcome outcome{Label(name_of(now.race.phase, causes)),
                    now.status.over && now.race.phase == Phase::finished};
    for (std::size_t course = 0; course < course_names.size(); ++course) {
        const Result& result = now.results[course];
        const std::string_view medal =
            result.medal == Medal::none ? "" : name_of(result.medal, medal_names);
        outcome.add(course_names[course], result.ticks > 0 ? Label(medal, medal.empty() ? "" : " ",
                                                                   clock_text(result.ticks))
                                                           : Label("-"));
    }
    return outcome;
}

Ambience Loop::ambience() const {
    const World& now = world();
    if (now.status.over || now.race.phase == Phase::finished) {
        return {};
    }
    const Runner& runner = now.runner;
    const float speed = length(runner.body.velocity());
    const bool grinding =
        runner.body.grounded && rules.course(now).at(runner.spot).form == Form::rail;
    const bool rushing = now.race.phase == Phase::running && speed > rules.slip.speed;
    const std::string_view engine = grinding ? "grind" : "rush";
    return {.tune = course_files[now.course()],
            .engine = rushing ? engine : "",
            .engine_speed = clamp(speed / rules.run.speed_limit, 0, 1)};
}

Input Loop::pilot(const World& world) const {
    return choose_input(world, rules);
}

void Loop::paint(const Frame& frame) const {
    draw_frame(frame);
}

bool Loop::accepts(const World& world) const {
    if (!KitGame::accepts(world)) {
        return false;
    }
    const Course& course = rules.course(world);
    const auto& gems = world.scatter.gems;
    const auto near = [](const LooseGem& gem) {
        return shorter_than(1e5F, Vec3{gem.distance, gem.left, 0},
                            Vec3{gem.velocity.x, gem.velocity.y, 0});
    };
    // Points are multiplied by the clock and the gems, and a loose gem's bounce divided by its age.
    return non_negative(world.race.clock, world.scatter.age) &&
           in_range(world.race.gems, 0, 2000) && world.race.checkpoint < course.starts.size() &&
           world.scatter.road < course.roads.size() &&
           std::all_of(gems.begin(), gems.end(), near) && valid_runner(world.runner, course) &&
           valid_rig(world.rig);
}

} // namespace halfspace::loop
