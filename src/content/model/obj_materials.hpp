// The colours of an OBJ file, from the MTL files that it names.
#pragma once

#include "content/model/obj.hpp"
#include "content/model/obj_scan.hpp"

namespace halfspace {

/// One colour for each of `scan.materials`, or 0 for none. What is amiss goes to `scan.warnings`.
[[nodiscard]] std::vector<std::uint32_t> material_colors(ObjScan& scan, std::string_view file,
                                                         const MaterialSource& source);

/// The text of the file in `folder`, which is empty or ends with a separator, that has this name.
/// From Windows it may have it in another letter case. Throws a ContentError if there is none.
[[nodiscard]] std::string read_beside(const std::string& folder, const std::string& name);

} // namespace halfspace
