halfspace_library(draw
  SOURCES camera.cpp cover.cpp draw_list.cpp effects.cpp font.cpp mesh.cpp particles.cpp shapes.cpp
          backdrop.cpp clip_file.cpp voxel_walls.cpp
          sky.cpp
  LINKS halfspace::content halfspace::math halfspace::raster halfspace::world)
