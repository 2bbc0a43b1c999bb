#include "content/model/obj.hpp"

#include "content/error.hpp"
#include "content/file.hpp"
#include "content/model/mtl.hpp"
#include "content/model/polygon.hpp"
#include "content/text/text.hpp"

#include <algorithm>
#include <charconv>
#include <deque>
#include <optional>
#include <utility>

namespace halfspace {
namespace {

using Point = std::array<double, 3>;
using Indices = std::vector<std::uint32_t>;
using Words = std::span<const std::string_view>;

constexpr std::size_t max_obj_bytes = std::size_t{256} << 20;
constexpr std::size_t max_corners = 10'000;
constexpr std::size_t max_vertices = 16'000'000;
constexpr std::size_t max_shapes = 16'000'000;
constexpr std::size_t max_materials = 100'000;
constexpr std::size_t max_library_lines = 100'000;
constexpr std::size_t max_statement_bytes = std::size_t{16} << 20;
constexpr std::size_t max_index_digits = 9;

/// Statements that have no bearing on a flat-shaded picture.
constexpr std::array<std::string_view, 17> harmless{
    "vt",     "vn",     "vp",    "vc",       "o",        "g",   "s",          "mg",       "lod",
    "usemap", "maplib", "bevel", "c_interp", "d_interp", "end", "shadow_obj", "trace_obj"};

/// The first index of v, v/vt, v//vn or v/vt/vn, unless `word` is none of these.
std::optional<int> vertex_index(std::string_view word) {
    int first = 0;
    for (int field = 0; field < 3; ++field) {
        const bool negative = word.starts_with('-');
        word.remove_prefix(negative || word.starts_with('+') ? 1 : 0);
        const std::size_t digits = std::min(word.find_first_not_of("0123456789"), word.size());
        if (digits > max_index_digits || (field == 0 && digits == 0)) {
            return std::nullopt;
        }
        if (field == 0) {
            std::from_chars(&word.front(), &word.front() + digits, first);
            first = negative ? -first : first;
        }
        word.remove_prefix(digits);
        if (!word.starts_with('/')) {
            break;
        }
        word.remove_prefix(1);
    }
    return word.empty() ? std::optional(first) : std::nullopt;
}

/// Names of materials and files may hold a '#', as in "Material #2".
std::string_view without_comment(std::string_view line) {
    const std::string_view keyword = trim(line).substr(0, 6);
    const bool has_name = same_letters(keyword, "usemtl") || same_letters(keyword, "mtllib");
    return trim(has_name ? line : line.substr(0, line.find('#')));
}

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

/// Takes a file's statements in turn, and then makes their mesh. That must wait for the end, since
/// a face may come before its vertices, and a material before its file.
class ObjReader {
public:
    ObjReader(std::string_view file, const MaterialSource& source)
        : file_(file), materials_(file, source) {}

    void read(std::string_view statement, int line) {
        line_ = line;
        require_at_most(statement.size(), max_statement_bytes, "bytes in a statement");
        const std::vector<std::string_view> words = split_words(statement);
        if (words.empty()) {
            return;
        }
        const std::string keyword = lower_case(words[0]);
        const Words rest = Words(words).subspan(1);
        const std::string_view name = trim(trim(statement).substr(keyword.size()));
        if (keyword == "v") {
            read_vertex(rest);
        } else if (keyword == "f" || keyword == "fo") {
            read_element(Kind::face, rest);
        } else if (keyword == "l") {
            read_element(Kind::line, rest);
        } else if (keyword == "p") {
            read_element(Kind::points, rest);
        } else if (keyword == "usemtl") {
            material_ = materials_.use(name, line);
            require_at_most(material_, max_materials, "materials");
        } else if (keyword == "mtllib") {
            materials_.add_file(name, line);
            require_at_most(++library_lines_, max_library_lines, "'mtllib' lines");
        } else if (std::find(harmless.begin(), harmless.end(), keyword) == harmless.end()) {
            skip_unknown(keyword);
        }
    }

    [[nodiscard]] bool has_vertices() const { return !vertices_.empty(); }

    [[nodiscard]] ObjMesh finish() {
        std::vector<Indices> corners;
        corners.reserve(elements_.size());
        for (const Element& element : elements_) {
            corners.push_back(use_corners(element));
        }
        for (std::size_t vertex = 0; corners.empty() && vertex < vertices_.size(); ++vertex) {
            mesh_.points.push_back(use_vertex(vertices_[vertex]));
        }
        fit_to_unit_sphere(points_, mesh_);

        const std::vector<std::uint32_t> colors = materials_.colors(mesh_);
        bool tangled = false;
        for (std::size_t i = 0; i < corners.size(); ++i) {
            const Element& element = elements_[i];
            if (element.kind == Kind::points) {
                mesh_.points.insert(mesh_.points.end(), corners[i].begin(), corners[i].end());
            } else if (element.kind == Kind::line) {
                for (std::size_t end = 1; end < corners[i].size(); ++end) {
                    mesh_.lines.insert(mesh_.lines.end(), {corners[i][end - 1], corners[i][end]});
                }
            } else if (!add_face(corners[i], colors[element.material], mesh_) &&
                       !std::exchange(tangled, true)) {
                warn(element.line,
                     "this face crosses itself or is too tangled, so its triangles may overlap");
            }
        }
        if (!mesh_.triangles.empty() && !has_area(mesh_)) {
            warn(0, "no face has any area: the corners of each lie in a line");
        }
        return std::move(mesh_);
    }

private:
    static constexpr std::uint32_t unused = 0xffffffff;

    struct Vertex {
        Point point{};
        int line = 0;
        /// An index into `faults_`. It matters only if the vertex is used.
        std::uint32_t fault = 0;
        /// An index into `points_`.
        std::uint32_t place = unused;
    };

    /// Its value is the fewest corners that it can have.
    enum class Kind : std::uint8_t { points = 1, line, face };

    struct Element {
        Kind kind = Kind::face;
        int line = 0;
        std::size_t material = 0;
        /// As written: from 1, or negative to count back from `vertices_before`.
        std::vector<int> indices{};
        std::size_t vertices_before = 0;
    };

    [[noreturn]] void fail(int line, const std::string& cause) const {
        throw ContentError(file_, line, cause);
    }

    void warn(int line, const std::string& cause) {
        mesh_.warnings.emplace_back(ContentError(file_, line, cause).what());
    }

    void require_at_most(std::size_t count, std::size_t most, const char* what) const {
        if (count > most) {
            fail(line_, "over the limit of " + std::to_string(most) + " " + what);
        }
    }

    void read_vertex(Words numbers) {
        require_at_most(vertices_.size() + 1, max_vertices, "vertices");
        Vertex& vertex = vertices_.emplace_back(Vertex{.line = line_});
        std::string fault = read_numbers(numbers, vertex.point);
        if (fault.empty() && numbers.size() < 3) {
            fault = "a vertex needs three numbers";
        } else if (fault.empty() &&
                   std::any_of(vertex.point.begin(), vertex.point.end(),
                               [](double value) { return std::abs(value) > 1e300; })) {
            fault = "a coordinate is beyond 1e300";
        }
        if (!fault.empty()) {
            if (fault != faults_.back()) {
                faults_.push_back(fault);
            }
            vertex.fault = static_cast<std::uint32_t>(faults_.size() - 1);
        }
    }

    void read_element(Kind kind, Words corners) {
        Element element{kind, line_, material_, {}, vertices_.size()};
        element.indices.reserve(corners.size());
        for (const std::string_view corner : corners) {
            const std::optional<int> index = vertex_index(corner);
            if (!index) {
                fail(line_, in_quotes(corner) + " is not a vertex index");
            }
            element.indices.push_back(*index);
        }
        const auto fewest = static_cast<std::size_t>(kind);
        if (corners.size() < fewest) {
            fail(line_, "expected at least " + std::to_string(fewest) + " vertex indices, found " +
                            std::to_string(corners.size()));
        }
        if (kind == Kind::face && corners.size() > max_corners) {
            fail(line_, "a face has at most " + std::to_string(max_corners) + " corners");
        }
        shapes_ += corners.size() + 1 - fewest;
        require_at_most(shapes_, max_shapes, "triangles, lines and points");
        elements_.push_back(std::move(element));
    }

    void skip_unknown(const std::string& keyword) {
        // Skipping a garbled vertex would shift every index after it.
        const bool geometry = keyword[0] == 'v' || keyword[0] == 'f';
        if (geometry && (keyword[1] < 'a' || keyword[1] > 'z')) {
            fail(line_, "expected a space after the first letter of " + in_quotes(keyword));
        }
        if (mesh_.warnings.empty()) {
            warn(line_, "skipped " + in_quotes(keyword) +
                            " and any later statement that is not supported");
        }
    }

    Indices use_corners(const Element& element) {
        Indices places;
        places.reserve(element.indices.size());
        for (const int index : element.indices) {
            const std::size_t count = index < 0 ? element.vertices_before : vertices_.size();
            const auto steps = static_cast<std::size_t>(std::abs(index));
            if (index == 0) {
                fail(element.line, "there is no vertex 0: indices count from 1");
            }
            if (steps > count) {
                fail(element.line, "there is no vertex " + std::to_string(index) + ": " +
                                       (index < 0 ? "the lines above give " : "the file has ") +
                                       std::to_string(count));
            }
            places.push_back(use_vertex(vertices_[index < 0 ? count - steps : steps - 1]));
        }
        return places;
    }

    std::uint32_t use_vertex(Vertex& vertex) {
        if (vertex.fault != 0) {
            fail(vertex.line, faults_[vertex.fault]);
        }
        if (vertex.place == unused) {
            vertex.place = static_cast<std::uint32_t>(points_.size());
            points_.push_back(vertex.point);
        }
        return vertex.place;
    }

    std::string_view file_;
    Materials materials_;
    int line_ = 0;
    std::size_t material_ = 0;
    std::size_t library_lines_ = 0;
    std::size_t shapes_ = 0;
    /// A vector would need three times the memory as it grew.
    std::deque<Vertex> vertices_;
    std::deque<Element> elements_;
    std::vector<std::string> faults_{""};
    /// The vertices that are used.
    std::vector<Point> points_;
    ObjMesh mesh_;
};

} // namespace

ObjMesh parse_obj(std::string_view text, std::string_view file, const MaterialSource& materials) {
    if (text.find_first_not_of(" \t\n") == std::string_view::npos) {
        throw ContentError(file, 0, "the file is empty");
    }
    ObjReader reader(file, materials);
    std::string statement;
    for (int line = 1, first_line = 1; !text.empty(); ++line) {
        statement += without_comment(take_line(text));
        if (statement.ends_with('\\')) {
            statement.back() = ' ';
            if (!text.empty()) {
                continue;
            }
        }
        reader.read(statement, std::exchange(first_line, line + 1));
        statement.clear();
    }
    if (!reader.has_vertices()) {
        throw ContentError(file, 0, "no vertices ('v' lines) found; is this an OBJ file?");
    }
    return reader.finish();
}

ObjMesh load_obj(const std::string& path) {
    const std::string folder = path.substr(0, path.find_last_of("/\\") + 1);
    return parse_obj(read_text_file(path, max_obj_bytes), path,
                     [&](const std::string& name) { return read_beside(folder, name); });
}

} // namespace halfspace
