find_package(Catch2 REQUIRED)

if(Catch2_VERSION VERSION_LESS 3)
  add_library(test_main STATIC support/main.cpp)
  target_link_libraries(test_main PUBLIC Catch2::Catch2)
  target_compile_features(test_main PUBLIC cxx_std_20)
  target_compile_options(test_main PRIVATE -O0)
else()
  add_library(test_main INTERFACE)
  target_link_libraries(test_main INTERFACE Catch2::Catch2WithMain)
endif()

# halfspace_test(NAME SOURCES ... LINKS ...): one Catch2 program, NAME_test, run by CTest as NAME.
function(halfspace_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LINKS")
  add_executable(${name}_test ${arg_SOURCES})
  target_include_directories(${name}_test PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  target_link_libraries(${name}_test PRIVATE test_main ${arg_LINKS})
  halfspace_flags(${name}_test)
  # Assertion macros are slow to optimise, and the code under test is built apart.
  target_compile_options(${name}_test PRIVATE -Og)
  add_test(NAME ${name} COMMAND ${name}_test)
endfunction()

add_subdirectory(threads)
add_subdirectory(bench)
if(HALFSPACE_ARCADE)
  add_subdirectory(content)
endif()
