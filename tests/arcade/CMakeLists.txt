halfspace_test(arcade SOURCES app_test.cpp display_test.cpp pilot_test.cpp LINKS halfspace::arcade)
