halfspace_game(loop
  SIM contacts.cpp course.cpp race.cpp rig.cpp road.cpp road_builder.cpp running.cpp
  PILOT pilot.cpp
  VIEW art.cpp hud.cpp roads.cpp runner.cpp scene.cpp scenery.cpp things.cpp)
