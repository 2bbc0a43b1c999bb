if(TARGET halfspace::bench_scenes)
  halfspace_test(bench_scenes SOURCES scenes_test.cpp LINKS halfspace::bench_scenes)
endif()
