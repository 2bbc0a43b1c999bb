add_subdirectory(fortress)
add_subdirectory(flight)
add_subdirectory(pipe)
add_subdirectory(loop)
add_subdirectory(invaders)

halfspace_library(games SOURCES games.cpp LINKS halfspace::catalog PRIVATE_LINKS halfspace::fortress halfspace::flight halfspace::pipe halfspace::loop halfspace::invaders)
