halfspace_test(storage SOURCES locale_test.cpp save_state_test.cpp storage_test.cpp
  LINKS desktop_support halfspace::machine)
set_tests_properties(storage PROPERTIES ENVIRONMENT
  "LSAN_OPTIONS=suppressions=${CMAKE_CURRENT_SOURCE_DIR}/leaks.txt:print_suppressions=0")
