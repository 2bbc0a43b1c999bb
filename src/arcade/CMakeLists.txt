halfspace_library(arcade
  SOURCES
    app.cpp cabinet.cpp crt.cpp fit.cpp frame_meter.cpp frame_times.cpp image.cpp input_script.cpp
    inspect.cpp logo.cpp menu.cpp panel.cpp pilot.cpp run.cpp screen.cpp style.cpp tick_clock.cpp
    toasts.cpp app_state.cpp content_check.cpp offer.cpp pointer.cpp shelf.cpp
    bindings_page.cpp game_over_page.cpp options_page.cpp pause_page.cpp play_page.cpp
    ready_page.cpp replay_page.cpp scores_page.cpp title_page.cpp
  LINKS halfspace::audio halfspace::content halfspace::games halfspace::records halfspace::threads)
