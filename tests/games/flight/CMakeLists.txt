halfspace_test(flight SOURCES fairness_test.cpp missions_test.cpp physics_test.cpp LINKS halfspace::flight)
