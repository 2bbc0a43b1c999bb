# Runs programs and reads their pictures, for the tests that use the real binary.
add_library(desktop_support STATIC process.cpp picture.cpp)
target_compile_definitions(desktop_support PUBLIC HALFSPACE_PROGRAM="$<TARGET_FILE:halfspace>")
target_link_libraries(desktop_support PUBLIC halfspace::arcade)
halfspace_flags(desktop_support)
target_compile_options(desktop_support PRIVATE -Og)
add_dependencies(desktop_support halfspace)

if(NOT CMAKE_CROSSCOMPILING)
  halfspace_test(commands SOURCES commands_test.cpp view_test.cpp wav_test.cpp LINKS desktop_support)
  halfspace_test(mods SOURCES animation_test.cpp mod_test.cpp LINKS desktop_support halfspace::desktop)
  target_compile_definitions(mods_test PRIVATE HALFSPACE_SOURCE="${PROJECT_SOURCE_DIR}")
  halfspace_test(storage SOURCES locale_test.cpp replay_test.cpp save_state_test.cpp storage_test.cpp
    LINKS desktop_support halfspace::desktop)
  set_tests_properties(storage PROPERTIES ENVIRONMENT
    "LSAN_OPTIONS=suppressions=${CMAKE_CURRENT_SOURCE_DIR}/leaks.txt:print_suppressions=0")
  add_test(NAME scripts
    COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/scripts_test.sh ${PROJECT_SOURCE_DIR}/scripts
            $<TARGET_FILE:halfspace>)
endif()

if(HALFSPACE_WINDOW)
  find_package(SDL2 REQUIRED)
  halfspace_test(controls SOURCES controls_test.cpp LINKS halfspace::desktop SDL2::SDL2)
  halfspace_test(audio_device SOURCES audio_device_test.cpp LINKS halfspace::desktop desktop_support)

  find_package(X11 REQUIRED)
  add_library(x_support STATIC x_server.cpp)
  target_link_libraries(x_support PUBLIC desktop_support PRIVATE X11::X11 X11::Xfixes)
  halfspace_flags(x_support)
  halfspace_test(window SOURCES mod_window_test.cpp view_window_test.cpp window_test.cpp LINKS x_support)

  add_executable(pad_cabinet pad_cabinet.cpp)
  target_link_libraries(pad_cabinet PRIVATE halfspace::desktop SDL2::SDL2)
  halfspace_flags(pad_cabinet)
  target_compile_definitions(x_support PUBLIC PAD_CABINET="$<TARGET_FILE:pad_cabinet>")
  add_dependencies(x_support pad_cabinet)
  halfspace_test(journey SOURCES journey_test.cpp LINKS x_support halfspace::desktop)
  halfspace_test(faults SOURCES faults_test.cpp mouse_test.cpp LINKS x_support halfspace::desktop)
  halfspace_test(kill SOURCES kill_test.cpp tracer.cpp LINKS x_support halfspace::desktop)

  # libdbus and the OpenGL driver that SDL loads for a window keep memory to the end.
  set_tests_properties(window journey faults kill PROPERTIES ENVIRONMENT ASAN_OPTIONS=detect_leaks=0)
  # The longest test starts first, so that no core is left waiting for it.
  set_tests_properties(journey PROPERTIES COST 100)
endif()
