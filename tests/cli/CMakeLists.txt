halfspace_test(viewer SOURCES imported_test.cpp viewer_test.cpp LINKS halfspace::cli)

if(NOT CMAKE_CROSSCOMPILING)
  halfspace_test(commands SOURCES commands_test.cpp view_test.cpp wav_test.cpp LINKS desktop_support)
  halfspace_test(mods LONG SOURCES animation_test.cpp mod_test.cpp packed_test.cpp scores_test.cpp LINKS desktop_support halfspace::cli)
  target_compile_definitions(mods_test PRIVATE HALFSPACE_SOURCE="${PROJECT_SOURCE_DIR}")
  halfspace_test(replays SOURCES replay_test.cpp LINKS desktop_support halfspace::cli)
endif()
