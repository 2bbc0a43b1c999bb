halfspace_library(fortress
  SOURCES art.cpp autopilot.cpp boss.cpp boss_painter.cpp cameras.cpp enemies.cpp flight.cpp
          fortress.cpp hud.cpp logic.cpp looks.cpp maps.cpp messages.cpp painter.cpp rules.cpp scene.cpp
          scenery.cpp scoring.cpp ship.cpp sight.cpp spawn.cpp wall.cpp
  LINKS halfspace::game)
