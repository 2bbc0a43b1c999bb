halfspace_game(pipe
  SIM collision.cpp dealer.cpp logic.cpp overlay.cpp pursuer.cpp rules.cpp track.cpp world.cpp
  PILOT pilot.cpp
  VIEW landscape.cpp pursuer.cpp riders.cpp scene.cpp things.cpp tube.cpp wall.cpp
  SMALL_VIEW art.cpp hud.cpp)
