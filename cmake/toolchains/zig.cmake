# What the handheld builds share. zig's compiler links against glibc 2.28 whatever the build machine
# has, and brings its own C++ library. The including file sets `triplet`, `cpu_flags` and `sysroot`.
set(CMAKE_SYSTEM_NAME Linux)

# CMake and ccache want a compiler that is one word. It always optimises and strips, since zig takes
# minutes to build its C++ library for each other choice. A trial compile reads this file again.
list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES HALFSPACE_ZIG)
if(NOT HALFSPACE_ZIG)
  message(FATAL_ERROR "Set HALFSPACE_ZIG to the path of zig, or use `make handheld`")
endif()
function(halfspace_wrap_zig language command name)
  if(NOT CMAKE_${language}_COMPILER)
    set(CMAKE_${language}_COMPILER ${CMAKE_BINARY_DIR}/${name} PARENT_SCOPE)
  endif()
  file(CONFIGURE OUTPUT ${CMAKE_BINARY_DIR}/${name} CONTENT
    "#!/bin/sh\nexec '${HALFSPACE_ZIG}' ${command} -target ${triplet}.2.28 ${cpu_flags} -O2 -s \"$@\"\n")
  file(CHMOD ${CMAKE_BINARY_DIR}/${name} PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)
endfunction()
halfspace_wrap_zig(C cc zig-clang)
halfspace_wrap_zig(CXX c++ zig-clang++)

# SDL2 is that of scripts/sdl-sysroot.sh.
set(sysroot ${CMAKE_CURRENT_LIST_DIR}/../../build/${sysroot})
cmake_path(NORMAL_PATH sysroot)
set(SDL2_DIR ${sysroot}/usr/lib/${triplet}/cmake/SDL2)
set(CMAKE_CXX_FLAGS_INIT "-idirafter \"${sysroot}/usr/include/${triplet}\"")
set(CMAKE_SKIP_RPATH ON)
# zig's linker refuses the flag for this.
set(CMAKE_LINK_DEPENDS_USE_LINKER OFF)
