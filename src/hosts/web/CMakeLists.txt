# Objects and not an archive: only the page calls into them, so the linker would take none.
add_library(halfspace_web OBJECT web_arcade.cpp web_verify.cpp)
add_library(halfspace::web ALIAS halfspace_web)
target_link_libraries(halfspace_web PUBLIC halfspace::arcade)
set_target_properties(halfspace_web PROPERTIES UNITY_BUILD OFF)
halfspace_flags(halfspace_web)
halfspace_install_target(web)
target_link_options(halfspace_web INTERFACE
  --bind --no-entry -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web -sFILESYSTEM=0
  -sALLOW_MEMORY_GROWTH -sDYNAMIC_EXECUTION=0)
# Since 3.1.27 Emscripten gives 64 KiB, less than one world. Every version knows this name.
target_link_options(halfspace_web INTERFACE -sTOTAL_STACK=4MB)

target_link_options(halfspace_web INTERFACE $<$<NOT:$<CONFIG:Debug>>:-Oz>)
halfspace_small(web)
