halfspace_game(fortress
  SIM arms.cpp combat.cpp enemies.cpp logic.cpp maps.cpp roles.cpp rules.cpp sight.cpp spawn.cpp
      wall.cpp
  PILOT pilot.cpp
  VIEW bosses.cpp objects.cpp scene.cpp scenery.cpp
  SMALL_VIEW art.cpp hud.cpp looks.cpp)
