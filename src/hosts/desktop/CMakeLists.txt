option(HALFSPACE_WINDOW "Build the window, which needs SDL2; off leaves the other commands" ON)

# Files and the date, which the libretro core needs too.
halfspace_library(machine SOURCES file_storage.cpp local_date.cpp LINKS halfspace::records)

halfspace_library(desktop
  SOURCES animation.cpp arguments.cpp bench.cpp check.cpp info.cpp png.cpp report.cpp run.cpp view.cpp
          export.cpp mod.cpp mod_folder.cpp output_file.cpp replay_io.cpp verify.cpp wav.cpp
  LINKS halfspace::arcade halfspace::machine halfspace::viewer)
target_compile_definitions(halfspace_desktop PUBLIC HALFSPACE_VERSION="${PROJECT_VERSION}")

if(HALFSPACE_WINDOW)
  find_package(SDL2 REQUIRED)
  target_sources(halfspace_desktop PRIVATE audio_device.cpp controls.cpp play.cpp window.cpp)
  target_link_libraries(halfspace_desktop PRIVATE SDL2::SDL2)
else()
  target_sources(halfspace_desktop PRIVATE no_window.cpp)
endif()

add_executable(halfspace main.cpp)
target_link_libraries(halfspace PRIVATE halfspace::desktop)
set_target_properties(halfspace PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
halfspace_flags(halfspace)
# The command line is read once, and optimising CLI11 takes longer than all the rest.
target_compile_options(halfspace PRIVATE -Og)

if(WIN32)
  include(${PROJECT_SOURCE_DIR}/packaging/windows/Windows.cmake)
else()
  target_sources(halfspace_machine PRIVATE system_posix.cpp)
endif()
