halfspace_library(viewer
  SOURCES stage.cpp subject.cpp viewer.cpp
  LINKS halfspace::arcade)
