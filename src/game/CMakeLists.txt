# What a game's logic may use. It does not link halfspace::draw, so it cannot include a header that
# draws.
halfspace_library(logic SOURCES game.cpp rules.cpp LINKS halfspace::content halfspace::world)

halfspace_library(game SOURCES artwork.cpp dashboard.cpp frame.cpp LINKS halfspace::draw halfspace::logic)
