#include "fortress/fortress.hpp"

#include "fortress/pilot/pilot.hpp"
#include "fortress/view/frame.hpp"

namespace halfspace::fortress {

GameInfo info() {
    static constexpr std::array<std::string_view, 6> how_to_play{
        "{up} DIVES, {down} CLIMBS",       "{left} {right} STEER, {fire} FIRES",
        "TAP {action} TO ROLL BOLTS BACK", "HOLD {action} TO LOCK A SALVO",
        "SHOOT ROUND TANKS FOR FUEL",      "THE THIN MARK ON ALT IS THE GAP"};
    static constexpr std::array<std::string_view, 2> rule_files{"fortress/rules.toml",
                                                                "fortress/maps/"};
    return {.name = "fortress",
            .title = "FORTRESS",
            .summary = "Raid six fortresses: skim the deck, thread the walls, steal the fuel.",
            .cameras = camera_names,
            .stages = stage_names,
            .how_to_play = how_to_play,
            .rule_files = rule_files,
            .create = create_game<Fortress>,
            .controls = {.has_gun = true}};
}

Outcome Fortress::outcome() const {
    const bool won = rules.level.ending > 0 && status().level > level_count();
    return Outcome{Label(name_of(world().ship().cause, crash_names)), won}
        .add("LEVEL", status().level)
        .add("STAGE", rules.place(world(), world().ship_body().position.z).name)
        .add("TARGETS IN THIS LEVEL", world().stats.kills)
        .add("BEST CHAIN THERE", world().stats.chain.longest);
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
    const bool ending = now.tally.ticks > 0 && rules.is_last(now);
    const bool fighting = now.boss || now.course.escape > 0;
    const std::string_view flying =
        fighting ? "boss" : std::string_view(rules.maps.layout(now.status.level).tune);
    return {.tune = ending ? "ending" : flying,
            .engine = running ? "engine" : "",
            .engine_speed = clamp(effort, 0, 1),
            .intensity = chain_multiplier(now, rules.score)};
}

Input Fortress::pilot(const World& world) const {
    return choose_input(world, rules, false);
}

Input Fortress::expert(const World& world) const {
    return choose_input(world, rules, true);
}

void Fortress::misjudge(World& seen, const Skill& skill) const {
    mistake(seen, rules, skill);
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
    const Course& course = world.course;
    const Arms& arms = world.arms;
    const bool laid_out = course.level >= 1 && non_negative(course.origin, course.escape);
    const bool armed = arms.step == 0 || (arms.weapon < rules.weapons.size() &&
                                          arms.step <= rules.weapons[arms.weapon].steps.size());
    const bool fighting = objects.count<Boss>() + objects.count<Part>() > 0;
    if (!on_rail || !small_factors || !laid_out || !armed ||
        (fighting && world.fight.kind >= rules.bosses.size())) {
        return false;
    }
    const std::size_t items = rules.names.items.size();
    const auto is_bonus = [](int bonus) { return in_range(bonus, 1, static_cast<int>(max_locks)); };
    return in_range(world.status.stage, 1, static_cast<int>(stage_names.size())) &&
           in_range(world.tally.paid, 0, static_cast<int>(world.tally.bonuses.size())) &&
           std::all_of(world.defence.waves.begin(), world.defence.waves.end(),
                       [&](const Wave& it) { return it.prize < items; }) &&
           all_of(objects,
                  [&](const Target& it, const Body&) {
                      return it.enemy.kind < rules.targets.size() && it.lane < lanes &&
                             is_bonus(it.bonus);
                  }) &&
           all_of(objects,
                  [&](const Wreck& it, const Body&) { return it.type < rules.targets.size(); }) &&
           all_of(objects, [&](const Shot& it,
                               const Body&) { return is_bonus(it.bonus) && it.damage >= 0; }) &&
           all_of(objects,
                  [&](const Bolt& it, const Body&) { return it.kind < rules.bolts.size(); }) &&
           all_of(objects, [&](const Item& it, const Body&) { return it.kind < items; }) &&
           all_of(objects,
                  [&](const Block& it, const Body&) {
                      return it.wall < walls.size() && it.part < walls[it.wall].parts.size();
                  }) &&
           all_of(objects,
                  [&](const Part& it, const Body&) {
                      return it.index < rules.bosses[world.fight.kind].parts.size();
                  }) &&
           all_of(objects, [&](const Warden& it, const Body&) {
               return rules.warden && it.phase < rules.warden->phases.size();
           });
}

} // namespace halfspace::fortress
