file(GLOB pages CONFIGURE_DEPENDS pages/*.cpp)
halfspace_library(arcade
  SOURCES
    ${pages}
    app.cpp
    input/input.cpp
    input/touch_pads.cpp
    mods/faults.cpp
    mods/library.cpp
    mods/mod.cpp
    session/content_check.cpp
    session/cup.cpp
    session/run.cpp
    session/save_state.cpp
    session/save_state_1.cpp
    session/session.cpp
    session/split_race.cpp
    session/standing.cpp
    tick_clock.cpp
    ui/badges.cpp
    ui/logo.cpp
    ui/menu.cpp
    ui/overlays.cpp
    ui/results_card.cpp
    ui/style.cpp
    video/fit.cpp
    video/screen.cpp
  LINKS halfspace::audio halfspace::content halfspace::catalog halfspace::records halfspace::threads)
