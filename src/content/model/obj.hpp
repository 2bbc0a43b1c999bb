// Wavefront OBJ files. They are read here, in one pass, because the usual loaders take a malformed
// number for 0 and cannot say on which line a fault is. Most callers want load_model_file.
#pragma once

#include "content/model/imported.hpp"

namespace halfspace {

/// The mesh in the decoded text of an OBJ file. A face of n corners, concave or not, gives n - 2
/// triangles; a file of vertices alone gives points. Throws a ContentError, naming `file`, for a
/// fault in anything that would be drawn.
[[nodiscard]] ImportedMesh parse_obj(std::string_view text, std::string_view file,
                                     const LinkedFiles& linked = {});

} // namespace halfspace
