halfspace_game(fortress
  SIM combat.cpp enemies.cpp logic.cpp maps.cpp rules.cpp sight.cpp spawn.cpp
  PILOT pilot.cpp
  VIEW art.cpp hud.cpp looks.cpp objects.cpp scene.cpp scenery.cpp)
