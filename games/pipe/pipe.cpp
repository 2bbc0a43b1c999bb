#include "pipe/pipe.hpp"

#include "pipe/pilot/pilot.hpp"
#include "pipe/sim/pursuer.hpp"
#include "pipe/view/frame.hpp"

namespace halfspace::pipe {

namespace {

std::vector<std::string> zone_names(const Assets& assets) {
    return list_of(Toml::open(assets, "pipe/rules.toml")["zone"].items(1, 64),
                   [](const Toml& zone) { return read_caption(zone["name"]); });
}

} // namespace

GameInfo info() {
    static constexpr std::array<std::string_view, 6> how_to_play{
        "{left} {right} STEER ROUND THE WALL", "{fire} JUMPS BARS AND HOLES",
        "NEAR MISSES CHARGE OVERDRIVE",        "{action} OVERDRIVE: SMASH AND RAM",
        "YOUR SIDE OF THE WALL PICKS A FORK",  "THE STEADY CAMERA NEVER ROLLS"};
    static constexpr std::array<std::string_view, 2> rule_files{"pipe/rules.toml",
                                                                "pipe/patterns.toml"};
    static constexpr std::array<std::string_view, 3> starts{"first", "zone5", "zone9"};
    static constexpr std::array<Terms, 3> start_terms{{{}, {.level = 5}, {.level = 9}}};
    static constexpr std::array<Choice, 1> choices{
        {{.name = "start", .values = starts, .ranked_apart = true, .terms = start_terms}}};
    return {.name = "pipe",
            .title = "PIPE",
            .summary = "Race round the wall of a twisting pipe, as close to danger as you dare.",
            .cameras = camera_names,
            .how_to_play = how_to_play,
            .rule_files = rule_files,
            .create = create_game<Pipe>,
            .choices = choices,
            .controls = {.mouse_steers = true},
            .read_levels = zone_names};
}

Outcome Pipe::outcome() const {
    const Stats& stats = world().stats;
    const auto& kinds = rules.patterns.kinds;
    const bool sealed = world().craft.wrecked > 0 && stats.fatal_kind >= kinds.size();
    const std::string_view hit = stats.fatal_kind < kinds.size()
                                     ? std::string_view(kinds[stats.fatal_kind].cause)
                                     : "CRASHED";
    Outcome outcome{Label(sealed ? "SEALED IN" : hit), stats.endings > 0};
    outcome.add("DISTANCE", floor_to_int(player().position.z), " M")
        .add("NEAR MISSES", stats.near_misses)
        .add("GEMS", stats.gems);
    return rules.overdrive ? outcome.add("DUELS WON", stats.duels_won) : outcome;
}

Marker Pipe::player() const {
    const StandardFloatMode mode;
    return craft_marker(world(), rules);
}

Ambience Pipe::ambience() const {
    if (world().craft.wrecked > 0) {
        return {};
    }
    const std::string& tune = art.decor(rules.zone_index(world().status.level)).tune;
    // Overdrive brings in every layer.
    return {.tune = in_ending(world(), rules) ? "daylight" : std::string_view(tune),
            .engine = "engine",
            .engine_speed = haste(world(), rules),
            .intensity = world().craft.overdrive.ticks > 0
                             ? rules.score.top_multiplier
                             : multiplier(world().stats, rules.score)};
}

Input Pipe::pilot(const World& world) const {
    return choose_input(world, rules, false);
}

Input Pipe::expert(const World& world) const {
    return choose_input(world, rules, true);
}

void Pipe::misjudge(World& seen, const Skill& skill) const {
    misjudge_place(seen, skill.error);
}

void Pipe::rewind_part(const Tween& tween, World& now, const World& before) const {
    Craft& craft = now.craft;
    const float step = to_units(craft.distance - before.craft.distance);
    craft.distance -= to_distance(clamp(step, 0, ring_length) * tween.lag);
    tween.turn(craft.angle, before.craft.angle);
    tween.slide(craft.spin, before.craft.spin, rules.craft.steering);
    tween.slide(now.pursuer.gap, before.pursuer.gap, ring_length);
    tween.slide(now.pursuer.height, before.pursuer.height, 1);
    tween.turn(now.pursuer.angle, before.pursuer.angle);
    tween.slide(now.lean.x, before.lean.x, 1);
    tween.slide(now.lean.y, before.lean.y, 1);
    tween.turn(now.bearing.heading, before.bearing.heading);
    tween.turn(now.bearing.roll, before.bearing.roll);
    tween.slide(now.bearing.place.x, before.bearing.place.x, ring_length);
    tween.slide(now.bearing.place.y, before.bearing.place.y, ring_length);
}

void Pipe::rewind_ghost(const Tween& tween, Marker& now, const Marker& before) const {
    const float step = to_units(marker_distance(now) - marker_distance(before));
    now.attitude.yaw -= clamp(step, 0, ring_length) * tween.lag;
    tween.turn(now.position.x, before.position.x);
    tween.slide(now.position.y, before.position.y, 1);
}

void Pipe::paint(const Frame& frame) const {
    draw_frame(frame);
}

} // namespace halfspace::pipe
