// glTF 2.0 files, as text or binary. tinygltf parses one. What is here checks every index and
// range, which that library leaves to its caller, and flattens the scene into one mesh in its rest
// pose. Most callers want load_model_file.
#pragma once

#include "content/model/imported.hpp"

namespace halfspace {

/// The default scene of a .gltf or .glb file. Throws a ContentError, naming `file`, for a fault in
/// its shapes or past a limit. A picture that cannot be had costs a warning.
[[nodiscard]] ImportedMesh parse_gltf(std::string_view bytes, std::string_view file,
                                      const LinkedFiles& linked = {});

} // namespace halfspace
