halfspace_library(game SOURCES artwork.cpp dashboard.cpp feedback.cpp game.cpp view.cpp LINKS halfspace::draw halfspace::world)
