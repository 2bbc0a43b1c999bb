add_library(raster_test_support STATIC reference.cpp scenes.cpp)
target_include_directories(raster_test_support PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(raster_test_support PUBLIC halfspace::raster)
halfspace_flags(raster_test_support)

add_executable(raster_digest digest.cpp)
target_link_libraries(raster_digest PRIVATE raster_test_support)
halfspace_flags(raster_digest)

if(NOT COMMAND halfspace_test)
  return()
endif()

find_package(Threads REQUIRED)
halfspace_test(raster
  SOURCES clip_test.cpp compatibility_test.cpp coverage_test.cpp sameness_test.cpp shading_test.cpp
          target_test.cpp texture_test.cpp
  LINKS raster_test_support Threads::Threads)
set_tests_properties(raster PROPERTIES COST 90)
halfspace_test(raster_memory SOURCES memory_test.cpp LINKS raster_test_support)

find_library(OSMESA_LIBRARY OSMesa)
find_path(OSMESA_INCLUDE_DIR GL/osmesa.h)
if(OSMESA_LIBRARY AND OSMESA_INCLUDE_DIR)
  halfspace_test(raster_llvmpipe SOURCES llvmpipe_test.cpp LINKS raster_test_support ${OSMESA_LIBRARY})
  target_include_directories(raster_llvmpipe_test SYSTEM PRIVATE ${OSMESA_INCLUDE_DIR})
  # OSMesa keeps a few blocks to the end.
  set_tests_properties(raster_llvmpipe PROPERTIES ENVIRONMENT ASAN_OPTIONS=detect_leaks=0)
else()
  message(STATUS "The rasterizer will not be tested against llvmpipe: no OSMesa")
endif()

add_test(NAME raster_symbols COMMAND ${CMAKE_COMMAND} -DNM=${CMAKE_NM}
  "-DOBJECTS=$<TARGET_OBJECTS:halfspace_raster>" -P ${CMAKE_CURRENT_SOURCE_DIR}/check_symbols.cmake)

# Built here so that it is checked like the rest; the test builds it as a user would. A library
# with sanitizers in it would not link there.
add_executable(raster_example ${PROJECT_SOURCE_DIR}/rasterizer/example/triangle.cpp)
target_link_libraries(raster_example PRIVATE halfspace::raster)
halfspace_flags(raster_example)
if(NOT CMAKE_CROSSCOMPILING AND NOT CMAKE_CXX_FLAGS MATCHES sanitize)
  add_test(NAME raster_library COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/library_test.sh
    ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR} ${CMAKE_CXX_COMPILER})
endif()
