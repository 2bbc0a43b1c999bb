halfspace_library(content
  SOURCES
    assets.cpp
    error.cpp
    file.cpp
    image/palette.cpp
    model/hull.cpp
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
  LINKS halfspace::math)

# toml++ is set up by macros.
set_source_files_properties(text/toml_tree.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

halfspace_headers(halfspace_content PRIVATE toml++/toml.h libtomlplusplus-dev)
halfspace_headers(halfspace_content PRIVATE fast_float/fast_float.h libfast-float-dev)
halfspace_headers(halfspace_content PRIVATE utf8cpp/utf8.h libutfcpp-dev)
