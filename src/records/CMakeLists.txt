find_package(Threads REQUIRED)

halfspace_library(records
  SOURCES
    date.cpp
    saved_file.cpp
    replay/editions.cpp
    replay/playback.cpp
    replay/recorder.cpp
    replay/replay.cpp
    replay/replay_file.cpp
    replay/replay_state.cpp
    scores/score_book.cpp
    scores/scores.cpp
    settings/settings.cpp
    settings/settings_store.cpp
  LINKS halfspace::logic
  PRIVATE_LINKS Threads::Threads)
halfspace_headers(halfspace_records PRIVATE stb/stb_image.h libstb-dev)
