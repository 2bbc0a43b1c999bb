# halfspace_library(NAME SOURCES ... [LINKS ...] [PRIVATE_LINKS ...])
# One layer of the arcade, as halfspace::NAME. Its headers are in the calling folder and are
# included as "<folder>/<file>.hpp". Each layer gets an include root of its own, so including a
# layer that is not in LINKS fails to compile. The layers under src are installed.
function(halfspace_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LINKS;PRIVATE_LINKS")
  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME folder)
  set(root ${CMAKE_CURRENT_BINARY_DIR}/include)
  file(MAKE_DIRECTORY ${root})
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR} ${root}/${folder} SYMBOLIC)

  add_library(halfspace_${name} STATIC ${arg_SOURCES})
  add_library(halfspace::${name} ALIAS halfspace_${name})
  target_include_directories(halfspace_${name} PUBLIC $<BUILD_INTERFACE:${root}>)
  target_link_libraries(halfspace_${name} PUBLIC ${arg_LINKS} PRIVATE ${arg_PRIVATE_LINKS})
  halfspace_flags(halfspace_${name})
  if(halfspace_in_engine)
    halfspace_install_layer(${name} ${folder})
  endif()
endfunction()

# halfspace_small(NAME [FILE...])
# In a package or a web page, builds these files of a layer, or all of it, for size. It is for code
# whose speed does not show: that which reads files, runs menus, or takes a hundredth of a frame.
function(halfspace_small name)
  if(EMSCRIPTEN)
    set(flag $<$<NOT:$<CONFIG:Debug>>:-Oz>)
  elseif(HALFSPACE_PACKAGE AND CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 12)
    set(flag -Oz)
  elseif(HALFSPACE_PACKAGE)
    set(flag -Os)
  else()
    return()
  endif()
  if(ARGN)
    set_source_files_properties(${ARGN} PROPERTIES COMPILE_OPTIONS ${flag})
  else()
    target_compile_options(halfspace_${name} PRIVATE ${flag})
  endif()
endfunction()

# halfspace_game(NAME SIM ... PILOT ... VIEW ... [SMALL_VIEW ...])
# A game in three parts, each a folder of the calling one, as halfspace::NAME. Its logic, in sim,
# can include neither the other parts nor anything that draws; its pilot can include only the
# logic. NAME.cpp, its entry in the arcade, is built with the view. SMALL_VIEW is the part of that
# for halfspace_small.
function(halfspace_game name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SIM;PILOT;VIEW;SMALL_VIEW")
  set(below halfspace::logic)
  foreach(part sim pilot)
    string(TOUPPER ${part} sources)
    list(TRANSFORM arg_${sources} PREPEND ${part}/)
    set(root ${CMAKE_CURRENT_BINARY_DIR}/${part}_include)
    file(MAKE_DIRECTORY ${root}/${name})
    file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/${part} ${root}/${name}/${part} SYMBOLIC)
    add_library(halfspace_${name}_${part} STATIC ${arg_${sources}})
    target_include_directories(halfspace_${name}_${part} PUBLIC ${root})
    target_link_libraries(halfspace_${name}_${part} PUBLIC ${below})
    halfspace_flags(halfspace_${name}_${part})
    halfspace_small(${name}_${part})
    set(below halfspace_${name}_${part})
  endforeach()
  list(TRANSFORM arg_VIEW PREPEND view/)
  list(TRANSFORM arg_SMALL_VIEW PREPEND view/)
  halfspace_library(${name} SOURCES ${name}.cpp ${arg_SMALL_VIEW} ${arg_VIEW}
    LINKS ${below} halfspace::game)
  halfspace_small(${name} ${name}.cpp ${arg_SMALL_VIEW})
endfunction()
