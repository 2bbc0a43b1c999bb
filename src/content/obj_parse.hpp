// The calls to tinyobjloader, kept in one source file.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <string>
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

/// The diffuse colour, 0xffRRGGBB, of each material in the text of an MTL file that gives one.
[[nodiscard]] std::map<std::string, std::uint32_t> parse_mtl_colors(const std::string& text);

} // namespace halfspace
