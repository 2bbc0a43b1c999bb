halfspace_test(pipe SOURCES color_test.cpp course_test.cpp fairness_test.cpp play_test.cpp LINKS halfspace::pipe)
