find_package(Threads REQUIRED)

halfspace_library(records
  SOURCES
    career/career.cpp
    career/challenges.cpp
    career/dailies.cpp
    career/twists.cpp
    date.cpp
    saved_file.cpp
    mods/mod_source.cpp
    mods/zip.cpp
    replay/editions.cpp
    replay/playback.cpp
    replay/recorder.cpp
    replay/replay.cpp
    replay/replay_file.cpp
    replay/replay_state.cpp
    scores/achievements.cpp
    scores/score_book.cpp
    scores/scores.cpp
    settings/settings.cpp
    settings/settings_store.cpp
  LINKS halfspace::logic
  PRIVATE_LINKS halfspace::draw halfspace_minizip Threads::Threads)
# zlib makes macros of plain words.
set_source_files_properties(mods/zip.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
halfspace_small(records)
