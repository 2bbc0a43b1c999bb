#include "pipe/pipe.hpp"

#include "pipe/autopilot.hpp"
#include "pipe/hud.hpp"
#include "pipe/marker.hpp"
#include "pipe/scene.hpp"
#include "pipe/soundness.hpp"

namespace halfspace::pipe {

GameInfo info() {
    static constexpr std::array<std::string_view, 6> how_to_play{
        "{left} {right} STEER ROUND THE WALL",
        "{fire} JUMPS LOW BARS",
        "RED HURTS, GREEN HELPS",
        "A SHIELD TAKES ONE HIT",
        "NEAR MISSES MULTIPLY POINTS",
        "THE STEADY CAMERA NEVER ROLLS"};
    static constexpr std::array<std::string_view, 2> rule_files{"pipe/rules.toml",
                                                                "pipe/patterns.toml"};
    static constexpr std::array<std::string_view, 6> levels{"CONDUIT", "FOUNDRY", "TURBINE",
                                                            "ORBIT",   "PRISM",   "GLACIER"};
    return {.name = "pipe",
            .title = "PIPE",
            .summary =
                "Race round the wall of an endless twisting pipe, as close to danger as you dare.",
            .cameras = camera_names,
            .how_to_play = how_to_play,
            .rule_files = rule_files,
            .create = create_game<Pipe>,
            .levels = levels,
            .controls = {.mouse_steers = true}};
}

Pipe::Pipe(const Assets& assets) : WorldGame("pipe 1"), rules_(load_rules(assets)), art_(assets) {}

Marker Pipe::player() const {
    const StandardFloatMode mode;
    return craft_marker(world(), rules_);
}

Ambience Pipe::ambience() const {
    if (world().craft.wrecked > 0) {
        return {};
    }
    return {.tune = "pipe", .engine = "engine", .engine_speed = haste(world(), rules_)};
}

void Pipe::begin(World& world, const Setup& setup) const {
    begin_run(world, rules_, setup);
}

void Pipe::step(World& world, const Input& input, Feedback& feedback) const {
    run_tick(world, rules_, art_.bursts, input, feedback);
}

Input Pipe::pilot(const World& world) const {
    return choose_input(world, rules_);
}

void Pipe::draw(const World& world, const Effects& effects, DrawList& list,
                const View& view) const {
    draw_scene(list, world, rules_, art_, effects, view);
    if (view.hud) {
        draw_hud(list, world, rules_, art_, view, can_retry());
    }
}

bool Pipe::accepts(const World& world) const {
    return is_sound(world, rules_);
}

} // namespace halfspace::pipe
