#include "pipe/pipe.hpp"

#include "pipe/pilot/pilot.hpp"
#include "pipe/view/frame.hpp"

namespace halfspace::pipe {

GameInfo info() {
    static constexpr std::array<std::string_view, 6> how_to_play{
        "{left} {right} STEER ROUND THE WALL", "{fire} JUMPS LOW BARS",
        "TAKE GEMS, DODGE ALL THAT STANDS",    "A SHIELD TAKES ONE HIT",
        "NEAR MISSES MULTIPLY POINTS",         "THE STEADY CAMERA NEVER ROLLS"};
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

Outcome Pipe::outcome() const {
    return Outcome{Label("CRASHED")}
        .add("DISTANCE", floor_to_int(player().position.z), " M")
        .add("NEAR MISSES", world().stats.near_misses)
        .add("GEMS", world().stats.gems);
}

Marker Pipe::player() const {
    const StandardFloatMode mode;
    return craft_marker(world(), rules);
}

Ambience Pipe::ambience() const {
    if (world().craft.wrecked > 0) {
        return {};
    }
    return {.tune = "pipe", .engine = "engine", .engine_speed = haste(world(), rules)};
}

Input Pipe::pilot(const World& world) const {
    return choose_input(world, rules);
}

void Pipe::paint(const Frame& frame) const {
    draw_frame(frame);
}

} // namespace halfspace::pipe
