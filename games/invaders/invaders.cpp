// What the arcade is told about the game.
#include "invaders/invaders.hpp"

namespace halfspace::invaders {
namespace {

constexpr std::array<std::string_view, 2> cameras{"tilted", "flat"};
constexpr std::array<std::string_view, 2> players{"one", "two"};
constexpr std::array<std::string_view, 2> modes{"campaign", "attack"};
constexpr std::array<Choice, 2> choices{
    {{"players", players, true, Requirement::second_player}, {"mode", modes, true}}};
// The clips are among these because the world holds the creatures' animations.
constexpr std::array<std::string_view, 2> rule_files{"invaders/rules.toml", "invaders/clips.toml"};
constexpr std::array<std::string_view, 4> how_to_play{
    "{left} {right} MOVE, {fire} FIRES", "{action} DASHES THROUGH BOMBS",
    "FOUR OF A COLOUR GIVE A WEAPON", "PLAYER 2: {left_2} {right_2} {fire_2} {action_2}"};

} // namespace

GameInfo info() {
    return {.name = "invaders",
            .title = "INVADERS",
            .summary = "Hold the line through twenty-five waves and five bosses, alone or as two.",
            .cameras = cameras,
            .how_to_play = how_to_play,
            .rule_files = rule_files,
            .create = create_game<Invaders>,
            .choices = choices,
            .controls = {.second_player = true, .has_gun = true}};
}

Invaders::Invaders(const Assets& assets)
    : KitGame(assets, info(), "invaders 4",
              {"cannon_1", "cannon_2", "guard", "shot", "bomb", "dart", "saucer", "armour", "drone",
               "soldier", "captain", "rapid", "spread", "repair"}) {
    for (const Stranger& stranger : rules.strangers) {
        art.require_model(stranger.kind.model, stranger.table);
    }
    for (const VoxelBoss& boss : rules.bosses) {
        bosses_.emplace_back(boss, art);
    }
}

Outcome Invaders::outcome() const {
    const auto& [first, second] = world().seats;
    const bool lasted = world().score_attack && status().lives > 0;
    const std::string_view loss = world().march.landed ? "THEY LANDED" : "NO CANNON LEFT";
    Outcome result{Label(lasted ? "TIME UP" : loss),
                   lasted || rules.rounds_before(status().level) > 0};
    result.add("WAVE", status().level).add("BEST CHAIN", world().chain.longest);
    return world().two_players ? result.add("PLAYER 1", first.points).add("PLAYER 2", second.points)
                               : result.add("ACCURACY", world().battle.accuracy(), "%");
}

Marker Invaders::player() const {
    return marker_of(world().objects.body(world().seats[0].cannon));
}

Ambience Invaders::ambience() const {
    const std::string_view tune = wave_of(world(), rules).tune;
    return {.tune = status().over ? "" : (at_ending(world(), rules) ? "ending" : tune),
            .engine = world().objects.count<Saucer>() > 0 ? "saucer" : "",
            .intensity = world().fever > 0 ? 16 : world().chain.multiplier(rules.chain)};
}

void Invaders::misjudge(World& seen, const Skill& skill) const {
    overlook_new<Bomb>(seen.objects, skill);
    if (Body* cannon = seen.objects.body(seen.seats[0].cannon)) {
        cannon->position.x += 8 * skill.error.x;
    }
}

int Invaders::scene_number(const World& run) const {
    const int scene = wave_of(run, rules).scene > 0 ? wave_of(run, rules).scene : run.status.level;
    return at_ending(run, rules) && run.battle.cleared > rules.ending ? 1 : scene; // home again
}

bool Invaders::accepts(const World& run) const {
    const auto is_known = [&](const Creature& one, const Body&) {
        const std::vector<Squad>& squads = wave_of(run, rules).squads;
        const std::size_t places = one.squad < squads.size() ? squads[one.squad].members.size() : 0;
        return (one.loose || one.member < places) &&
               (!one.is_stranger() || one.enemy.kind < rules.strangers.size());
    };
    return KitGame::accepts(run) && all_of(run.objects, is_known) &&
           is_known(run.battle.fallen, {}) &&
           (run.battle.boss.fight.kind < rules.bosses.size() ||
            (rules.bosses.empty() && run.objects.count<Boss>() == 0));
}

} // namespace halfspace::invaders
