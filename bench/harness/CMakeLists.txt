halfspace_library(bench_harness
  SOURCES cases.cpp pictures.cpp
  LINKS halfspace::bench_adapters
  PRIVATE_LINKS stb)
