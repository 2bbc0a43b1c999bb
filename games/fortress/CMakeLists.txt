halfspace_library(fortress
  SOURCES autopilot.cpp flight.cpp fortress.cpp hud.cpp logic.cpp rules.cpp scene.cpp scenery.cpp
          spawn.cpp stage.cpp
  LINKS halfspace::game)
