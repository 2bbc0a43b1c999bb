#include "loop/loop.hpp"

#include "loop/autopilot.hpp"
#include "loop/hud.hpp"
#include "loop/race.hpp"
#include "world/limits.hpp"

#include <algorithm>

namespace halfspace::loop {
namespace {

bool sound_runner(const Runner& runner, const Course& course) {
    const Walker& body = runner.body;
    const bool on_platform = body.tag >= first_platform_tag;
    return runner.spot.road < course.roads.size() && runner.spot.place >= 0 &&
           runner.spot.place <= course.roads[runner.spot.road].spline.end() &&
           (on_platform ? body.tag - first_platform_tag < course.things.size()
                        : body.tag / tags_per_road < course.roads.size()) &&
           shorter_than(1e6F, body.position) &&
           shorter_than(100, body.flight, Vec3{body.speed, runner.hands.steer, 0}) &&
           shorter_than(1.1F, body.up, body.forward, runner.shown.left, runner.shown.up,
                        runner.shown.forward);
}

bool sound_rig(const Rig& rig) {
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

Loop::Loop(const Assets& assets) : WorldGame("loop 1"), data_(assets), scene_(assets, data_) {}

Outcome Loop::outcome() const {
    return {.won = world().status.over && world().race.phase == Phase::finished};
}

Marker Loop::player() const {
    return runner_marker(world());
}

Ambience Loop::ambience() const {
    const World& now = world();
    if (now.status.over || now.race.phase == Phase::finished) {
        return {};
    }
    const Runner& runner = now.runner;
    const float speed = length(runner.body.velocity());
    const bool grinding =
        runner.body.grounded && data_.course(now).at(runner.spot).form == Form::rail;
    const bool rushing = now.race.phase == Phase::running && speed > data_.rules.slip.speed;
    const std::string_view engine = grinding ? "grind" : "rush";
    return {.tune = course_files[now.course()],
            .engine = rushing ? engine : "",
            .engine_speed = clamp(speed / data_.rules.run.speed_limit, 0, 1)};
}

void Loop::begin(World& world, const Setup& setup) const {
    begin_run(world, data_, setup);
}

void Loop::step(World& world, const Input& input, Feedback& feedback) const {
    step_run(world, data_, input, feedback);
}

Input Loop::pilot(const World& world) const {
    return choose_input(world, data_);
}

void Loop::draw(const World& world, const Effects& effects, DrawList& list,
                const View& view) const {
    scene_.draw(list, world, effects, view);
    if (view.hud) {
        Hud(list, world, view, data_).draw(can_retry());
    }
}

bool Loop::accepts(const World& world) const {
    const Status& status = world.status;
    if (!within_limits(world, 1e8F) || status.level < 1 ||
        !modest(status.level, status.score, status.deaths, status.lives)) {
        return false;
    }
    const Course& course = data_.course(world);
    const Race& race = world.race;
    const auto sound_result = [](const Result& result) { return modest(result.ticks); };
    const auto sound_gem = [](const LooseGem& gem) {
        return shorter_than(1e5F, Vec3{gem.distance, gem.left, 0},
                            Vec3{gem.velocity.x, gem.velocity.y, 0});
    };
    return status.lives <= most_lives && race.checkpoint < course.starts.size() &&
           status.stage == static_cast<int>(race.checkpoint) + 1 &&
           modest(race.phase_ticks, race.clock, race.split, race.gems, world.scatter.age) &&
           race.gems <= static_cast<int>(most_things) && world.scatter.road < course.roads.size() &&
           std::all_of(world.results.begin(), world.results.end(), sound_result) &&
           std::all_of(world.scatter.gems.begin(), world.scatter.gems.end(), sound_gem) &&
           sound_runner(world.runner, course) && sound_rig(world.rig);
}

} // namespace halfspace::loop
