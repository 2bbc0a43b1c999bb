halfspace_library(draw
  SOURCES camera.cpp draw_list.cpp label.cpp
  LINKS halfspace::math halfspace::world halfspace::raster)
