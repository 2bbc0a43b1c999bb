# halfspace_embed(FOLDER OUTPUT): generates the C++ file OUTPUT, which holds every file under
# FOLDER but for hidden files and editors' backups. It is made again when one is added, removed or
# changed. CMake itself does the work, so a cross build needs no tool compiled for the host.
function(halfspace_embed folder output)
  file(GLOB_RECURSE names CONFIGURE_DEPENDS RELATIVE ${folder} ${folder}/*)
  list(FILTER names EXCLUDE REGEX "(^|/)[.#]|~$")
  list(TRANSFORM names PREPEND ${folder}/ OUTPUT_VARIABLE paths)

  # Written only when it differs, so that it tells of removed files.
  file(GENERATE OUTPUT ${output}.list CONTENT "${names}")

  set(script ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/EmbedFiles.cmake)
  add_custom_command(
    OUTPUT ${output}
    COMMAND ${CMAKE_COMMAND} -DFOLDER=${folder} -DOUTPUT=${output} -P ${script}
    DEPENDS ${paths} ${output}.list ${script}
    COMMENT "Embedding assets"
    VERBATIM)
endfunction()
