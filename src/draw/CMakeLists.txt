halfspace_library(draw
  SOURCES
    backdrop.cpp camera.cpp clip_file.cpp day_sky.cpp draw_list.cpp effects.cpp font.cpp mesh.cpp
    shapes.cpp skin.cpp sky.cpp voxel_skin.cpp
  LINKS halfspace::content halfspace::math halfspace::raster halfspace::world)
halfspace_small(draw clip_file.cpp font.cpp)
