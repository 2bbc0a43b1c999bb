halfspace_test(games SOURCES ../support/allocations.cpp allocation_test.cpp games_test.cpp kit_test.cpp
  LINKS halfspace::audio halfspace::games)
halfspace_test(resave SOURCES resave_test.cpp LINKS halfspace::arcade)

add_subdirectory(fortress)
add_subdirectory(flight)
add_subdirectory(pipe)
add_subdirectory(invaders)
add_subdirectory(loop)
