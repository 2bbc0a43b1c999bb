halfspace_library(math SOURCES intercept.cpp pose.cpp trig.cpp)
