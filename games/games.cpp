#include "games/games.hpp"

#include "flight/flight.hpp"
#include "fortress/fortress.hpp"
#include "invaders/invaders.hpp"
#include "loop/loop.hpp"
#include "pipe/pipe.hpp"

namespace halfspace {

std::span<const GameInfo> all_games() {
    static const std::array games{fortress::info(), flight::info(), pipe::info(), loop::info(),
                                  invaders::info()};
    return games;
}

} // namespace halfspace
