if(TARGET halfspace::bench_scenes)
  halfspace_test(bench_scenes SOURCES scenes_test.cpp LINKS halfspace::bench_scenes)
endif()
if(NOT TARGET bench_report)
  return()
endif()

halfspace_test(bench_report SOURCES report_test.cpp LINKS halfspace::bench_report)

halfspace_test(bench_pictures SOURCES arena_test.cpp pictures_test.cpp LINKS halfspace::bench_harness)
set_tests_properties(bench_pictures PROPERTIES SKIP_REGULAR_EXPRESSION "no llvmpipe to compare with")

add_test(NAME bench_programs COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/programs_test.sh
  $<TARGET_FILE_DIR:bench_report>)
