# The scripts here check what is shipped, and have make targets of their own: see docs/develop/ports.md.
if(TARGET halfspace::core AND NOT CMAKE_CROSSCOMPILING)
  halfspace_test(libretro SOURCES libretro_test.cpp LINKS halfspace::core desktop_support)
endif()

if(HALFSPACE_WINDOW)
  add_subdirectory(${PROJECT_SOURCE_DIR}/examples/smallest_host ${PROJECT_BINARY_DIR}/examples/smallest_host)
  halfspace_test(hosts SOURCES hosts_test.cpp LINKS x_support)
  target_compile_definitions(hosts_test PRIVATE SMALLEST_HOST="$<TARGET_FILE:smallest_host>")
  add_dependencies(hosts_test smallest_host)
  add_test(NAME porting_guide
    COMMAND bash -c "[[ $(<docs/develop/porting.md) == *\"$(<examples/smallest_host/main.cpp)\"* ]]"
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  # libdbus and the OpenGL driver that SDL loads for a window keep memory to the end.
  set_tests_properties(hosts PROPERTIES ENVIRONMENT ASAN_OPTIONS=detect_leaks=0)
endif()
