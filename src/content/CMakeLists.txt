halfspace_library(content
  SOURCES
    assets.cpp
    compression.cpp
    embedded.cpp
    error.cpp
    file.cpp
    image/bitmap.cpp
    image/palette.cpp
    model/file_part.cpp
    model/gltf.cpp
    model/gltf_library.cpp
    model/hull.cpp
    model/imported.cpp
    model/model.cpp
    model/mtl.cpp
    model/obj.cpp
    model/part.cpp
    model/polygon.cpp
    model/solids.cpp
    text/grid.cpp
    text/label.cpp
    text/text.cpp
    text/toml.cpp
    text/toml_edit.cpp
    text/toml_tree.cpp
  LINKS halfspace::math
  PRIVATE_LINKS halfspace::raster halfspace_minizip)
halfspace_small(content)

# These libraries are set up by macros.
set_source_files_properties(compression.cpp image/bitmap.cpp model/gltf_library.cpp text/toml_tree.cpp
  PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

halfspace_headers(halfspace_content PRIVATE toml++/toml.h libtomlplusplus-dev)
halfspace_headers(halfspace_content PRIVATE fast_float/fast_float.h libfast-float-dev)
halfspace_headers(halfspace_content PRIVATE utf8cpp/utf8.h libutfcpp-dev)
halfspace_headers(halfspace_content PRIVATE stb/stb_image.h libstb-dev)
halfspace_headers(halfspace_content PRIVATE nlohmann/json.hpp nlohmann-json3-dev)
halfspace_headers(halfspace_content PRIVATE tiny_gltf.h libtinygltf-dev)
