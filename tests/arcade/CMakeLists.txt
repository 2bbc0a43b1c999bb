halfspace_test(arcade
  SOURCES ../support/allocations.cpp career_test.cpp display_test.cpp race_test.cpp run_test.cpp smooth_test.cpp
    layout_test.cpp memory_test.cpp results_test.cpp terms_test.cpp touch_test.cpp mod_test.cpp mouse_test.cpp samples_test.cpp state_test.cpp tour_test.cpp options_test.cpp pilot_test.cpp play_test.cpp
  LINKS halfspace::arcade)
target_compile_definitions(arcade_test PRIVATE HALFSPACE_SAMPLES="${PROJECT_SOURCE_DIR}/tests/records/samples")
