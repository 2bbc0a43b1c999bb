# What the program needs on Windows, and the target `zip`.

# As much stack as Linux gives.
target_link_options(halfspace PRIVATE -s -Wl,--gc-sections,--stack,8388608)

set(here ${CMAKE_CURRENT_LIST_DIR})
set(icon ${PROJECT_SOURCE_DIR}/packaging/halfspace.svg)
set(icon_files "")
foreach(size 16 32 48 256)
  add_custom_command(OUTPUT icon-${size}.png DEPENDS ${icon}
    COMMAND rsvg-convert -w ${size} -h ${size} -o icon-${size}.png ${icon} VERBATIM)
  list(APPEND icon_files icon-${size}.png)
endforeach()
list(TRANSFORM icon_files PREPEND --raw= OUTPUT_VARIABLE icon_flags)
add_custom_command(OUTPUT halfspace.ico DEPENDS ${icon_files}
  COMMAND icotool --create -o halfspace.ico ${icon_flags} VERBATIM)

enable_language(RC)
configure_file(${here}/halfspace.rc.in halfspace.rc @ONLY)
# A target of its own, since the resource compiler refuses the program's flags.
add_library(halfspace_resources OBJECT ${CMAKE_CURRENT_BINARY_DIR}/halfspace.rc)
target_link_libraries(halfspace PRIVATE halfspace_resources)
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/halfspace.rc PROPERTIES
  OBJECT_DEPENDS "${CMAKE_CURRENT_BINARY_DIR}/halfspace.ico;${here}/halfspace.manifest")

add_custom_target(zip
  COMMAND bash ${here}/zip.sh $<TARGET_FILE:halfspace>
          ${PROJECT_BINARY_DIR}/halfspace-${PROJECT_VERSION}-windows.zip
  DEPENDS halfspace VERBATIM)
