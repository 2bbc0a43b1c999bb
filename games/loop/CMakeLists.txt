halfspace_game(loop
  SIM chase.cpp contacts.cpp course.cpp daily.cpp motion.cpp race.cpp rig.cpp road.cpp
      road_builder.cpp rules.cpp running.cpp
  PILOT pilot.cpp
  VIEW art.cpp enemies.cpp hud.cpp roads.cpp runner.cpp scene.cpp scenery.cpp things.cpp)
