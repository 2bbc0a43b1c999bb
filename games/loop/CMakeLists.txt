halfspace_game(loop
  SIM chase.cpp contacts.cpp course.cpp daily.cpp ground.cpp motion.cpp race.cpp rig.cpp
      road.cpp road_builder.cpp rules.cpp running.cpp
  PILOT pilot.cpp
  VIEW enemies.cpp roads.cpp runner.cpp scene.cpp scenery.cpp things.cpp
  SMALL_VIEW art.cpp hud.cpp)
