halfspace_test(math SOURCES lists_test.cpp math_test.cpp spline_test.cpp LINKS halfspace::math)

# Only an optimiser fuses.
halfspace_test(fma SOURCES fma_test.cpp LINKS halfspace::math)
target_compile_options(fma_test PRIVATE -O2)
