halfspace_library(cli
  SOURCES
    arguments.cpp
    bench.cpp
    check.cpp
    export.cpp
    info.cpp
    media.cpp
    mod.cpp
    mod_folder.cpp
    output_file.cpp
    report.cpp
    run.cpp
    scores.cpp
    verify.cpp
    view.cpp
    viewer.cpp
  LINKS halfspace::arcade halfspace::machine)
target_compile_definitions(halfspace_cli PUBLIC HALFSPACE_VERSION="${PROJECT_VERSION}")
halfspace_headers(halfspace_cli PRIVATE nlohmann/json.hpp nlohmann-json3-dev)
halfspace_headers(halfspace_cli PRIVATE stb/stb_image_write.h libstb-dev)

add_executable(halfspace main.cpp)
target_link_libraries(halfspace PRIVATE halfspace::cli)
if(HALFSPACE_WINDOW)
  target_link_libraries(halfspace PRIVATE halfspace::desktop)
else()
  target_sources(halfspace PRIVATE no_window.cpp)
endif()
halfspace_headers(halfspace PRIVATE CLI/CLI.hpp libcli11-dev)
set_target_properties(halfspace PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
halfspace_flags(halfspace)
# The command line is read once, and optimising CLI11 takes longer than all the rest.
target_compile_options(halfspace PRIVATE -Og)

if(WIN32)
  include(${PROJECT_SOURCE_DIR}/packaging/windows/Windows.cmake)
endif()
