add_library(edited_mods STATIC anatomy.cpp mod.cpp trial.cpp)
target_include_directories(edited_mods PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(edited_mods PUBLIC halfspace::arcade halfspace::audio halfspace::games)
halfspace_flags(edited_mods)

halfspace_test(values SOURCES cases_test.cpp sweep_test.cpp LINKS edited_mods halfspace::fortress)
set_tests_properties(values PROPERTIES LABELS long)
