halfspace_library(bench_scenes SOURCES scene.cpp standard.cpp mesh.cpp LINKS halfspace::raster)
