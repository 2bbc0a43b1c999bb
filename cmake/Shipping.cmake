# HALFSPACE_PACKAGE: the flags of a build that is shipped. None of them changes a result.

# The program and the libretro core are linked from the same objects.
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)

add_compile_options(-ffunction-sections -fdata-sections "-ffile-prefix-map=${PROJECT_SOURCE_DIR}/=")
add_link_options(-Wl,--gc-sections)

function(halfspace_tune_targets)
  # Half of the program is parsers, files and commands, where speed does not show.
  foreach(target halfspace halfspace_content halfspace_records halfspace_cli halfspace_machine
                 halfspace_desktop)
    if(TARGET ${target})
      target_compile_options(${target} PRIVATE -Os)
    endif()
  endforeach()
  # zig keeps it otherwise, and on ARMv7 the kernels need every register.
  target_compile_options(halfspace_raster PRIVATE -fomit-frame-pointer)
endfunction()
cmake_language(DEFER CALL halfspace_tune_targets)
