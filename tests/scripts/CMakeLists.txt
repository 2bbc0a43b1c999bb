add_test(NAME scripts
  COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/scripts_test.sh ${PROJECT_SOURCE_DIR}/scripts
          $<TARGET_FILE:halfspace>)
