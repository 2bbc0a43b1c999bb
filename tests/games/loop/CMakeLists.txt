halfspace_test(loop SOURCES courses_test.cpp fairness_test.cpp physics_test.cpp things_test.cpp LINKS halfspace::loop)
