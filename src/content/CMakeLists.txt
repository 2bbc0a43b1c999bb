include(${PROJECT_SOURCE_DIR}/cmake/Embed.cmake)
halfspace_embed(${PROJECT_SOURCE_DIR}/assets ${CMAKE_CURRENT_BINARY_DIR}/embedded.cpp)

halfspace_library(content
  SOURCES
    ${CMAKE_CURRENT_BINARY_DIR}/embedded.cpp
    assets.cpp
    error.cpp
    image/palette.cpp
    model/hull.cpp
    model/model.cpp
    model/model_file.cpp
    model/obj.cpp
    model/obj_materials.cpp
    model/obj_parse.cpp
    model/obj_part.cpp
    model/obj_scan.cpp
    model/part.cpp
    model/polygon.cpp
    model/solids.cpp
    model/voxels.cpp
    text/grid.cpp
    text/text.cpp
    text/toml.cpp
    text/toml_text.cpp
    text/toml_tree.cpp
  LINKS halfspace::math)

# An edit to an asset should compile nothing else, and each parser is set up by macros.
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/embedded.cpp model/obj_parse.cpp text/toml_tree.cpp
  PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# The parsers are compiled from their headers, which suit any target. They are linked into a folder
# of their own because a cross compiler must not see the rest of the host's /usr/include.
set(parsers ${CMAKE_CURRENT_BINARY_DIR}/parsers)
file(MAKE_DIRECTORY ${parsers})
find_path(TOMLPLUSPLUS_INCLUDE_DIR toml++/toml.h PATHS /usr/include NO_CMAKE_FIND_ROOT_PATH REQUIRED)
file(CREATE_LINK ${TOMLPLUSPLUS_INCLUDE_DIR}/toml++ ${parsers}/toml++ SYMBOLIC)
find_path(TINYOBJLOADER_INCLUDE_DIR tiny_obj_loader.h PATHS /usr/include NO_CMAKE_FIND_ROOT_PATH REQUIRED)
file(CREATE_LINK ${TINYOBJLOADER_INCLUDE_DIR}/tiny_obj_loader.h ${parsers}/tiny_obj_loader.h SYMBOLIC)
target_include_directories(halfspace_content SYSTEM PRIVATE ${parsers})
