include_guard(GLOBAL)

# halfspace_headers(TARGET SCOPE HEADER PACKAGE): lets a target include <HEADER> of a header-only
# library, or stops and names the Debian PACKAGE that has it. For stb/stb_image.h, the variable
# STB_INCLUDE_DIR says where to look.
#
# Headers suit any CPU, so a cross build takes the build machine's. They are linked into a folder of
# their own, since its compiler must not see the C library that lies beside them.
function(halfspace_headers target scope header package)
  string(REGEX MATCH "^[^/]+" top ${header})
  string(REGEX MATCH "^[A-Za-z0-9_]+" name ${top})
  string(TOUPPER ${name}_INCLUDE_DIR folder)
  find_path(${folder} ${header} PATHS /usr/include /usr/local/include NO_CMAKE_FIND_ROOT_PATH)
  if(NOT ${folder})
    message(FATAL_ERROR
      "<${header}> was not found: install ${package}, or set ${folder} to the folder that holds ${top}")
  endif()
  set(root ${CMAKE_CURRENT_BINARY_DIR}/third_party)
  file(MAKE_DIRECTORY ${root})
  file(CREATE_LINK ${${folder}}/${top} ${root}/${top} SYMBOLIC)
  target_include_directories(${target} SYSTEM ${scope} ${root})
endfunction()
