find_path(LIBRETRO_INCLUDE_DIR libretro.h PATHS /usr/include PATH_SUFFIXES libretro-common
          NO_CMAKE_FIND_ROOT_PATH)
if(NOT LIBRETRO_INCLUDE_DIR)
  message(STATUS "No libretro.h, so no libretro core: install retroarch-dev")
  return()
endif()

# The tests link this, and call the same functions as a front end does.
halfspace_library(core
  SOURCES core.cpp exports.cpp frontend.cpp options.cpp video.cpp
  PRIVATE_LINKS halfspace::arcade halfspace::machine)
target_include_directories(halfspace_core SYSTEM PUBLIC $<BUILD_INTERFACE:${LIBRETRO_INCLUDE_DIR}>)
# For RGB565. The pixels are whole numbers, so no result can change.
target_compile_options(halfspace_core PRIVATE -ftree-vectorize)

# halfspace_add_arcade makes a core only from an engine that can go into a shared library.
set_target_properties(halfspace_core PROPERTIES
  HALFSPACE_LOADABLE "${CMAKE_POSITION_INDEPENDENT_CODE}" EXPORT_PROPERTIES HALFSPACE_LOADABLE)
