find_library(STB_LIBRARY stb REQUIRED)
halfspace_library(bench_harness
  SOURCES arena.cpp cases.cpp options.cpp pictures.cpp subjects.cpp
  LINKS halfspace::bench_adapters
  PRIVATE_LINKS halfspace::content halfspace::games ${STB_LIBRARY})
halfspace_headers(halfspace_bench_harness PRIVATE CLI/CLI.hpp libcli11-dev)
halfspace_headers(halfspace_bench_harness PRIVATE stb/stb_image_write.h libstb-dev)

# The command line is read once, and optimising CLI11 takes longer than all the rest.
set_source_files_properties(options.cpp PROPERTIES COMPILE_OPTIONS -Og)

find_path(ZIP_INCLUDE_DIR zip.h)
find_library(ZIP_LIBRARY zip)
if(ZIP_INCLUDE_DIR AND ZIP_LIBRARY)
  target_compile_definitions(halfspace_bench_harness PUBLIC HALFSPACE_HAS_LIBZIP)
  target_include_directories(halfspace_bench_harness SYSTEM PUBLIC ${ZIP_INCLUDE_DIR})
  target_link_libraries(halfspace_bench_harness PUBLIC ${ZIP_LIBRARY})
else()
  message(STATUS "The benchmark will skip arena: no libzip")
endif()
