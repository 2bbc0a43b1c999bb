halfspace_game(flight
  SIM airframe.cpp arrivals.cpp campaign.cpp combat.cpp enemies.cpp island.cpp logic.cpp player.cpp
      raiders.cpp rules.cpp situation.cpp stunts.cpp wildfire.cpp
  PILOT pilot.cpp
  VIEW gauges.cpp objects.cpp scene.cpp sea.cpp smoke.cpp terrain.cpp weather.cpp woods.cpp
  SMALL_VIEW art.cpp debriefing.cpp hud.cpp mirror.cpp sights.cpp)
