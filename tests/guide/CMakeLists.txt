# Someone who has followed the guide has this game in games/ already.
if(NOT TARGET halfspace_pearls)
  add_subdirectory(${PROJECT_SOURCE_DIR}/examples/pearls pearls)
endif()

halfspace_test(guide SOURCES guide_test.cpp LINKS halfspace::arcade halfspace::pearls)
target_compile_definitions(guide_test PRIVATE SOURCE_FOLDER="${PROJECT_SOURCE_DIR}")

if(NOT CMAKE_CROSSCOMPILING)
  set(lantern ${PROJECT_SOURCE_DIR}/examples/lantern)
  halfspace_add_arcade(lantern TITLE Lantern GAMES lantern
    SOURCES ${lantern}/lantern.cpp ASSETS ${lantern}/assets)
  add_custom_target(examples_test)
  add_dependencies(examples_test ideas lantern)
  # The examples are not built unless they are asked for.
  add_dependencies(guide_test examples_test)
  add_test(NAME examples
    COMMAND bash tests/guide/examples_test.sh $<TARGET_FILE:ideas> $<TARGET_FILE:lantern>
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endif()
