foreach(driver seeded libfuzzer)
  add_library(fuzz_${driver} OBJECT ${driver}.cpp)
  target_include_directories(fuzz_${driver} PUBLIC ${PROJECT_SOURCE_DIR}/tests)
  halfspace_flags(fuzz_${driver})
endforeach()
target_link_libraries(fuzz_seeded PRIVATE test_main halfspace::math)
add_custom_target(fuzzers)

# halfspace_fuzz(NAME [SOURCES ...] LINKS ...): NAME.cpp defines what target.hpp declares.
# CTest runs it from a fixed seed as fuzz_NAME, and the preset `fuzz` also builds NAME_fuzzer.
function(halfspace_fuzz name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LINKS")
  add_library(fuzz_${name} OBJECT ${name}.cpp ${arg_SOURCES})
  target_include_directories(fuzz_${name} PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  target_link_libraries(fuzz_${name} PUBLIC ${arg_LINKS})
  halfspace_flags(fuzz_${name})

  add_executable(fuzz_${name}_test)
  target_link_libraries(fuzz_${name}_test PRIVATE fuzz_${name} fuzz_seeded test_main)
  add_test(NAME fuzz_${name} COMMAND fuzz_${name}_test)

  if(CMAKE_CXX_FLAGS MATCHES "fuzzer-no-link")
    add_executable(${name}_fuzzer)
    target_link_libraries(${name}_fuzzer PRIVATE fuzz_${name} fuzz_libfuzzer -fsanitize=fuzzer)
    add_dependencies(fuzzers ${name}_fuzzer)
  endif()
endfunction()

halfspace_fuzz(input_script LINKS halfspace::arcade)
halfspace_fuzz(mod_zip LINKS halfspace::arcade)
halfspace_fuzz(model_file LINKS halfspace::content)
halfspace_fuzz(raster LINKS halfspace::math halfspace::raster)

add_library(fuzz_support STATIC moments.cpp spares.cpp state_parts.cpp)
target_include_directories(fuzz_support PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(fuzz_support
  PUBLIC halfspace::games halfspace::records
    halfspace::fortress halfspace::flight halfspace::pipe halfspace::loop halfspace::invaders)
halfspace_flags(fuzz_support)
halfspace_fuzz(replay LINKS fuzz_support)
halfspace_fuzz(save_state LINKS fuzz_support halfspace::arcade)
halfspace_test(tampering SOURCES forgery_test.cpp sweep_test.cpp
  LINKS fuzz_support halfspace::arcade)

add_subdirectory(mods)
halfspace_fuzz(content LINKS edited_mods)

add_executable(soak soak.cpp ../support/allocations.cpp)
target_include_directories(soak PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(soak PRIVATE halfspace::audio halfspace::games)
halfspace_flags(soak)
add_test(NAME soak COMMAND soak)
