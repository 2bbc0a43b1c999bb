add_subdirectory(scenes)

add_executable(raster_frames raster_frames.cpp)
target_link_libraries(raster_frames PRIVATE halfspace::bench_scenes)
halfspace_flags(raster_frames)

# The rest needs the games, and peers that run on the build machine.
if(CMAKE_CROSSCOMPILING OR NOT HALFSPACE_ARCADE)
  return()
endif()

add_subdirectory(adapters)
add_subdirectory(harness)
add_subdirectory(report)

add_executable(bench_report bench_report.cpp)
target_link_libraries(bench_report PRIVATE halfspace::bench_report)
halfspace_flags(bench_report)

add_custom_target(bench COMMAND bench_report --out ${CMAKE_CURRENT_BINARY_DIR}/results USES_TERMINAL)

# arm/count.sh builds its own copy, to suit the qemu that it finds. This one gets the warnings.
add_library(count_plugin OBJECT arm/count_plugin.cpp)
target_compile_definitions(count_plugin PRIVATE PLUGIN_API_VERSION=1)
halfspace_flags(count_plugin)

find_package(benchmark QUIET)
if(benchmark_FOUND)
  add_executable(raster_bench raster_bench.cpp)
  target_link_libraries(raster_bench PRIVATE halfspace::bench_harness benchmark::benchmark)
  halfspace_flags(raster_bench)
else()
  message(STATUS "raster_bench will not be built: no Google Benchmark")
endif()
