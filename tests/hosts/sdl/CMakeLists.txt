find_package(SDL2 REQUIRED)
halfspace_test(controls SOURCES controls_test.cpp LINKS halfspace::desktop SDL2::SDL2)
halfspace_test(audio_device SOURCES audio_device_test.cpp
  LINKS halfspace::desktop desktop_support SDL2::SDL2)

add_executable(pad_cabinet pad_cabinet.cpp)
target_link_libraries(pad_cabinet PRIVATE halfspace::desktop SDL2::SDL2)
halfspace_flags(pad_cabinet)

halfspace_test(window SOURCES mod_window_test.cpp view_window_test.cpp window_test.cpp LINKS x_support)
halfspace_test(journey SOURCES journey_test.cpp LINKS x_support halfspace::machine)
halfspace_test(career_journey SOURCES career_journey_test.cpp LINKS x_support halfspace::machine)
halfspace_test(faults SOURCES faults_test.cpp mouse_test.cpp LINKS x_support halfspace::machine)
halfspace_test(kill SOURCES kill_test.cpp LINKS x_support halfspace::machine)
set_tests_properties(kill PROPERTIES LABELS long)

# libdbus and the OpenGL driver that SDL loads for a window keep memory to the end.
set_tests_properties(window journey career_journey faults kill PROPERTIES ENVIRONMENT ASAN_OPTIONS=detect_leaks=0)
# These mostly wait, so they start first, beside others that work.
set_tests_properties(faults journey career_journey PROPERTIES COST 100)
