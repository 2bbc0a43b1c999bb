# What `cmake --install --component arcade` installs, and the .deb and tarball that `cpack` makes.
include(GNUInstallDirs)

set(here ${CMAKE_CURRENT_LIST_DIR})
set(made ${PROJECT_BINARY_DIR}/share)
set(docs ${CMAKE_INSTALL_DATAROOTDIR}/doc/halfspace)
set(app_id arcade.halfspace.Halfspace)
# It obeys SOURCE_DATE_EPOCH.
string(TIMESTAMP release_date %Y-%m-%d UTC)

configure_file(${here}/metainfo.xml.in ${made}/${app_id}.metainfo.xml @ONLY)
file(READ ${PROJECT_SOURCE_DIR}/LICENSE licence)
file(READ ${here}/../third-party.txt third_party)
file(WRITE ${made}/copyright "${licence}\n\n${third_party}")

add_custom_command(OUTPUT ${made}/halfspace.6.gz
  COMMAND bash ${here}/manual.sh $<TARGET_FILE:halfspace> ${release_date} > ${made}/halfspace.6
  COMMAND gzip -9nf ${made}/halfspace.6
  DEPENDS halfspace ${here}/manual.sh
  VERBATIM)
add_custom_target(manual ALL DEPENDS ${made}/halfspace.6.gz)

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME arcade)
install(TARGETS halfspace RUNTIME)
install(FILES ${made}/halfspace.6.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man6)
install(FILES ${here}/halfspace.desktop DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/applications)
install(FILES ${made}/${app_id}.metainfo.xml DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/metainfo)
install(FILES ${here}/../halfspace.svg
        DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/icons/hicolor/scalable/apps)
install(FILES ${made}/copyright ${PROJECT_SOURCE_DIR}/README.md DESTINATION ${docs})
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs DESTINATION ${docs} PATTERN animations EXCLUDE)

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_INSTALL_CMAKE_PROJECTS "${PROJECT_BINARY_DIR};halfspace;arcade;/")
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR})
set(CPACK_PACKAGE_FILE_NAME halfspace-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PACKAGE_CONTACT "The Halfspace authors")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "retro 3D arcade drawn by a software rasterizer")
set(CPACK_PACKAGE_DESCRIPTION
  "A cabinet of arcade games with top tens, replays, ghosts and rewind. It needs
no graphics card, and a replay shows the same frames on every computer.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
include(CPack)
