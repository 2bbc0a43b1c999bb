find_package(Threads REQUIRED)

halfspace_library(threads SOURCES pool.cpp LINKS halfspace::raster PRIVATE_LINKS Threads::Threads)
