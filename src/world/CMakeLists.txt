halfspace_library(world SOURCES collision.cpp snapshot.cpp LINKS halfspace::math)
