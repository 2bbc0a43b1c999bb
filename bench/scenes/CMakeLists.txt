halfspace_library(bench_scenes SOURCES scene.cpp standard.cpp mesh.cpp screens.cpp worlds.cpp
  LINKS halfspace::raster)
