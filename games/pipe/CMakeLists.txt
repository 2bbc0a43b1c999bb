halfspace_game(pipe
  SIM collision.cpp dealer.cpp logic.cpp rules.cpp track.cpp world.cpp
  PILOT pilot.cpp
  VIEW art.cpp hud.cpp riders.cpp scene.cpp things.cpp tube.cpp wall.cpp)
