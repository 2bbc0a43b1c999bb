halfspace_library(cli
  SOURCES
    animation.cpp
    arguments.cpp
    bench.cpp
    check.cpp
    export.cpp
    mod.cpp
    mod_folder.cpp
    output_file.cpp
    png.cpp
    replay_io.cpp
    report.cpp
    run.cpp
    verify.cpp
    viewer/stage.cpp
    viewer/subject.cpp
    viewer/viewer.cpp
    wav.cpp
  LINKS halfspace::arcade halfspace::machine)
target_compile_definitions(halfspace_cli PUBLIC HALFSPACE_VERSION="${PROJECT_VERSION}")
