halfspace_test(invaders LONG SOURCES campaign_test.cpp march_test.cpp mechanics_test.cpp
  LINKS halfspace::invaders)
