halfspace_library(game SOURCES feedback.cpp hint.cpp view.cpp LINKS halfspace::draw halfspace::world)
