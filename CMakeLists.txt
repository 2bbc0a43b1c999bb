cmake_minimum_required(VERSION 3.21)
project(halfspace VERSION 0.1.0 LANGUAGES CXX)

# A project that pulls this one in gets the rasterizer alone, and needs neither SDL nor Catch2.
option(HALFSPACE_ARCADE "Build the engine, the games and the halfspace program" ${PROJECT_IS_TOP_LEVEL})
option(HALFSPACE_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(HALFSPACE_BENCH "Build the benchmarks" ${PROJECT_IS_TOP_LEVEL})
option(HALFSPACE_PACKAGE "Build the program small, for shipping, and the libretro core with it" OFF)

if(HALFSPACE_PACKAGE)
  include(cmake/Shipping.cmake)
endif()

# In a unity build each target is one file, so names that clash do so at once and everywhere.
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)

add_subdirectory(rasterizer)

include(cmake/Targets.cmake)

if(HALFSPACE_ARCADE)
  add_subdirectory(src/math)
  add_subdirectory(src/content)
  add_subdirectory(src/world)
  add_subdirectory(src/draw)
  add_subdirectory(src/audio)
  add_subdirectory(src/game)
  add_subdirectory(src/records)
  add_subdirectory(games)
  add_subdirectory(src/arcade)
  if(EMSCRIPTEN)
    add_subdirectory(src/hosts/web)
  else()
    add_subdirectory(src/hosts/common)
    add_subdirectory(src/cli)
    add_subdirectory(src/hosts/sdl)
  endif()
  if(CMAKE_SYSTEM_NAME STREQUAL Linux)
    add_subdirectory(src/hosts/libretro)
    if(NOT CMAKE_CROSSCOMPILING AND PROJECT_IS_TOP_LEVEL)
      include(packaging/linux/Linux.cmake)
    endif()
  endif()
endif()

if(HALFSPACE_ARCADE OR HALFSPACE_BENCH OR HALFSPACE_TESTS)
  add_subdirectory(src/threads)
endif()

if(HALFSPACE_BENCH)
  add_subdirectory(bench)
endif()

if(HALFSPACE_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
