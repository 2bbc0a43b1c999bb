halfspace_library(games SOURCES games.cpp LINKS halfspace::game)
