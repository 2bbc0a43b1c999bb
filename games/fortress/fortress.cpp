#include "fortress/fortress.hpp"

#include "fortress/pilot/pilot.hpp"
#include "fortress/view/frame.hpp"

namespace halfspace::fortress {

GameInfo info() {
    static constexpr std::array<std::string_view, 6> how_to_play{
        "{up} DIVES, {down} CLIMBS",  "{left} {right} STEER, {fire} FIRES",
        "SHOOT ROUND TANKS FOR FUEL", "THE THIN MARK ON ALT IS THE GAP",
        "FLYING HIGH DRAWS MISSILES", "FLY LOW AND CHAIN KILLS"};
    static constexpr std::array<std::string_view, 2> rule_files{"fortress/rules.toml",
                                                                "fortress/maps/"};
    return {.name = "fortress",
            .title = "FORTRESS",
            .summary = "Raid an orbital fortress: skim the deck, thread the walls, steal the fuel.",
            .cameras = camera_names,
            .stages = stage_names,
            .how_to_play = how_to_play,
            .rule_files = rule_files,
            .create = create_game<Fortress>,
            .controls = {.has_gun = true}};
}

Outcome Fortress::outcome() const {
    static constexpr std::array<std::string_view, 5> causes{
        "HIT A WALL", "SHOT DOWN", "HIT BY A MISSILE", "COLLISION", "OUT OF FUEL"};
    return Outcome{Label(name_of(world().ship().cause, causes))}
        .add("LEVEL", status().level)
        .add("STAGE", name_of(status().stage - 1, stage_names))
        .add("TARGETS IN THIS LEVEL", world().stats.kills);
}

Marker Fortress::player() const {
    const Body& body = world().ship_body();
    return {body.position, body.attitude, world().ship().wrecked == 0};
}

Ambience Fortress::ambience() const {
    const World& now = world();
    if (now.status.over) {
        return {};
    }
    const Body& ship = now.ship_body();
    const bool running = now.ship().wrecked == 0 && now.ship().fuel > 0;
    // Twice the first level's speed is flat out, and the note rises in a dive.
    const float effort =
        length(ship.velocity) / (2 * rules.flight.speed) - ship.attitude.pitch / 150;
    return {.tune = now.boss ? "boss" : "fortress",
            .engine = running ? "engine" : "",
            .engine_speed = clamp(effort, 0, 1),
            .intensity = chain_multiplier(now, rules.score)};
}

Input Fortress::pilot(const World& world) const {
    return choose_input(world, rules);
}

void Fortress::paint(const Frame& frame) const {
    draw_frame(frame);
}

bool Fortress::accepts(const World& world) const {
    const auto& objects = world.objects;
    if (!KitGame::accepts(world) || objects.count<Ship>() != 1 ||
        objects.get<Ship>(world.player) == nullptr) {
        return false;
    }
    // The ship must stay in the list. A tick goes through every row that it passes.
    const Body& ship = world.ship_body();
    const bool on_rail = !ship.parent && ship.lifetime == 0 && ship.position.z >= 0 &&
                         std::abs(ship.velocity.z) <= 40 * max_rail_speed &&
                         ship.acceleration == Vec3{} &&
                         in_range(world.ship().restart, 0, ship.position.z + 1e4F);
    // Points are multiplied by these.
    const bool small_factors =
        in_range(world.ship().fuel, 0, to_ticks(3600)) && non_negative(world.stats.kills);
    const std::vector<Wall>& walls = rules.maps.walls;
    return on_rail && small_factors &&
           in_range(world.status.stage, 1, static_cast<int>(stage_names.size())) &&
           in_range(world.tally.paid, 0, static_cast<int>(world.tally.bonuses.size())) &&
           all_of(objects,
                  [&](const Target& it, const Body&) {
                      return it.type < rules.targets.size() && it.lane < lanes;
                  }) &&
           all_of(objects,
                  [&](const Wreck& it, const Body&) { return it.type < rules.targets.size(); }) &&
           all_of(objects,
                  [&](const Block& it, const Body&) {
                      return it.wall < walls.size() && it.part < walls[it.wall].parts.size();
                  }) &&
           all_of(objects,
                  [&](const Boss& it, const Body&) { return it.phase < rules.boss.phases.size(); });
}

} // namespace halfspace::fortress
