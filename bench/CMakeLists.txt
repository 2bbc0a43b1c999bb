# The benchmark's programs need a rasterizer to link with.
get_target_property(raster_type halfspace_raster TYPE)
if(raster_type STREQUAL INTERFACE_LIBRARY AND NOT BENCH_ANYWAY)
  return()
endif()

add_subdirectory(scenes)

add_executable(raster_frames raster_frames.cpp)
target_link_libraries(raster_frames PRIVATE halfspace::bench_scenes)
halfspace_flags(raster_frames)

# The peers are the build machine's libraries. Linked statically, raster_frames needs no sysroot.
if(CMAKE_CROSSCOMPILING)
  target_link_options(raster_frames PRIVATE -static)
  return()
endif()

add_subdirectory(adapters)
add_subdirectory(harness)

find_package(benchmark QUIET)
if(benchmark_FOUND)
  add_executable(raster_bench raster_bench.cpp)
  target_link_libraries(raster_bench PRIVATE halfspace::bench_harness benchmark::benchmark)
  halfspace_flags(raster_bench)
else()
  message(STATUS "raster_bench will not be built: no Google Benchmark")
endif()
