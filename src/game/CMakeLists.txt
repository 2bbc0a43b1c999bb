halfspace_library(game SOURCES feedback.cpp hint.cpp LINKS halfspace::draw halfspace::world)
