// Wavefront OBJ files, as modelling programs export them: load_obj gives the triangles, lines and
// points of one, with the colours of its materials. They are read here, in one pass, because the
// usual loaders take a malformed number for 0 and cannot say on which line a fault is.
#pragma once

#include "math/vec.hpp"

#include <array>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace halfspace {

/// Indexed triangles, lines and points.
struct ObjMesh {
    /// The vertices that something uses, moved and scaled to fit the sphere of radius 1 round the
    /// origin, so that a float holds them however large, small or far away the model is.
    std::vector<Vec3> positions;
    /// In the file's own units, a vertex is at center + radius * position.
    std::array<double, 3> center{};
    double radius = 0;

    /// Indices into `positions`: three a triangle, two a line, one a point.
    std::vector<std::uint32_t> triangles;
    std::vector<std::uint32_t> lines;
    std::vector<std::uint32_t> points;
    /// One for each triangle: its material's colour as 0xffRRGGBB, or 0 if it has none.
    std::vector<std::uint32_t> colors;

    /// Faults that did not stop the reading, each as "file:line: cause".
    std::vector<std::string> warnings;
    /// The first of them that is about a malformed colour, or empty.
    std::string bad_color;
};

/// Gives the decoded text of the material file with this name, which has no folder, or throws a
/// ContentError.
using MaterialSource = std::function<std::string(const std::string& name)>;

/// The mesh in the decoded text of a Wavefront OBJ file. A face of n corners, concave or not,
/// gives n - 2 triangles; a file of vertices alone gives points. Throws a ContentError, naming
/// `file`, for a fault in anything that would be drawn.
[[nodiscard]] ObjMesh parse_obj(std::string_view text, std::string_view file,
                                const MaterialSource& materials = {});

/// Reads the OBJ file at `path`, and the material files beside it.
[[nodiscard]] ObjMesh load_obj(const std::string& path);

} // namespace halfspace
