# What `cmake --install --component engine` installs for find_package: the layers under src, their
# headers, and the files that halfspace_add_arcade reads. It needs the component `raster` beside it.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(halfspace_header_dir ${CMAKE_INSTALL_INCLUDEDIR}/halfspace/engine)

# As install(), but only when the component is named: a game that is installed leaves it behind.
function(halfspace_install_part)
  install(${ARGN} COMPONENT engine EXCLUDE_FROM_ALL)
endfunction()

# halfspace_install_target(NAME): halfspace_NAME, to be found as halfspace::NAME.
function(halfspace_install_target name)
  set_target_properties(halfspace_${name} PROPERTIES EXPORT_NAME ${name})
  halfspace_install_part(TARGETS halfspace_${name} EXPORT halfspace_engine
    INCLUDES DESTINATION ${halfspace_header_dir}
    OBJECTS DESTINATION ${CMAKE_INSTALL_LIBDIR}/halfspace COMPONENT engine EXCLUDE_FROM_ALL
    ARCHIVE DESTINATION ${CMAKE_INSTALL_LIBDIR}/halfspace)
endfunction()

# The same, with the headers of the calling folder.
function(halfspace_install_layer name folder)
  halfspace_install_target(${name})
  install(DIRECTORY ./ DESTINATION ${halfspace_header_dir}/${folder}
          COMPONENT engine EXCLUDE_FROM_ALL FILES_MATCHING PATTERN *.hpp)
endfunction()

# These keep their places, so Arcade.cmake finds them as it does in the checkout.
set(share ${CMAKE_INSTALL_DATADIR}/halfspace)
halfspace_shared_assets(files)
list(TRANSFORM files PREPEND assets/)
file(GLOB_RECURSE more CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
  ${PROJECT_SOURCE_DIR}/packaging/default/* ${PROJECT_SOURCE_DIR}/src/hosts/web/page/*)
foreach(file IN LISTS files more ITEMS
    LICENSE cmake/Arcade.cmake cmake/Embed.cmake cmake/EmbedFiles.cmake cmake/toolchains/web.cmake
    packaging/libretro/core.info.in packaging/third-party.txt packaging/windows/halfspace.manifest
    packaging/windows/program.rc.in rasterizer/Flags.cmake src/hosts/libretro/exports.map)
  cmake_path(GET file PARENT_PATH folder)
  halfspace_install_part(FILES ${PROJECT_SOURCE_DIR}/${file} DESTINATION ${share}/${folder})
endforeach()

set(config_dir ${CMAKE_INSTALL_LIBDIR}/cmake/halfspace)
configure_package_config_file(${CMAKE_CURRENT_LIST_DIR}/halfspace-engine.cmake.in halfspace-engine.cmake
  INSTALL_DESTINATION ${config_dir} PATH_VARS share NO_SET_AND_CHECK_MACRO NO_CHECK_REQUIRED_COMPONENTS_MACRO)
halfspace_install_part(FILES ${CMAKE_CURRENT_BINARY_DIR}/halfspace-engine.cmake DESTINATION ${config_dir})
halfspace_install_part(EXPORT halfspace_engine NAMESPACE halfspace:: FILE halfspace-layers.cmake
  DESTINATION ${config_dir})
