#include "flight/flight.hpp"

#include "flight/pilot/pilot.hpp"

namespace halfspace::flight {

GameInfo info() {
    static constexpr std::array<std::string_view, 5> how_to_play{
        "{up} DIVES, {down} CLIMBS", "{left} {right} TURN, {fire} FIRES",
        "{action}: BOMB, MISSILE OR FLARE",
        "{special} {swap} THROTTLE; FULL: {turn_left} {turn_right} RUDDER",
        "SKIM THE AIRSTRIP TO REARM"};
    static constexpr std::array<std::string_view, 3> rule_files{
        "flight/rules.toml", "flight/aircraft.toml", "flight/missions.toml"};
    static constexpr std::array<std::string_view, 2> controls{"assisted", "full"};
    static constexpr std::array<std::string_view, 3> modes{"missions", "endless", "free"};
    static constexpr std::array<Choice, 3> choices{
        {{"aircraft", aircraft_names},
         {"controls", controls, false, Requirement::extra_buttons},
         {"mode", modes, true}}};
    return {.name = "flight",
            .title = "FLIGHT",
            .summary = "Defend a forested island from the air, before the raiders burn it.",
            .cameras = camera_names,
            .how_to_play = how_to_play,
            .rule_files = rule_files,
            .create = create_game<Flight>,
            .choices = choices,
            .levels = mission_names,
            .controls = {.extra_buttons = true, .has_gun = true}};
}

Outcome Flight::outcome() const {
    static constexpr std::array<std::string_view, 4> causes{"GAME OVER", "THE FOREST STANDS",
                                                            "NO AIRCRAFT LEFT", "FOREST LOST"};
    const StandardFloatMode mode;
    const World& now = world();
    Outcome result{Label(name_of(now.progress.ending, causes)), now.progress.ending == Ending::won};
    if (now.mode == Mode::missions) {
        result.add("MISSION", now.status.level);
    } else if (now.mode == Mode::endless) {
        result.add("WAVE", now.progress.wave + 1);
    }
    return result.add("FOREST", floor_to_int(100 * situation(now).ground.forest()), "%")
        .add("AIRCRAFT LOST", now.status.deaths);
}

Marker Flight::player() const {
    return {world().body().position, world().body().attitude, world().flying()};
}

Ambience Flight::ambience() const {
    const World& now = world();
    if (now.status.over) {
        return {};
    }
    const Motion& motion = now.plane().motion;
    const float pace =
        length(now.body().velocity) / rules.aircraft[now.plane().type].frame.cruise_speed;
    return {.tune = now.progress.debrief > 0 ? "" : "flight",
            .engine = !now.flying()                               ? ""
                      : motion.throttle > 0 || now.pilot.assisted ? "jet"
                                                                  : "wind",
            .engine_speed = clamp(0.4F * pace + 0.3F * motion.throttle - 0.1F, 0, 1)};
}

void Flight::prepare(World& world, const Setup& setup) const {
    Feedback unheard;
    const Tick tick{world, rules, {}, unheard, art.index};
    begin_run({tick, island_}, setup);
}

Input Flight::pilot(const World& world) const {
    return choose_input(situation(world));
}

bool Flight::accepts(const World& world) const {
    // Places and speeds are multiplied together, and must stay far from the limits of a float.
    constexpr float farthest = 1e6F;
    const auto& objects = world.objects;
    const auto bounded = [](const Rotation& axes) {
        return shorter_than(farthest, axes.left, axes.up, axes.forward);
    };
    // The player's aircraft must stay in the list, and is the only one on its team.
    return within_limits(world, 10 * farthest) &&
           objects.get<Plane>(world.pilot.plane) != nullptr && world.body().lifetime == 0 &&
           world.status.level >= 1 && bounded(world.pilot.gaze) && world.progress.wave >= 0 &&
           in_range(world.progress.medal, 0, 3) && in_range(world.pilot.chain, 0, 1000) &&
           all_of(objects,
                  [](const auto&, const Body& it) {
                      return !it.parent &&
                             shorter_than(farthest, it.position, it.velocity, it.acceleration);
                  }) &&
           all_of(objects,
                  [&](const Plane& it, const Body& body) {
                      return it.type < rules.aircraft.size() && bounded(it.motion.axes) &&
                             body.team ==
                                 (body.self == world.pilot.plane ? Team::player : Team::enemy);
                  }) &&
           all_of(objects,
                  [&](const Turret& it, const Body&) { return it.type < rules.turrets.size(); }) &&
           all_of(objects,
                  [&](const Wreck& it, const Body&) { return it.type < rules.aircraft.size(); });
}

} // namespace halfspace::flight
