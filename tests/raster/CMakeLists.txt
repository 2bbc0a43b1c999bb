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
          shortcuts_test.cpp target_test.cpp texture_test.cpp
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

# The rest runs programs. A C program would not link a library with sanitizers in it.
if(CMAKE_CROSSCOMPILING)
  return()
endif()
halfspace_test(raster_c SOURCES c_interface_test.cpp LINKS raster_test_support halfspace::raster_c)
target_compile_definitions(raster_c_test PRIVATE HALFSPACE_VERSION="${PROJECT_VERSION}")
if(CMAKE_CXX_FLAGS MATCHES sanitize)
  return()
endif()

# The examples are built here so that they are checked like the rest; raster_library builds them as
# a user would.
enable_language(C)
set(examples ${PROJECT_SOURCE_DIR}/rasterizer/examples)
find_library(STB_LIBRARY stb REQUIRED)
halfspace_test(raster_examples SOURCES examples_test.cpp LINKS raster_test_support ${STB_LIBRARY})
target_compile_definitions(raster_examples_test PRIVATE EXAMPLES_FOLDER="${CMAKE_CURRENT_BINARY_DIR}")

function(halfspace_example name source)
  add_executable(example_${name} ${examples}/${source})
  target_link_libraries(example_${name} PRIVATE ${ARGN})
  halfspace_flags(example_${name})
  add_dependencies(raster_examples_test example_${name})
endfunction()
halfspace_example(triangle triangle.cpp halfspace::raster)
halfspace_example(pick pick.cpp halfspace::raster)
halfspace_example(thumbnail thumbnail.cpp halfspace::raster ${STB_LIBRARY})
halfspace_example(floor floor.c halfspace::raster_c)
set_target_properties(example_floor PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF UNITY_BUILD OFF)

find_package(PkgConfig)
pkg_check_modules(IMGUI QUIET IMPORTED_TARGET imgui stb)
if(IMGUI_FOUND)
  add_library(example_imgui_renderer STATIC ${examples}/imgui/imgui_renderer.cpp)
  target_include_directories(example_imgui_renderer PUBLIC ${examples})
  target_link_libraries(example_imgui_renderer PUBLIC halfspace::raster PkgConfig::IMGUI)
  halfspace_flags(example_imgui_renderer)
  halfspace_example(imgui_demo imgui/demo.cpp example_imgui_renderer)
  target_compile_definitions(raster_examples_test PRIVATE HAS_IMGUI)
  if(TARGET raster_llvmpipe_test)
    target_sources(raster_llvmpipe_test PRIVATE imgui_test.cpp)
    target_link_libraries(raster_llvmpipe_test PRIVATE example_imgui_renderer)
  endif()
else()
  message(STATUS "The rasterizer's back end for Dear ImGui will not be tested: no libimgui-dev")
endif()

if(HALFSPACE_SHARED)
  add_test(NAME raster_library COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/library_test.sh
    ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR} ${CMAKE_CXX_COMPILER} ${CMAKE_C_COMPILER})
  set_tests_properties(raster_library PROPERTIES LABELS long)
endif()
