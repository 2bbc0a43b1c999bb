halfspace_library(records
  SOURCES
    bindings.cpp choices.cpp date.cpp deflate.cpp ghost.cpp input_coding.cpp mod_mark.cpp playback.cpp
    recorder.cpp replay.cpp replay_file.cpp replay_state.cpp rewinder.cpp saved_file.cpp
    score_book.cpp scores.cpp scores_file.cpp settings_file.cpp settings_store.cpp storage.cpp
  LINKS halfspace::content halfspace::game)

# stb alone: a cross compiler must not see the rest of the host's /usr/include.
find_path(STB_INCLUDE_DIR stb/stb_image.h PATHS /usr/include NO_CMAKE_FIND_ROOT_PATH REQUIRED)
file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/third_party)
file(CREATE_LINK ${STB_INCLUDE_DIR}/stb ${CMAKE_CURRENT_BINARY_DIR}/third_party/stb SYMBOLIC)
target_include_directories(halfspace_records SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/third_party)
