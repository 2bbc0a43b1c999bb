file(GLOB pages CONFIGURE_DEPENDS pages/*.cpp)
halfspace_library(arcade
  SOURCES
    ${pages}
    app.cpp
    tick_clock.cpp
    input/input_script.cpp
    input/panel.cpp
    input/pointer.cpp
    session/cabinet.cpp
    session/content_check.cpp
    session/pilot.cpp
    session/run.cpp
    session/save_state.cpp
    session/save_state_1.cpp
    ui/logo.cpp
    ui/menu.cpp
    ui/style.cpp
    ui/toasts.cpp
    video/crt.cpp
    video/fit.cpp
    video/frame_meter.cpp
    video/frame_times.cpp
    video/image.cpp
    video/inspect.cpp
    video/screen.cpp
  LINKS halfspace::audio halfspace::content halfspace::games halfspace::records halfspace::threads)
