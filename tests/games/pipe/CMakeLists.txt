halfspace_test(pipe SOURCES course_test.cpp fairness_test.cpp play_test.cpp LINKS halfspace::pipe)
