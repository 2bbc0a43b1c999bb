halfspace_library(records
  SOURCES
    choices.cpp
    date.cpp
    saved_file.cpp
    storage.cpp
    replay/deflate.cpp
    replay/ghost.cpp
    replay/input_coding.cpp
    replay/mod_mark.cpp
    replay/playback.cpp
    replay/recorder.cpp
    replay/replay.cpp
    replay/replay_file.cpp
    replay/replay_state.cpp
    replay/rewinder.cpp
    scores/score_book.cpp
    scores/scores.cpp
    scores/scores_file.cpp
    settings/bindings.cpp
    settings/settings_file.cpp
    settings/settings_store.cpp
  LINKS halfspace::content halfspace::game)

# stb alone: a cross compiler must not see the rest of the host's /usr/include.
find_path(STB_INCLUDE_DIR stb/stb_image.h PATHS /usr/include NO_CMAKE_FIND_ROOT_PATH REQUIRED)
file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/third_party)
file(CREATE_LINK ${STB_INCLUDE_DIR}/stb ${CMAKE_CURRENT_BINARY_DIR}/third_party/stb SYMBOLIC)
target_include_directories(halfspace_records SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/third_party)
