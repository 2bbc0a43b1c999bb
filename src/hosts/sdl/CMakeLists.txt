find_package(SDL2 REQUIRED)
find_package(Threads REQUIRED)

halfspace_library(desktop
  SOURCES audio_device.cpp controls.cpp fingers.cpp pads.cpp play.cpp view.cpp window.cpp
  LINKS halfspace::cli
  PRIVATE_LINKS SDL2::SDL2 Threads::Threads)
target_compile_definitions(halfspace_desktop PRIVATE SDL_MAIN_HANDLED)
halfspace_small(desktop)
