halfspace_test(math SOURCES math_test.cpp LINKS halfspace::math)
