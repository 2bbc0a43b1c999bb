halfspace_test(records
  SOURCES
    ../support/allocations.cpp editions_test.cpp games_test.cpp playback_test.cpp replay_file_test.cpp
    samples_test.cpp scores_test.cpp settings_test.cpp
  LINKS halfspace::games halfspace::records)
target_compile_definitions(records_test PRIVATE HALFSPACE_SAMPLES="${CMAKE_CURRENT_SOURCE_DIR}/samples")
