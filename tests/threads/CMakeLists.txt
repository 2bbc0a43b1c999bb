halfspace_test(threads SOURCES pool_test.cpp LINKS halfspace::threads)

# ThreadSanitizer has nothing to find in the rasterizer's other tests, and takes minutes over them.
if(CMAKE_CXX_FLAGS MATCHES "sanitize=thread")
  add_test(NAME threads_raster COMMAND raster_test "[threads]")
  set_tests_properties(threads_raster PROPERTIES FAIL_REGULAR_EXPRESSION "No test cases matched")
endif()
