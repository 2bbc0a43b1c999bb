# Puts files in the program. CMake itself does the work, so a cross build needs no tool compiled for
# the host.

# halfspace_list_assets(FOLDER RESULT): every file under FOLDER, but for hidden files and backups.
function(halfspace_list_assets folder result)
  # Brackets in the folder's own path are no pattern.
  string(REGEX REPLACE "([][*?])" "[\\1]" pattern "${folder}")
  file(GLOB_RECURSE names CONFIGURE_DEPENDS RELATIVE "${folder}" "${pattern}/*")
  list(FILTER names EXCLUDE REGEX "(^|/)[.#]|~$")
  set(${result} "${names}" PARENT_SCOPE)
endfunction()

# halfspace_shared_assets(RESULT): the files of Halfspace's assets folder that every arcade gets.
function(halfspace_shared_assets result)
  cmake_path(GET CMAKE_CURRENT_FUNCTION_LIST_DIR PARENT_PATH root)
  halfspace_list_assets("${root}/assets" names)
  list(FILTER names INCLUDE REGEX "^(font\\.toml|palette\\.toml|audio/arcade/.*)$")
  set(${result} "${names}" PARENT_SCOPE)
endfunction()

# halfspace_embed(FOLDER ICON OUTPUT): generates the C++ file OUTPUT, which holds the icon and the
# files under FOLDER, and those of the engine that these do not replace. It is made again when one
# is added, removed or changed.
function(halfspace_embed folder icon output)
  cmake_path(GET CMAKE_CURRENT_FUNCTION_LIST_DIR PARENT_PATH root)
  set(own "")
  if(folder)
    halfspace_list_assets("${folder}" own)
  endif()
  halfspace_shared_assets(shared)
  halfspace_list_assets("${root}/packaging/default/assets" default)
  set(own_folder "${folder}")
  set(shared_folder "${root}/assets")
  set(default_folder "${root}/packaging/default/assets")

  set(names "")
  set(paths "")
  foreach(layer own shared default)
    foreach(file IN LISTS ${layer})
      # Letter case does not count in an asset's path.
      string(TOLOWER "${file}" name)
      if(NOT name IN_LIST names)
        list(APPEND names "${name}")
        list(APPEND paths "${${layer}_folder}/${file}")
      elseif(layer STREQUAL "own")
        message(FATAL_ERROR "Two files in ${folder} are called ${name}, but for capitals")
      endif()
    endforeach()
  endforeach()

  # Written only when they differ, so that they tell of removed files.
  file(GENERATE OUTPUT "${output}.names" CONTENT "${names}")
  file(GENERATE OUTPUT "${output}.paths" CONTENT "${paths}")

  # A web server compresses the whole program, which does better than a file at a time.
  set(deflate ON)
  if(EMSCRIPTEN)
    set(deflate OFF)
  endif()

  set(script "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/EmbedFiles.cmake")
  add_custom_command(
    OUTPUT "${output}"
    COMMAND "${CMAKE_COMMAND}" "-DICON=${icon}" "-DOUTPUT=${output}" -DDEFLATE=${deflate} -P "${script}"
    DEPENDS ${paths} "${icon}" "${output}.names" "${output}.paths" "${script}"
    COMMENT "Embedding assets"
    VERBATIM)
endfunction()
