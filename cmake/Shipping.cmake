# HALFSPACE_PACKAGE: the flags of a build that is shipped. None of them changes a result.

# The program and the libretro core are linked from the same objects.
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)

add_compile_options(-ffunction-sections -fdata-sections "-ffile-prefix-map=${PROJECT_SOURCE_DIR}/=")
add_link_options(-Wl,--gc-sections)
# No LTO: with it, g++ 12's program builds Loop's roads from uninitialised values.
# This needs glibc 2.36, and a program for this machine needs the glibc that it was built with anyway.
if(NOT CMAKE_CROSSCOMPILING)
  include(CheckLinkerFlag)
  check_linker_flag(CXX LINKER:--fatal-warnings,-z,pack-relative-relocs HALFSPACE_PACKS_RELOCATIONS)
  add_link_options($<$<BOOL:${HALFSPACE_PACKS_RELOCATIONS}>:LINKER:-z,pack-relative-relocs>)
endif()

function(halfspace_tune_targets)
  # On a desktop these layers have speed to spare, and g++ pads and copies their blocks for it.
  foreach(layer audio draw game world flight fortress loop pipe)
    if(TARGET halfspace_${layer} AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
      target_compile_options(halfspace_${layer} PRIVATE
        -falign-functions=1 -falign-jumps=1 -falign-loops=1 -freorder-blocks-algorithm=simple)
    endif()
  endforeach()
  # zig keeps it otherwise, and on ARMv7 the kernels need every register.
  target_compile_options(halfspace_raster PRIVATE -fomit-frame-pointer)
  # Where every CPU has SIMD, the scalar kernel runs only when asked for. Unrolled, it is the largest.
  if(HALFSPACE_X86_64 OR HALFSPACE_OTHER_SIMD128)
    set_source_files_properties(rasterizer/src/kernel_scalar.cpp TARGET_DIRECTORY halfspace_raster
      PROPERTIES COMPILE_OPTIONS -Os COMPILE_DEFINITIONS HALFSPACE_SMALL)
  endif()
endfunction()
cmake_language(DEFER CALL halfspace_tune_targets)
