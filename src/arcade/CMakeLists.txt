halfspace_library(arcade
  SOURCES
    app.cpp fit.cpp frame_times.cpp image.cpp input_script.cpp pause_card.cpp pilot.cpp screen.cpp
    tick_clock.cpp
  LINKS halfspace::audio halfspace::content halfspace::games halfspace::records halfspace::threads)
