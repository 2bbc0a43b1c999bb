// The first pass over an OBJ file. tinyobjloader takes a malformed number for 0 and keeps no line
// numbers, so this checks the spelling of each statement and notes where it stood.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace halfspace {

/// What the first pass found.
struct ObjScan {
    /// A `v` statement. A fault matters only if the vertex is used.
    struct Vertex {
        int line = 0;
        std::string fault{};
    };

    /// An `f`, `l` or `p` statement.
    struct Element {
        enum class Kind { face, line, points };
        Kind kind = Kind::face;
        int line = 0;
        /// An index into `material_names`.
        std::size_t material = 0;
    };

    /// An `mtllib` statement.
    struct Library {
        std::string names;
        int line = 0;
    };

    /// One well-formed `v` line for each vertex and one `f` line for each element, in order.
    std::string geometry;
    std::vector<Vertex> vertices;
    std::vector<Element> elements;
    std::vector<Library> libraries;
    /// The name in each `usemtl` statement, after an empty one for what comes before them.
    std::vector<std::string> material_names{""};
    std::vector<std::string> warnings;
};

/// Scans decoded `text`. Throws a ContentError that names `file` for a malformed element.
[[nodiscard]] ObjScan scan_obj(std::string_view text, std::string_view file);

} // namespace halfspace
