halfspace_add_arcade(ideas
  TITLE "Ideas"
  DESCRIPTION "small examples of the kit, one idea each."
  GAMES shots walls camera sprites triangles
  SOURCES shots.cpp walls.cpp camera.cpp sprites.cpp triangles.cpp
  ASSETS assets)
