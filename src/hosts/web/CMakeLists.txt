# The site is the page folder and the program, side by side.
set(site ${PROJECT_BINARY_DIR}/site)
file(GLOB page CONFIGURE_DEPENDS page/*)
list(FILTER page EXCLUDE REGEX "\\.d\\.ts$")
file(MAKE_DIRECTORY ${site})
foreach(file IN LISTS page ITEMS ${PROJECT_SOURCE_DIR}/packaging/halfspace.svg)
  configure_file(${file} ${site} COPYONLY)
endforeach()

set(licences "")
foreach(file ${PROJECT_SOURCE_DIR}/LICENSE ${PROJECT_SOURCE_DIR}/packaging/third-party.txt)
  file(READ ${file} text)
  string(APPEND licences "${text}\n")
endforeach()
file(WRITE ${site}/licenses.txt "${licences}")

add_executable(halfspace web_arcade.cpp web_verify.cpp)
target_link_libraries(halfspace PRIVATE halfspace::arcade)
set_target_properties(halfspace PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${site} UNITY_BUILD OFF)
halfspace_flags(halfspace)
target_link_options(halfspace PRIVATE
  --bind --no-entry -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web -sFILESYSTEM=0
  -sALLOW_MEMORY_GROWTH -sDYNAMIC_EXECUTION=0)
# Since 3.1.27 Emscripten gives 64 KiB, less than one world. Every version knows this name.
target_link_options(halfspace PRIVATE -sTOTAL_STACK=4MB)

# Parsers, files and menus are much of the download, and their speed does not show.
foreach(target halfspace_content halfspace_records halfspace_arcade)
  target_compile_options(${target} PRIVATE -Os)
endforeach()
