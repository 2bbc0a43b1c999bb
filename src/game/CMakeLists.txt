halfspace_library(game SOURCES game.cpp LINKS halfspace::draw halfspace::world)
