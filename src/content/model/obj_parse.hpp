// The calls to tinyobjloader, kept in one source file.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace halfspace {

/// The numbers in the `v` and `f` statements of an OBJ file.
struct ObjNumbers {
    struct Face {
        /// As written: from 1, or negative to count back from `vertices_before`.
        std::vector<int> indices;
        std::size_t vertices_before = 0;
    };

    std::vector<std::array<double, 3>> vertices;
    std::vector<Face> faces;
};

/// Reads the text of an OBJ file.
[[nodiscard]] ObjNumbers parse_obj_numbers(const std::string& text);

/// What an MTL file says.
struct MtlColors {
    /// The diffuse colour of each material, as 0xffRRGGBB; 0 if it has none, or is black.
    std::map<std::string, std::uint32_t> colors;
    /// About the first colour that is malformed, as "file:line: cause", or empty.
    std::string warning;
};

/// Reads the decoded text of an MTL file.
[[nodiscard]] MtlColors parse_mtl(std::string_view text, std::string_view file);

} // namespace halfspace
