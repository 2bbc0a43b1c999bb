# What a game's logic may use. It does not link halfspace::draw, so it cannot include a header that
# draws.
halfspace_library(logic SOURCES boss.cpp enemy.cpp game.cpp pilot.cpp rules.cpp squad.cpp
  tile_map.cpp voxel_boss.cpp
  LINKS halfspace::content halfspace::world)

halfspace_library(game SOURCES artwork.cpp boss_figure.cpp dashboard.cpp frame.cpp LINKS halfspace::draw halfspace::logic)
halfspace_small(logic)
halfspace_small(game artwork.cpp)
