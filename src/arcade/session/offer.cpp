#include "arcade/session/offer.hpp"

namespace halfspace {

Needs needs_of(const GameInfo& game, const Chosen& chosen) {
    Needs needs{.extras = game.controls.extra_buttons,
                .second_player = game.controls.second_player,
                .mouse = game.controls.mouse_steers};
    for (std::size_t index = 0; index < game.choices.size(); ++index) {
        if (game.choices[index].requirement == Requirement::second_player) {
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
