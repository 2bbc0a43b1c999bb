halfspace_test(games
  SOURCES ../support/allocations.cpp allocation_test.cpp games_test.cpp kit_test.cpp
  LINKS halfspace::audio halfspace::games)
halfspace_test(enemies SOURCES enemy_test.cpp novice_test.cpp tile_map_test.cpp voxel_boss_test.cpp
  LINKS halfspace::game)
halfspace_test(frozen SOURCES frozen_test.cpp
  LINKS halfspace::games halfspace::records
    halfspace::flight halfspace::fortress halfspace::invaders halfspace::pipe)
target_compile_definitions(frozen_test PRIVATE HALFSPACE_FROZEN_RUNS="${CMAKE_CURRENT_SOURCE_DIR}/frozen")
add_test(NAME slips
  COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/slips_test.sh ${CMAKE_CXX_COMPILER} ${PROJECT_SOURCE_DIR})
set_tests_properties(slips PROPERTIES LABELS long)
halfspace_test(resave SOURCES resave_test.cpp LINKS halfspace::arcade)

add_subdirectory(fortress)
add_subdirectory(flight)
add_subdirectory(pipe)
add_subdirectory(invaders)
add_subdirectory(loop)
