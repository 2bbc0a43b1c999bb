halfspace_game(flight
  SIM airframe.cpp arrivals.cpp campaign.cpp combat.cpp enemies.cpp island.cpp logic.cpp player.cpp
      raiders.cpp rules.cpp situation.cpp stunts.cpp wildfire.cpp
  PILOT pilot.cpp
  VIEW art.cpp debriefing.cpp gauges.cpp hud.cpp mirror.cpp objects.cpp scene.cpp sea.cpp
       sights.cpp smoke.cpp terrain.cpp weather.cpp woods.cpp)
