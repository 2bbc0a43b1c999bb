halfspace_test(threads SOURCES pool_test.cpp LINKS halfspace::threads)
