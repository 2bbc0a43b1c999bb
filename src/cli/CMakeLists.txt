halfspace_library(cli
  SOURCES
    arguments.cpp
    bench.cpp
    career.cpp
    check.cpp
    export.cpp
    info.cpp
    media.cpp
    mod.cpp
    output_file.cpp
    pack.cpp
    report.cpp
    run.cpp
    scores.cpp
    verify.cpp
    view.cpp
    viewer.cpp
  LINKS halfspace::arcade halfspace::machine)
halfspace_small(cli)
target_compile_definitions(halfspace_cli PUBLIC HALFSPACE_VERSION="${PROJECT_VERSION}")
halfspace_headers(halfspace_cli PRIVATE nlohmann/json.hpp nlohmann-json3-dev)
halfspace_headers(halfspace_cli PRIVATE stb/stb_image_write.h libstb-dev)

# The program's main, which halfspace_add_arcade links with an arcade's games and assets.
halfspace_library(main SOURCES main.cpp LINKS halfspace::cli)
if(HALFSPACE_WINDOW)
  target_link_libraries(halfspace_main PUBLIC halfspace::desktop)
else()
  target_sources(halfspace_main PRIVATE no_window.cpp)
endif()
halfspace_headers(halfspace_main PRIVATE CLI/CLI.hpp libcli11-dev)
# The command line is read once, and optimising CLI11 takes longer than all the rest.
target_compile_options(halfspace_main PRIVATE $<$<NOT:$<CONFIG:Debug>>:-Og>)
halfspace_small(main)
