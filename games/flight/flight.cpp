#include "flight/flight.hpp"

#include "flight/autopilot.hpp"
#include "flight/hud.hpp"
#include "world/limits.hpp"

#include <algorithm>

namespace halfspace::flight {
namespace {

// Places and speeds must be far from the limits of a float.
constexpr float farthest_saved = 1e6F;

bool sound_arms(const Arms& arms) {
    return modest(arms.gun, arms.missile, arms.bomb, arms.rounds, arms.hurt);
}

bool sound_axes(const Rotation& axes) {
    return shorter_than(farthest_saved, axes.left, axes.up, axes.forward);
}

bool sound_objects(const World& world, const Rules& rules) {
    bool safe = true;
    world.objects.each([&](const auto& /*kind*/, const Body& body) {
        safe = safe && modest(body.age, body.lifetime) && !body.parent &&
               shorter_than(farthest_saved, body.position, body.velocity, body.acceleration);
    });
    world.objects.each([&](const Plane& plane, const Body& body) {
        const auto& [bombs, missiles, flares] = plane.stores;
        safe = safe && plane.type < rules.aircraft.size() && sound_arms(plane.arms) &&
               modest(bombs, missiles, flares, plane.mood_time) && sound_axes(plane.motion.axes) &&
               body.team == (body.self == world.pilot.plane ? Team::player : Team::enemy);
    });
    world.objects.each([&](const Turret& turret, const Body& /*body*/) {
        safe = safe && turret.type < rules.turrets.size() && sound_arms(turret.arms);
    });
    world.objects.each([&](const Wreck& wreck, const Body& /*body*/) {
        safe = safe && wreck.type < rules.aircraft.size();
    });
    world.objects.each([&](const Missile& missile, const Body& /*body*/) {
        safe = safe && modest(missile.blind);
    });
    return safe;
}

} // namespace

GameInfo info() {
    static constexpr std::array<std::string_view, 5> how_to_play{
        "{up} DIVES, {down} CLIMBS", "{left} {right} TURN, {fire} FIRES",
        "{action}: BOMB, MISSILE OR FLARE",
        "{special} {swap} THROTTLE, {turn_left} {turn_right} RUDDER", "SKIM THE AIRSTRIP TO REARM"};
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

Flight::Flight(const Assets& assets)
    : WorldGame("flight 1"), rules_(assets), art_(assets, rules_), fireworks_(art_.effects),
      island_(rules_.geography) {}

Situation Flight::situation_of(const World& world) const {
    island_.become(world.progress.island);
    return {world, rules_, {island_, world.scars}};
}

Logic Flight::logic_of(World& world, Feedback& feedback) const {
    island_.become(world.progress.island);
    return {world, rules_, island_, fireworks_, feedback};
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
        length(now.body().velocity) / rules_.aircraft[now.plane().type].frame.cruise_speed;
    return {.tune = now.progress.debrief > 0 ? "" : "flight",
            .engine = !now.flying()                               ? ""
                      : motion.throttle > 0 || now.pilot.assisted ? "jet"
                                                                  : "wind",
            .engine_speed = clamp(0.4F * pace + 0.3F * motion.throttle - 0.1F, 0, 1)};
}

void Flight::begin(World& world, const Setup& setup) const {
    Feedback unheard;
    Logic(world, rules_, island_, fireworks_, unheard).begin(setup);
}

void Flight::step(World& world, const Input& input, Feedback& feedback) const {
    logic_of(world, feedback).run(input);
}

Input Flight::pilot(const World& world) const {
    return choose_input(situation_of(world));
}

void Flight::draw(const World& world, const Effects& effects, DrawList& list,
                  const View& view) const {
    draw_scene(list, situation_of(world), art_, sunlight_, effects, view, can_retry());
}

bool Flight::accepts(const World& world) const {
    if (!within_limits(world, 10 * farthest_saved) ||
        world.objects.get<Plane>(world.pilot.plane) == nullptr) {
        return false;
    }
    const Status& status = world.status;
    const Pilot& pilot = world.pilot;
    const Progress& progress = world.progress;
    const auto sound_blaze = [](const Blaze& blaze) {
        return modest(blaze.age) && shorter_than(farthest_saved, blaze.centre);
    };
    return world.body().lifetime == 0 && status.level >= 1 && status.lives <= 9 &&
           progress.medal <= 3 && pilot.chain <= 9 && sound_axes(pilot.gaze) &&
           modest(status.score, status.lives, status.level, status.deaths,
                  world.scars.trees_lost) &&
           modest(pilot.lock, pilot.wrecked, pilot.grace, pilot.rearming, pilot.chain,
                  pilot.chain_time) &&
           modest(progress.wave, progress.wave_time, progress.mission_time, progress.debrief,
                  progress.medal, progress.bonus) &&
           std::all_of(world.blazes.begin(), world.blazes.end(), sound_blaze) &&
           sound_objects(world, rules_);
}

} // namespace halfspace::flight
