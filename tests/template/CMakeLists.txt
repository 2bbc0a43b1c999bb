# A project outside would need the sanitizers' flags too. `make template-check` tries FetchContent.
if(HALFSPACE_WINDOW AND NOT CMAKE_CROSSCOMPILING AND NOT CMAKE_CXX_FLAGS MATCHES sanitize)
  add_test(NAME template COMMAND bash tests/template/check.sh ${PROJECT_BINARY_DIR}
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(template PROPERTIES ENVIRONMENT CXX=${CMAKE_CXX_COMPILER})
  add_custom_target(template_test)
  add_dependencies(template_test halfspace_main halfspace_raster_c)
  if(TARGET halfspace::core)
    add_dependencies(template_test halfspace_core)
  endif()
endif()

# check.sh builds its own copy. This one gets the warnings.
if(TARGET halfspace::core)
  add_library(play_core OBJECT play_core.cpp)
  target_include_directories(play_core SYSTEM PRIVATE ${LIBRETRO_INCLUDE_DIR})
  halfspace_flags(play_core)
endif()
