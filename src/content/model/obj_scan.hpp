// The first pass over an OBJ file. tinyobjloader takes a malformed number for 0 and keeps no line
// numbers, so this checks the spelling of each statement and notes where it stood.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace halfspace {

/// What the first pass found.
struct ObjScan {
    /// A `v` statement. A fault matters only if the vertex is used.
    struct Vertex {
        int line = 0;
        /// An index into `faults`.
        std::uint32_t fault = 0;
    };

    /// An `f`, `l` or `p` statement.
    struct Element {
        enum class Kind { face, line, points };
        Kind kind = Kind::face;
        int line = 0;
        /// An index into `materials`.
        std::size_t material = 0;
    };

    /// An `mtllib` or `usemtl` statement.
    struct Mention {
        std::string name;
        int line = 0;
    };

    /// One well-formed `v` line for each vertex and one `f` line for each element, in order.
    std::string geometry;
    std::vector<Vertex> vertices;
    std::vector<Element> elements;
    /// What is wrong with vertices, after an empty text for those that are sound.
    std::vector<std::string> faults{""};
    std::vector<Mention> libraries;
    /// Each material where it is first used, after one with no name for what
    /// comes before them.
    std::vector<Mention> materials{{}};
    std::vector<std::string> warnings;
};

/// Why the first three of `numbers` are not three numbers, or empty if they are.
[[nodiscard]] std::string three_numbers_fault(std::span<const std::string_view> numbers);

/// Scans decoded `text`. Throws a ContentError that names `file` for a malformed element, and
/// past a limit.
[[nodiscard]] ObjScan scan_obj(std::string_view text, std::string_view file);

} // namespace halfspace
