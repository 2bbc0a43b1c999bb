if(NOT CMAKE_CROSSCOMPILING)
  halfspace_test(limits SOURCES limits_test.cpp LINKS desktop_support)
  set_tests_properties(limits PROPERTIES LABELS long)
endif()

add_executable(read_scores read_scores.cpp)
target_link_libraries(read_scores PRIVATE halfspace::records)
halfspace_flags(read_scores)
