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
target_include_directories(halfspace_core SYSTEM PUBLIC ${LIBRETRO_INCLUDE_DIR})
target_compile_definitions(halfspace_core PRIVATE HALFSPACE_VERSION="${PROJECT_VERSION}")
# For RGB565. The pixels are whole numbers, so no result can change.
target_compile_options(halfspace_core PRIVATE -ftree-vectorize)

if(HALFSPACE_PACKAGE)
  add_library(halfspace_libretro MODULE $<TARGET_OBJECTS:halfspace_core>)
  target_link_libraries(halfspace_libretro PRIVATE halfspace::arcade halfspace::machine)
  target_link_options(halfspace_libretro PRIVATE
    -s -Wl,--no-undefined -Wl,--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
  set_target_properties(halfspace_libretro PROPERTIES
    PREFIX "" LINKER_LANGUAGE CXX LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  configure_file(${PROJECT_SOURCE_DIR}/packaging/libretro/halfspace_libretro.info.in
                 ${PROJECT_BINARY_DIR}/halfspace_libretro.info @ONLY)
endif()
