# halfspace_add_arcade(NAME [TITLE text] [DESCRIPTION text] [AUTHORS text] [LICENSE text]
#                      [ICON file.png] [LOGO file.svg] [ASSETS folder]
#                      [GAMES name...] [SOURCES file...] [LINKS target...])
# Joins games and assets to the engine, as the program NAME and the core NAME_libretro or, under
# Emscripten, as the web page in the folder `site`. docs/make/your-project.md is its manual.
#
# The functions after it are its parts, and read its variables.
include_guard(GLOBAL)
include(${CMAKE_CURRENT_LIST_DIR}/../rasterizer/Flags.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/Embed.cmake)

function(halfspace_add_arcade name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "TITLE;DESCRIPTION;AUTHORS;LICENSE;ICON;LOGO;ASSETS"
                        "GAMES;SOURCES;LINKS")
  cmake_path(GET CMAKE_CURRENT_FUNCTION_LIST_DIR PARENT_PATH root)
  set(made "${CMAKE_CURRENT_BINARY_DIR}/${name}_generated")
  halfspace_read_arcade_arguments()

  # An edit to an asset compiles nothing else.
  file(CONFIGURE OUTPUT "${made}/brand.inc" @ONLY CONTENT
    [["@name@", "@title@", "@description@", "@version@",
]])
  halfspace_embed("${arg_ASSETS}" "${arg_ICON}" "${made}/embedded.cpp")
  add_library(${name}_assets STATIC "${made}/embedded.cpp")
  target_link_libraries(${name}_assets PRIVATE halfspace::content)
  set_target_properties(${name}_assets PROPERTIES UNITY_BUILD OFF POSITION_INDEPENDENT_CODE ON)
  halfspace_flags(${name}_assets)
  # As objects, so that they come before anything in a library.
  set(objects $<TARGET_OBJECTS:${name}_assets>)

  if(arg_SOURCES OR arg_GAMES)
    halfspace_add_arcade_code()
    list(APPEND objects $<TARGET_OBJECTS:${name}_code>)
  endif()

  if(EMSCRIPTEN)
    halfspace_add_arcade_page()
  else()
    halfspace_add_arcade_program()
    halfspace_add_arcade_core()
  endif()
endfunction()

macro(halfspace_read_arcade_arguments)
  set(call "halfspace_add_arcade(${name})")
  if(NOT TARGET halfspace::arcade)
    message(FATAL_ERROR "${call}: set(HALFSPACE_ENGINE ON) must come before Halfspace is fetched")
  elseif(DEFINED arg_UNPARSED_ARGUMENTS)
    list(GET arg_UNPARSED_ARGUMENTS 0 word)
    message(FATAL_ERROR "${call}: '${word}' is no keyword; a text of several words needs quotes")
  elseif(NOT name MATCHES "^[A-Za-z0-9][A-Za-z0-9_-]*$")
    message(FATAL_ERROR "${call}: a name has letters, digits, - and _; the TITLE may have more")
  elseif(NOT arg_SOURCES AND NOT arg_LINKS)
    message(FATAL_ERROR "${call}: it needs SOURCES, or LINKS to a library that has the games")
  endif()

  set(title "${name}")
  set(description "an arcade game.")
  set(authors "")
  set(license "")
  foreach(key IN ITEMS TITLE DESCRIPTION AUTHORS LICENSE)
    # A core's .info file has no way to escape these.
    if(arg_${key} MATCHES "[\"\\\n]")
      message(FATAL_ERROR "${call}: the ${key} cannot hold a double quote, a backslash or a new line")
    elseif(NOT "${arg_${key}}" STREQUAL "")
      string(TOLOWER ${key} variable)
      set(${variable} "${arg_${key}}")
    endif()
  endforeach()
  set(version 0)
  if(PROJECT_VERSION)
    set(version ${PROJECT_VERSION})
  endif()

  if(NOT arg_ICON)
    set(arg_ICON "${root}/packaging/default/icon.png")
  endif()
  foreach(key IN ITEMS ICON LOGO ASSETS)
    if(arg_${key})
      get_filename_component(arg_${key} "${arg_${key}}" ABSOLUTE)
      if(NOT EXISTS "${arg_${key}}")
        message(FATAL_ERROR "${call}: the ${key}, ${arg_${key}}, is not there")
      endif()
    endif()
  endforeach()
  # The signature and the start of the header, and a width and a height from 1 to 256.
  file(READ "${arg_ICON}" start LIMIT 24 HEX)
  if(NOT start MATCHES "^89504e470d0a1a0a................(000000..|00000100)(000000..|00000100)$")
    message(FATAL_ERROR "${call}: the ICON must be a PNG of at most 256 by 256 pixels")
  endif()

  string(LENGTH "${title}" length)
  if((length GREATER 30 OR title MATCHES "[^ -~]") AND NOT EXISTS "${arg_ASSETS}/arcade/logo.toml")
    message(FATAL_ERROR "${call}: the font makes a logo of up to 30 ASCII characters. "
                        "For this TITLE, draw one in arcade/logo.toml among the ASSETS")
  endif()
endmacro()

# NAME_code: the SOURCES, and the list of the GAMES.
function(halfspace_add_arcade_code)
  if(arg_GAMES)
    set(declarations "")
    foreach(game IN LISTS arg_GAMES)
      if(NOT game MATCHES "^[a-z_][a-z0-9_]*$")
        message(FATAL_ERROR "${call}: each of the GAMES is a namespace in small letters, and '${game}' is not")
      endif()
      string(APPEND declarations
        "namespace ${game} {\nGameInfo info(); // NOLINT(readability-redundant-declaration)\n}\n")
    endforeach()
    list(JOIN arg_GAMES "::info(), " calls)
    file(CONFIGURE OUTPUT "${made}/games.cpp" @ONLY CONTENT [[
// Generated from the GAMES of halfspace_add_arcade.
#include "games/games.hpp"

namespace halfspace {

@declarations@
std::span<const GameInfo> all_games() {
    static const std::array games{@calls@::info()};
    return games;
}

} // namespace halfspace
]])
    list(APPEND arg_SOURCES "${made}/games.cpp")
  endif()
  add_library(${name}_code OBJECT ${arg_SOURCES})
  target_include_directories(${name}_code PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")
  target_link_libraries(${name}_code PUBLIC halfspace::catalog ${arg_LINKS})
  set_target_properties(${name}_code PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden)
  halfspace_flags(${name}_code)
  target_compile_options(${name}_code PRIVATE $<$<CONFIG:>:-O2>)
endfunction()

function(halfspace_add_arcade_program)
  add_executable(${name} ${objects})
  target_link_libraries(${name} PRIVATE halfspace::main ${arg_LINKS})
  if(NOT WIN32)
    return()
  endif()

  # As much stack as Linux gives.
  target_link_options(${name} PRIVATE -Wl,--gc-sections,--stack,8388608)
  add_custom_command(OUTPUT "${made}/icon.ico" DEPENDS "${arg_ICON}"
    COMMAND icotool --create -o "${made}/icon.ico" "--raw=${arg_ICON}" VERBATIM)
  string(REGEX REPLACE "^([0-9]+)\\.([0-9]+)\\.([0-9]+)\\.([0-9]+).*" "\\1, \\2, \\3, \\4"
         version_numbers "${version}.0.0.0")
  configure_file("${root}/packaging/windows/program.rc.in" "${made}/program.rc" @ONLY)
  # With mingw, CMake enables the resource compiler along with C++.
  target_sources(${name} PRIVATE "${made}/program.rc")
  set_source_files_properties("${made}/program.rc" PROPERTIES
    OBJECT_DEPENDS "${made}/icon.ico;${root}/packaging/windows/halfspace.manifest")
endfunction()

function(halfspace_add_arcade_core)
  if(TARGET halfspace::core)
    get_target_property(loadable halfspace::core HALFSPACE_LOADABLE)
  else()
    set(loadable OFF)
  endif()
  if(NOT loadable)
    get_target_property(installed halfspace::arcade IMPORTED)
    if(installed)
      message(STATUS "${name} gets no libretro core: that needs the engine of make install-engine")
    endif()
    return()
  endif()
  add_library(${name}_libretro MODULE ${objects})
  target_link_libraries(${name}_libretro PRIVATE halfspace::core ${arg_LINKS})
  target_link_options(${name}_libretro PRIVATE -s -Wl,-u,retro_init LINKER:--no-undefined
    "LINKER:--version-script,${root}/src/hosts/libretro/exports.map")
  set_target_properties(${name}_libretro PROPERTIES PREFIX "")
  configure_file("${root}/packaging/libretro/core.info.in" ${name}_libretro.info @ONLY)
endfunction()

# The site is the page folder and the program, side by side.
function(halfspace_add_arcade_page)
  set(site "${CMAKE_CURRENT_BINARY_DIR}/site")
  foreach(text IN ITEMS title description)
    string(REPLACE "&" "&amp;" html_${text} "${${text}}")
    string(REPLACE "<" "&lt;" html_${text} "${html_${text}}")
    string(REPLACE ">" "&gt;" html_${text} "${html_${text}}")
  endforeach()

  set(page "${root}/src/hosts/web/page")
  halfspace_list_assets("${page}" files)
  list(FILTER files EXCLUDE REGEX "\\.d\\.ts$|^index\\.html$")
  foreach(file IN LISTS files)
    configure_file("${page}/${file}" "${site}/${file}" COPYONLY)
  endforeach()
  configure_file("${page}/index.html" "${site}/index.html" @ONLY)
  configure_file("${arg_ICON}" "${site}/icon.png" COPYONLY)
  if(arg_LOGO)
    configure_file("${arg_LOGO}" "${site}/logo.svg" COPYONLY)
  else()
    math(EXPR text_width "7 * ${length}")
    math(EXPR width "${text_width} + 4")
    configure_file("${root}/packaging/default/logo.svg.in" "${site}/logo.svg" @ONLY)
  endif()

  file(READ "${root}/LICENSE" licence)
  file(READ "${root}/packaging/third-party.txt" third_party)
  file(WRITE "${site}/licenses.txt" "${licence}\n${third_party}\n")

  add_executable(${name} ${objects})
  target_link_libraries(${name} PRIVATE halfspace::web ${arg_LINKS})
  set_target_properties(${name} PROPERTIES OUTPUT_NAME halfspace RUNTIME_OUTPUT_DIRECTORY "${site}")
endfunction()
