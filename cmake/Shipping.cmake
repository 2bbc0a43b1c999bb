# HALFSPACE_PACKAGE: the flags of a build that is shipped. None of them changes a result.

# The program and the libretro core are linked from the same objects.
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)

add_compile_options(-ffunction-sections -fdata-sections "-ffile-prefix-map=${PROJECT_SOURCE_DIR}/=")
add_link_options(-Wl,--gc-sections)
# Not for an engine that is installed, which other compilers must link, or for zig's builds.
if(HALFSPACE_ARCADE AND NOT CMAKE_CROSSCOMPILING AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  set(CMAKE_INTERPROCEDURAL_OPTIMIZATION ON)
endif()

function(halfspace_tune_targets)
  # zig keeps it otherwise, and on ARMv7 the kernels need every register.
  target_compile_options(halfspace_raster PRIVATE -fomit-frame-pointer)
  # Where every CPU has SIMD, the scalar kernel runs only when asked for. Unrolled, it is the largest.
  if(HALFSPACE_X86_64 OR HALFSPACE_OTHER_SIMD128)
    set_source_files_properties(rasterizer/src/kernel_scalar.cpp TARGET_DIRECTORY halfspace_raster
      PROPERTIES COMPILE_OPTIONS -Os COMPILE_DEFINITIONS HALFSPACE_SMALL)
  endif()
endfunction()
cmake_language(DEFER CALL halfspace_tune_targets)
