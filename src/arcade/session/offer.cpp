#include "arcade/session/offer.hpp"

#include <algorithm>

namespace halfspace {

Needs needs_of(const GameInfo& game, const Chosen& chosen) {
    const auto names = [&game](std::string_view button) {
        return std::any_of(game.how_to_play.begin(), game.how_to_play.end(),
                           [button](std::string_view line) {
                               return line.find(button) != std::string_view::npos;
                           });
    };
    Needs needs{.extras = names("{special}") || names("{swap}") || names("{turn_"),
                .second_player = names("_2}"),
                .mouse = game.mouse_steers};
    for (std::size_t index = 0; index < game.choices.size(); ++index) {
        if (game.choices[index].name == "players") {
            needs.second_player = chosen.at(index) != 0;
        }
    }
    return needs;
}

Chosen remembered(const Settings& settings, const GameInfo& game) {
    const auto found = settings.choices.find(std::string(game.name));
    return found == settings.choices.end() ? Chosen{} : parse_chosen(game.choices, found->second);
}

Label place_name(const GameInfo& game, Progress place) {
    const auto level = static_cast<std::size_t>(place.level) - 1;
    const auto stage = static_cast<std::size_t>(place.stage) - 1;
    if (stage < game.stages.size()) {
        return Label(place.level, "-", place.stage, " ", game.stages[stage]);
    }
    return level < game.levels.size() ? Label(place.level, " ", game.levels[level])
                                      : Label("LEVEL ", place.level);
}

} // namespace halfspace
