halfspace_test(viewer SOURCES viewer_test.cpp LINKS halfspace::cli)
