#include "flight/flight.hpp"

#include "flight/pilot/pilot.hpp"

namespace halfspace::flight {

namespace {

std::vector<std::string> read_mission_names(const Assets& assets) {
    std::vector<std::string> names;
    for (const Toml& mission : Toml::open(assets, "flight/missions.toml")["mission"].items(1, 99)) {
        names.push_back(read_caption_or(mission["name"],
                                        Label("MISSION ", static_cast<int>(names.size()) + 1)));
    }
    return names;
}

bool accepts_career(const Career& career, const Rules& rules) {
    const auto offered = [&](std::size_t offer) { return offer < rules.upgrades.size(); };
    const auto possible = [](float perk) { return in_range(perk, 0, most_perk); };
    return in_range(career.pointer, 0, 2) &&
           std::all_of(career.perks.begin(), career.perks.end(), possible) &&
           (career.choosing == 0 ||
            std::all_of(career.offers.begin(), career.offers.end(), offered));
}

// Whatever there is of a boss must be of the one that the world names.
bool accepts_boss(const World& world, const Rules& rules) {
    const auto& objects = world.objects;
    const Boss& boss = world.boss;
    if (objects.body(boss.hull) == nullptr) {
        return objects.count<Hull>() + objects.count<Part>() == 0;
    }
    return objects.get<Hull>(boss.hull) != nullptr && boss.state.kind < rules.bosses.size() &&
           all_of(
               objects,
               [&](const Part& part, const Body& body) {
                   return body.parent == boss.hull &&
                          part.index < rules.bosses[boss.state.kind].kind.parts.size();
               });
}

} // namespace

GameInfo info() {
    static constexpr std::array<std::string_view, 5> how_to_play{
        "SAVE THE FOREST AND THE HOMES FROM FIRE", "{up} DIVES, {down} CLIMBS, {fire} FIRES",
        "{action}: WATER, BOMB, MISSILE OR FLARE", "SKIM A LAKE OR THE SEA FOR WATER",
        "{left} {right} TURN; TAP TWICE TO ROLL"};
    static constexpr std::array<std::string_view, 4> rule_files{
        "flight/rules.toml", "flight/aircraft.toml", "flight/enemies.toml", "flight/missions.toml"};
    static constexpr std::array<std::string_view, 2> controls{"assisted", "full"};
    static constexpr std::array<std::string_view, 4> modes{"missions", "endless", "free", "lesson"};
    static constexpr std::array<Terms, 4> terms{
        {{}, {}, {.ranking = Ranking::none}, {.ranking = Ranking::none, .is_lesson = true}}};
    static constexpr std::array<Choice, 3> choices{
        {{"aircraft", aircraft_names},
         {"controls", controls, false, Requirement::extra_buttons},
         {"mode", modes, true, Requirement::none, terms}}};
    return {.name = "flight",
            .title = "FLIGHT",
            .summary = "Fight the raiders and their fires from the air, and save the forest.",
            .cameras = camera_names,
            .how_to_play = how_to_play,
            .rule_files = rule_files,
            .create = create_game<Flight>,
            .choices = choices,
            .controls = {.extra_buttons = true, .has_gun = true},
            .read_levels = read_mission_names};
}

Outcome Flight::outcome() const {
    static constexpr std::array<std::string_view, 7> causes{
        "GAME OVER",         "THE FOREST STANDS", "NO AIRCRAFT LEFT", "FOREST LOST",
        "THE VILLAGE BURNT", "ALL SHIPS LOST",    "OUT OF TIME"};
    const StandardFloatMode mode;
    const World& now = world();
    Outcome result{Label(name_of(now.progress.ending, causes)), now.progress.ending == Ending::won};
    if (result.won && (now.mode == Mode::lesson || now.fire.burning > 0)) {
        result.cause = Label(now.mode == Mode::lesson ? "LESSON PASSED" : "RAIDERS BEATEN");
    }
    if (now.mode == Mode::missions) {
        result.add("MISSION", now.status.level);
    } else if (now.mode == Mode::endless) {
        result.add("WAVE", now.progress.wave + 1);
    }
    return result.add("FOREST", floor_to_int(100 * situation(now).ground.forest()), "%")
        .add("TREES PUT OUT", now.career.trees_saved)
        .add("AIRCRAFT LOST", now.status.deaths);
}

std::string_view Flight::medal() const {
    static constexpr std::array<std::string_view, 4> words{"", "bronze", "silver", "gold"};
    return world().mode == Mode::missions ? name_of(world().progress.medal, words) : "";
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
    const bool boss = now.objects.body(now.boss.hull) != nullptr;
    const std::string_view tune =
        boss ? std::string_view("flight_boss") : mission_of(now, rules).tune;
    return {.tune = now.career.finale > 0      ? "flight"
                    : now.progress.debrief > 0 ? ""
                                               : tune,
            .engine = !now.flying()                               ? ""
                      : motion.throttle > 0 || now.pilot.assisted ? "jet"
                                                                  : "wind",
            .engine_speed = clamp(0.4F * pace + 0.3F * motion.throttle - 0.1F, 0, 1),
            .intensity = now.career.finale > 0 ? rules.scoring.chain.limit
                                               : now.pilot.chain.multiplier(rules.scoring.chain)};
}

void Flight::prepare(World& world, const Setup& setup) const {
    Feedback unheard;
    const Tick tick{world, rules, {}, unheard, art.index};
    begin_run({tick, island_}, setup);
}

Input Flight::pilot(const World& world) const {
    return choose_input(situation(world), false);
}

Input Flight::expert(const World& world) const {
    return choose_input(situation(world), true);
}

void Flight::misjudge(World& seen, const Skill& skill) const {
    seen.body().position += scaled(skill.error, {60, 16, 60});
    overlook_new<Missile, Shot>(seen.objects, skill);
    // A beginner does not think of rolling.
    seen.pilot.stunts.roll_rest = 1;
}

void Flight::rewind_part(const Tween& tween, World& now, const World& before) const {
    tween.bodies(now.objects, before.objects);
    tween.turn(now.pilot.gaze, before.pilot.gaze);
    before.objects.each([&](const Plane& earlier, const Body& body) {
        if (auto* const plane = now.objects.get<Plane>(body.self)) {
            tween.turn(plane->motion.axes, earlier.motion.axes);
        }
    });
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
           in_range(world.progress.medal, 0, 3) &&
           static_cast<std::size_t>(world.mode) <= rules.other_modes.size() &&
           accepts_career(world.career, rules) && accepts_boss(world, rules) &&
           non_negative(world.progress.reserves, world.progress.wards, world.progress.mission_time,
                        world.fire.burning) &&
           in_range(world.lull, 0, 1 << 26) && in_range(world.pilot.tank.loads, 0, 99) &&
           in_range(world.scars.homes_lost, -99'999, 99'999) &&
           shorter_than(farthest, world.progress.site, world.fire.hotspot) &&
           shorter_than(100, world.fire.wind, world.fire.forecast) &&
           all_of(objects,
                  [&](const Raider& it, const Body&) {
                      return it.enemy.kind < rules.raiders.size() && shorter_than(2, it.heading);
                  }) &&
           all_of(objects,
                  [&](const Ward& it, const Body&) { return it.type < rules.wards.size(); }) &&
           all_of(objects,
                  [&](const auto&, const Body& it) {
                      return (!it.parent || objects.get<Part>(it.self) != nullptr) &&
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
