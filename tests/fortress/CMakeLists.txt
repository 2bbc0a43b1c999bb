halfspace_test(fortress SOURCES combat_test.cpp flight_test.cpp stage_test.cpp
  LINKS halfspace::fortress)
