halfspace_library(bench_report
  SOURCES chart.cpp figures.cpp json.cpp machine.cpp markdown.cpp measure.cpp
  LINKS halfspace::bench_harness)
halfspace_headers(halfspace_bench_report PUBLIC nlohmann/json.hpp nlohmann-json3-dev)

string(TOUPPER "${CMAKE_BUILD_TYPE}" build_type)
string(STRIP "${CMAKE_CXX_FLAGS} ${CMAKE_CXX_FLAGS_${build_type}}" flags)
set_source_files_properties(machine.cpp PROPERTIES COMPILE_DEFINITIONS
  "HALFSPACE_COMPILER=\"${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION} ${flags}\"")
set_source_files_properties(json.cpp PROPERTIES COMPILE_OPTIONS -Og)
