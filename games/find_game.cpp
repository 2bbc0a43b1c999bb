#include "games/games.hpp"

namespace halfspace {

const GameInfo* find_game(std::string_view name) {
    for (const GameInfo& game : all_games()) {
        if (game.name == name) {
            return &game;
        }
    }
    return nullptr;
}

} // namespace halfspace
