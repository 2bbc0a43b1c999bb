cmake_minimum_required(VERSION 3.21)
project(halfspace VERSION 0.2.0 LANGUAGES CXX)

# A project that pulls this one in gets the rasterizer alone, and needs neither SDL nor Catch2.
option(HALFSPACE_ENGINE "Build the engine, for halfspace_add_arcade" OFF)
option(HALFSPACE_ARCADE "Build the engine, the games and the halfspace program" ${PROJECT_IS_TOP_LEVEL})
option(HALFSPACE_WINDOW "Build the window, which needs SDL2; off leaves the other commands" ON)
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
include(cmake/Arcade.cmake)

if(HALFSPACE_ENGINE OR HALFSPACE_ARCADE)
  add_subdirectory(src)
elseif(HALFSPACE_BENCH OR HALFSPACE_TESTS)
  add_subdirectory(src/threads)
endif()

if(HALFSPACE_ARCADE)
  add_subdirectory(games)
  halfspace_add_arcade(halfspace
    TITLE Halfspace
    DESCRIPTION "an arcade drawn by an exact SIMD software rasterizer."
    AUTHORS "The Halfspace authors"
    LICENSE MIT
    ICON packaging/halfspace.png
    LOGO packaging/logo.svg
    ASSETS assets
    LINKS halfspace::games)
  # Any other program in this build, such as a test or a new host, gets the same games and assets.
  target_link_libraries(halfspace_catalog INTERFACE $<BUILD_INTERFACE:halfspace_games>)
  target_link_libraries(halfspace_content INTERFACE $<BUILD_INTERFACE:halfspace_assets>)

  add_subdirectory(examples/ideas EXCLUDE_FROM_ALL)

  if(WIN32)
    target_link_options(halfspace PRIVATE -s)
    add_custom_target(zip
      COMMAND bash ${PROJECT_SOURCE_DIR}/packaging/windows/zip.sh $<TARGET_FILE:halfspace>
              ${PROJECT_BINARY_DIR}/halfspace-${PROJECT_VERSION}-windows.zip
      DEPENDS halfspace VERBATIM)
  elseif(CMAKE_SYSTEM_NAME STREQUAL Linux)
    if(HALFSPACE_BENCH OR HALFSPACE_PACKAGE)
      add_subdirectory(bench/arm)
    endif()
    if(NOT CMAKE_CROSSCOMPILING AND PROJECT_IS_TOP_LEVEL)
      include(packaging/linux/Linux.cmake)
    endif()
  endif()
endif()

if(HALFSPACE_BENCH)
  add_subdirectory(bench)
endif()

if(HALFSPACE_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
