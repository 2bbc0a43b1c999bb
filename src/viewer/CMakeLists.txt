halfspace_library(viewer
  SOURCES inspect.cpp stage.cpp subject.cpp viewer.cpp
  LINKS halfspace::arcade)
