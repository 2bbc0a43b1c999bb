cmake_minimum_required(VERSION 3.21)
project(triangle LANGUAGES CXX)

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
