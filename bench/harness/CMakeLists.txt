halfspace_library(bench_harness
  SOURCES cases.cpp options.cpp pictures.cpp subjects.cpp
  LINKS halfspace::bench_adapters
  PRIVATE_LINKS halfspace::content halfspace::games stb)

# The command line is read once, and optimising CLI11 takes longer than all the rest.
set_source_files_properties(options.cpp PROPERTIES COMPILE_OPTIONS -Og)
