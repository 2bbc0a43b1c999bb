cmake_minimum_required(VERSION 3.21)
project(halfspace_examples LANGUAGES C CXX)

set(HALFSPACE_GIT "" CACHE STRING "A git URL to fetch Halfspace from; empty for an installed one")
if(HALFSPACE_GIT)
  include(FetchContent)
  FetchContent_Declare(halfspace GIT_REPOSITORY ${HALFSPACE_GIT} GIT_TAG main)
  FetchContent_MakeAvailable(halfspace)
else()
  find_package(halfspace 0.1 REQUIRED)
endif()

add_executable(triangle triangle.cpp)
target_link_libraries(triangle PRIVATE halfspace::raster)

add_executable(floor floor.c)
target_link_libraries(floor PRIVATE halfspace::raster_c)

add_executable(pick pick.cpp)
target_link_libraries(pick PRIVATE halfspace::raster)

# The rest write PNG files with stb (libstb-dev), and the last needs Dear ImGui (libimgui-dev).
find_package(PkgConfig)
pkg_check_modules(STB IMPORTED_TARGET stb)
if(STB_FOUND)
  add_executable(thumbnail thumbnail.cpp)
  target_link_libraries(thumbnail PRIVATE halfspace::raster PkgConfig::STB)
endif()
pkg_check_modules(IMGUI IMPORTED_TARGET imgui stb)
if(IMGUI_FOUND)
  add_executable(imgui_demo imgui/demo.cpp imgui/imgui_renderer.cpp)
  target_link_libraries(imgui_demo PRIVATE halfspace::raster PkgConfig::IMGUI)
endif()
