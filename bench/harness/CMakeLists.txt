find_library(STB_LIBRARY stb REQUIRED)
halfspace_library(bench_harness
  SOURCES cases.cpp options.cpp pictures.cpp subjects.cpp
  LINKS halfspace::bench_adapters
  PRIVATE_LINKS halfspace::content halfspace::games ${STB_LIBRARY})
halfspace_headers(halfspace_bench_harness PRIVATE CLI/CLI.hpp libcli11-dev)
halfspace_headers(halfspace_bench_harness PRIVATE stb/stb_image_write.h libstb-dev)

# The command line is read once, and optimising CLI11 takes longer than all the rest.
set_source_files_properties(options.cpp PROPERTIES COMPILE_OPTIONS -Og)
