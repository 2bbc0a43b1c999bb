halfspace_test(records
  SOURCES
    ../support/allocations.cpp
    replay/editions_test.cpp
    replay/games_test.cpp
    replay/playback_test.cpp
    replay/replay_file_test.cpp
    samples_test.cpp
    scores/scores_test.cpp
    settings/settings_test.cpp
  LINKS halfspace::games halfspace::records)
target_compile_definitions(records_test PRIVATE HALFSPACE_SAMPLES="${CMAKE_CURRENT_SOURCE_DIR}/samples")

halfspace_test(career SOURCES career/proofs_test.cpp LINKS halfspace::arcade halfspace::games)
target_compile_definitions(career_test PRIVATE HALFSPACE_CAREERS="${PROJECT_SOURCE_DIR}/assets/career")
