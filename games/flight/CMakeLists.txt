halfspace_game(flight
  SIM airframe.cpp campaign.cpp combat.cpp enemies.cpp island.cpp logic.cpp player.cpp rules.cpp
      situation.cpp
  PILOT pilot.cpp
  VIEW art.cpp gauges.cpp hud.cpp objects.cpp scene.cpp sights.cpp terrain.cpp weather.cpp woods.cpp)
