halfspace_test(loop LONG
  SOURCES ../../support/allocations.cpp campaign_test.cpp courses_test.cpp fairness_test.cpp
          ground_test.cpp modes_test.cpp moves_test.cpp physics_test.cpp things_test.cpp tour_test.cpp
  LINKS halfspace::loop)
