halfspace_game(invaders SIM logic.cpp PILOT pilot.cpp VIEW picture.cpp)
