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
    text/label.cpp
    text/text.cpp
    text/toml.cpp
    text/toml_edit.cpp
    text/toml_text.cpp
    text/toml_tree.cpp
  LINKS halfspace::math)

# An edit to an asset should compile nothing else, and each parser is set up by macros.
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/embedded.cpp model/obj_parse.cpp text/toml_tree.cpp
  PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

halfspace_headers(halfspace_content PRIVATE toml++/toml.h libtomlplusplus-dev)
halfspace_headers(halfspace_content PRIVATE tiny_obj_loader.h libtinyobjloader-dev)
halfspace_headers(halfspace_content PRIVATE utf8cpp/utf8.h libutfcpp-dev)
