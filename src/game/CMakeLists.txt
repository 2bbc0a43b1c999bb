# What a game's logic may use. It does not link halfspace::draw, so it cannot include a header that
# draws.
halfspace_library(logic SOURCES boss.cpp enemy.cpp game.cpp pilot.cpp rules.cpp
  LINKS halfspace::content halfspace::world)

halfspace_library(game SOURCES artwork.cpp dashboard.cpp frame.cpp LINKS halfspace::draw halfspace::logic)
