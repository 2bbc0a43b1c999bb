halfspace_test(fortress
  SOURCES boss_test.cpp combat_test.cpp enemies_test.cpp fairness_test.cpp files_test.cpp
          flight_test.cpp layouts_test.cpp picture_test.cpp
  LINKS halfspace::fortress)
