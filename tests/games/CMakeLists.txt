halfspace_test(games SOURCES allocation_test.cpp games_test.cpp LINKS halfspace::audio halfspace::games)
