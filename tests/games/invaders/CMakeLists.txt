halfspace_test(invaders SOURCES invaders_test.cpp LINKS halfspace::invaders)
