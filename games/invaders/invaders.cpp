// What the arcade is told about the game.
#include "invaders/invaders.hpp"

namespace halfspace::invaders {
namespace {

constexpr std::array<std::string_view, 2> cameras{"tilted", "flat"};
constexpr std::array<std::string_view, 2> players{"one", "two"};
constexpr std::array<Choice, 1> choices{{{"players", players, true, Requirement::second_player}}};
// The clips are among these because the world holds the creatures' animations.
constexpr std::array<std::string_view, 2> rule_files{"invaders/rules.toml", "invaders/clips.toml"};
constexpr std::array<std::string_view, 4> how_to_play{
    "{left} {right} MOVE, {fire} FIRES", "STOP THEM BEFORE THEY LAND", "CATCH THE GIFTS THAT FALL",
    "PLAYER 2: {left_2} {right_2} AND {fire_2}"};

} // namespace

GameInfo info() {
    return {.name = "invaders",
            .title = "INVADERS",
            .summary = "Hold the line against a march that quickens as it thins, alone or as two.",
            .cameras = cameras,
            .how_to_play = how_to_play,
            .rule_files = rule_files,
            .create = create_game<Invaders>,
            .choices = choices,
            .controls = {.second_player = true, .has_gun = true}};
}

Invaders::Invaders(const Assets& assets)
    : KitGame(assets, info(), "invaders 2",
              {"cannon_1", "cannon_2", "guard", "shot", "bomb", "aimed_bomb", "saucer", "armour",
               "drone", "soldier", "captain", "rapid", "spread", "repair"}) {}

Outcome Invaders::outcome() const {
    const auto& [first, second] = world().seats;
    Outcome result{Label(world().march.landed ? "THEY LANDED" : "NO CANNON LEFT")};
    result.add("WAVE", status().level).add("ACCURACY", world().march.accuracy(), "%");
    if (world().two_players) {
        result.add("PLAYER 1", first.points).add("PLAYER 2", second.points);
    }
    return result;
}

Marker Invaders::player() const {
    return marker_of(world().objects.body(world().seats[0].cannon));
}

Ambience Invaders::ambience() const {
    return {.tune = status().over ? "" : "invaders",
            .engine = world().objects.count<Saucer>() > 0 ? "saucer" : ""};
}

} // namespace halfspace::invaders
