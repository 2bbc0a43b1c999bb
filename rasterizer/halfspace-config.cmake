# find_package(halfspace) gives the rasterizer. With COMPONENTS engine it gives the engine too, and
# halfspace_add_arcade.
include(${CMAKE_CURRENT_LIST_DIR}/halfspace-raster.cmake)

if("engine" IN_LIST halfspace_FIND_COMPONENTS)
  if(EXISTS ${CMAKE_CURRENT_LIST_DIR}/halfspace-engine.cmake)
    include(${CMAKE_CURRENT_LIST_DIR}/halfspace-engine.cmake)
  else()
    set(halfspace_FOUND FALSE)
    set(halfspace_NOT_FOUND_MESSAGE "Only the rasterizer is installed there: see make install-engine")
  endif()
endif()
