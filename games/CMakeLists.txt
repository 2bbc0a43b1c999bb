add_subdirectory(fortress)

halfspace_library(games SOURCES games.cpp LINKS halfspace::game PRIVATE_LINKS halfspace::fortress)
