# halfspace_minizip: minizip and zlib, which read and write zip files. They are compiled from zlib's
# source, which holds both: there are no packages of them for the web, Windows or a handheld, and
# Debian 12's own minizip cannot read Zip64. docs/develop/building.md says where the source is found.
set(HALFSPACE_ZLIB_SOURCE "$ENV{HALFSPACE_ZLIB_SOURCE}" CACHE PATH
  "A folder with the source of zlib; if empty, that of this system's package is fetched")

set(zlib_source "${HALFSPACE_ZLIB_SOURCE}")
if(NOT zlib_source)
  set(zlib_source "$ENV{XDG_CACHE_HOME}")
  if(NOT zlib_source AND IS_DIRECTORY "$ENV{HOME}")
    set(zlib_source "$ENV{HOME}/.cache")
  elseif(NOT zlib_source)
    set(zlib_source "${PROJECT_BINARY_DIR}")
  endif()
  string(APPEND zlib_source /halfspace/zlib-source)
  execute_process(COMMAND bash "${CMAKE_CURRENT_LIST_DIR}/../scripts/debian-source.sh" zlib1g-dev "${zlib_source}")
endif()

if(EXISTS "${zlib_source}/contrib/minizip/unzip.c")
  enable_language(C)
  set(zlib_files adler32.c crc32.c deflate.c inffast.c inflate.c inftrees.c trees.c zutil.c
    contrib/minizip/ioapi.c contrib/minizip/unzip.c contrib/minizip/zip.c)
  list(TRANSFORM zlib_files PREPEND "${zlib_source}/")
  add_library(halfspace_minizip STATIC ${zlib_files})
  target_include_directories(halfspace_minizip SYSTEM PUBLIC
    "$<BUILD_INTERFACE:${zlib_source}>" "$<BUILD_INTERFACE:${zlib_source}/contrib>")
  # The prefix keeps it apart from a zlib that SDL or a front end loads. The rest keep it small.
  target_compile_definitions(halfspace_minizip
    PUBLIC $<BUILD_INTERFACE:Z_PREFIX> $<BUILD_INTERFACE:USE_FILE32API>
    PRIVATE NOCRYPT NOUNCRYPT NO_GZIP DYNAMIC_CRC_TABLE)
  target_compile_options(halfspace_minizip PRIVATE -Os -w "-ffile-prefix-map=${zlib_source}=zlib")
  set_target_properties(halfspace_minizip PROPERTIES
    C_STANDARD 11 C_VISIBILITY_PRESET hidden UNITY_BUILD OFF EXPORT_COMPILE_COMMANDS OFF)
else()
  if(NOT HALFSPACE_ZLIB_SOURCE AND NOT CMAKE_CROSSCOMPILING)
    find_path(MINIZIP_INCLUDE_DIR minizip/unzip.h)
    find_library(MINIZIP_LIBRARY minizip)
    find_library(ZLIB_LIBRARY z)
  endif()
  if(HALFSPACE_ZLIB_SOURCE OR NOT MINIZIP_INCLUDE_DIR OR NOT MINIZIP_LIBRARY OR NOT ZLIB_LIBRARY)
    message(FATAL_ERROR "The source of zlib, with its contrib/minizip, is not in ${zlib_source}. "
      "Unpack zlib 1.2.13 or later, and set HALFSPACE_ZLIB_SOURCE to its folder. With that unset, "
      "a build for this machine can use an installed minizip instead (libminizip-dev).")
  endif()
  message(NOTICE "halfspace: linking with ${MINIZIP_LIBRARY}, for want of the source of zlib")
  add_library(halfspace_minizip INTERFACE)
  target_include_directories(halfspace_minizip SYSTEM INTERFACE "$<BUILD_INTERFACE:${MINIZIP_INCLUDE_DIR}>")
  target_link_libraries(halfspace_minizip INTERFACE "${MINIZIP_LIBRARY}" "${ZLIB_LIBRARY}")
endif()
