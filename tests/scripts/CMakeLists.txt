add_test(NAME scripts
  COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/scripts_test.sh ${PROJECT_SOURCE_DIR}/scripts
          $<TARGET_FILE:halfspace>)
if(TARGET halfspace::core)
  add_test(NAME build COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/build_test.sh ${PROJECT_SOURCE_DIR})
endif()
