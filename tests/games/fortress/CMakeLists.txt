halfspace_test(fortress
  SOURCES arms_test.cpp boss_test.cpp combat_test.cpp enemies_test.cpp fairness_test.cpp
          files_test.cpp flight_test.cpp maps_test.cpp picture_test.cpp roles_test.cpp
          warden_test.cpp
  LINKS halfspace::fortress)
halfspace_test(fortress_campaign LONG SOURCES campaign_test.cpp LINKS halfspace::fortress)
