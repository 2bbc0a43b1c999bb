halfspace_test(pipe LONG SOURCES campaign_test.cpp color_test.cpp course_test.cpp fairness_test.cpp mechanics_test.cpp
  play_test.cpp LINKS halfspace::pipe)
