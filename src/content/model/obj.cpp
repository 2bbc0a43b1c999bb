#include "content/model/obj.hpp"

#include "content/error.hpp"
#include "content/model/obj_materials.hpp"
#include "content/model/obj_parse.hpp"
#include "content/model/obj_scan.hpp"
#include "content/model/polygon.hpp"
#include "content/text/text.hpp"

#include <algorithm>
#include <utility>

namespace halfspace {
namespace {

using Point = std::array<double, 3>;
using Indices = std::vector<std::uint32_t>;
using Kind = ObjScan::Element::Kind;

constexpr std::size_t max_obj_bytes = std::size_t{256} << 20;

/// Gathers the vertices that elements use, and checks each as it is first used.
class UsedVertices {
public:
    UsedVertices(std::string_view file, const ObjScan& scan, const ObjNumbers& numbers)
        : file_(file), scan_(scan), numbers_(numbers), places_(scan.vertices.size(), unused) {}

    /// The places in `points` of the vertices of the element on `line`.
    Indices use(const ObjNumbers::Face& face, int line) {
        Indices places;
        for (const int index : face.indices) {
            const std::size_t count = index < 0 ? face.vertices_before : places_.size();
            const auto steps = static_cast<std::size_t>(std::abs(index));
            if (index == 0) {
                throw ContentError(file_, line, "there is no vertex 0: indices count from 1");
            }
            if (steps > count) {
                throw ContentError(file_, line,
                                   "there is no vertex " + std::to_string(index) + ": " +
                                       (index < 0 ? "the lines above give " : "the file has ") +
                                       std::to_string(count));
            }
            places.push_back(use_vertex(index < 0 ? count - steps : steps - 1));
        }
        return places;
    }

    /// The place in `points` of one vertex of the file.
    std::uint32_t use_vertex(std::size_t vertex) {
        if (places_[vertex] == unused) {
            const Point& point = numbers_.vertices[vertex];
            const auto& [line, fault] = scan_.vertices[vertex];
            if (fault != 0) {
                throw ContentError(file_, line, scan_.faults[fault]);
            }
            if (!std::all_of(point.begin(), point.end(),
                             [](double value) { return std::abs(value) <= 1e300; })) {
                throw ContentError(file_, line, "a coordinate is beyond 1e300");
            }
            places_[vertex] = static_cast<std::uint32_t>(points.size());
            points.push_back(point);
        }
        return places_[vertex];
    }

    std::vector<Point> points;

private:
    static constexpr std::uint32_t unused = 0xffffffff;

    std::string_view file_;
    const ObjScan& scan_;
    const ObjNumbers& numbers_;
    Indices places_;
};

void fit_to_unit_sphere(const std::vector<Point>& points, ObjMesh& mesh) {
    double reach = 0;
    for (std::size_t axis = 0; axis < 3; ++axis) {
        const auto [low, high] =
            std::minmax_element(points.begin(), points.end(),
                                [&](const Point& a, const Point& b) { return a[axis] < b[axis]; });
        mesh.center[axis] = ((*low)[axis] + (*high)[axis]) / 2;
        reach = std::max(reach, (*high)[axis] - (*low)[axis]);
    }
    // In two steps, because the square of a distance in the file's units may not fit a double.
    float farthest = 0;
    for (const Point& point : points) {
        const auto offset = [&](std::size_t axis) {
            return reach > 0 ? static_cast<float>((point[axis] - mesh.center[axis]) / reach) : 0;
        };
        mesh.positions.push_back({offset(0), offset(1), offset(2)});
        farthest = std::max(farthest, length(mesh.positions.back()));
    }
    for (Vec3& position : mesh.positions) {
        position = farthest > 0 ? position / farthest : position;
    }
    mesh.radius = reach * farthest;
}

/// Triangulates a face as it is seen along the axis that shows most of it. False if it was too
/// tangled to do well.
bool add_face(const Indices& corners, std::uint32_t color, ObjMesh& mesh) {
    bool gave_up = false;
    if (corners.size() == 3) {
        mesh.triangles.insert(mesh.triangles.end(), corners.begin(), corners.end());
    } else {
        std::array<std::vector<Vec2>, 3> views;
        for (const std::uint32_t corner : corners) {
            const auto [x, y, z] = mesh.positions[corner];
            views[0].push_back({y, z});
            views[1].push_back({z, x});
            views[2].push_back({x, y});
        }
        const auto& widest =
            *std::max_element(views.begin(), views.end(), [](const auto& a, const auto& b) {
                return std::abs(signed_area(a)) < std::abs(signed_area(b));
            });
        for (const auto [a, b, c] : triangulate(widest, &gave_up)) {
            mesh.triangles.insert(mesh.triangles.end(), {corners[a], corners[b], corners[c]});
        }
    }
    mesh.colors.resize(mesh.triangles.size() / 3, color);
    return !gave_up;
}

bool has_area(const ObjMesh& mesh) {
    for (std::size_t first = 0; first < mesh.triangles.size(); first += 3) {
        const auto edge = [&](std::size_t to) {
            return normalized(mesh.positions[mesh.triangles[first + to]] -
                              mesh.positions[mesh.triangles[first]]);
        };
        if (length(cross(edge(1), edge(2))) > 1e-6F) {
            return true;
        }
    }
    return false;
}

} // namespace

ObjMesh parse_obj(std::string_view text, std::string_view file, const MaterialSource& materials) {
    ObjScan scan = scan_obj(text, file);
    if (scan.vertices.empty()) {
        throw ContentError(file, 0,
                           text.find_first_not_of(" \t\n") == std::string_view::npos
                               ? "the file is empty"
                               : "no vertices ('v' lines) found; is this an OBJ file?");
    }
    const ObjNumbers numbers = parse_obj_numbers(scan.geometry);

    ObjMesh mesh;
    UsedVertices used(file, scan, numbers);
    std::vector<Indices> corners(scan.elements.size());
    for (std::size_t i = 0; i < corners.size(); ++i) {
        corners[i] = used.use(numbers.faces.at(i), scan.elements[i].line);
    }
    for (std::size_t vertex = 0; corners.empty() && vertex < scan.vertices.size(); ++vertex) {
        mesh.points.push_back(used.use_vertex(vertex));
    }
    fit_to_unit_sphere(used.points, mesh);

    const std::vector<std::uint32_t> colors = material_colors(scan, file, materials);
    bool tangled = false;
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const ObjScan::Element& element = scan.elements[i];
        if (element.kind == Kind::face) {
            if (!add_face(corners[i], colors[element.material], mesh) &&
                !std::exchange(tangled, true)) {
                scan.warnings.emplace_back(
                    ContentError(
                        file, element.line,
                        "this face crosses itself or is too tangled, so its triangles may overlap")
                        .what());
            }
        } else if (element.kind == Kind::points) {
            mesh.points.insert(mesh.points.end(), corners[i].begin(), corners[i].end());
        } else {
            for (std::size_t end = 1; end < corners[i].size(); ++end) {
                mesh.lines.insert(mesh.lines.end(), {corners[i][end - 1], corners[i][end]});
            }
        }
    }
    mesh.warnings = std::move(scan.warnings);
    if (!mesh.triangles.empty() && !has_area(mesh)) {
        mesh.warnings.emplace_back(
            ContentError(file, 0, "no face has any area: the corners of each lie in a line")
                .what());
    }
    return mesh;
}

ObjMesh load_obj(const std::string& path) {
    const auto name_start = [](const std::string& text) { return text.find_last_of("/\\") + 1; };
    // Exporters write paths of their own machines; only the model's folder is looked in.
    return parse_obj(read_text_file(path, max_obj_bytes), path, [&](const std::string& name) {
        return read_beside(path.substr(0, name_start(path)), name.substr(name_start(name)));
    });
}

} // namespace halfspace
