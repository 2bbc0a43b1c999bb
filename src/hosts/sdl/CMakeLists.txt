option(HALFSPACE_WINDOW "Build the window, which needs SDL2; off leaves the other commands" ON)

halfspace_library(desktop SOURCES info.cpp view.cpp LINKS halfspace::cli)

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
endif()
