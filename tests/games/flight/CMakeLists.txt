halfspace_test(flight SOURCES fairness_test.cpp fire_test.cpp missions_test.cpp physics_test.cpp raiders_test.cpp
  LINKS halfspace::flight)
halfspace_test(flight_campaign LONG SOURCES campaign_test.cpp LINKS halfspace::flight)
