halfspace_library(world SOURCES animation.cpp archive.cpp collision.cpp
  bvh.cpp guide.cpp surface.cpp voxel_wall.cpp
  LINKS halfspace::math)
