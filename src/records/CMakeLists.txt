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
halfspace_headers(halfspace_records PRIVATE stb/stb_image.h libstb-dev)
