#include "game/game.hpp"
