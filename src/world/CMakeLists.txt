halfspace_library(world
  SOURCES animation.cpp archive.cpp bvh.cpp collision.cpp surface.cpp voxel_solid.cpp voxel_wall.cpp
  LINKS halfspace::math)
