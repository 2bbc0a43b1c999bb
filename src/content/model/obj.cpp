// Wavefront OBJ files. They are read here, in one pass, because the usual loaders take a malformed
// number for 0 and cannot say on which line a fault is.
#include "content/error.hpp"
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

constexpr std::size_t max_corners = 10'000;
constexpr std::size_t max_vertices = 16'000'000;
constexpr std::size_t max_shapes = 16'000'000;
constexpr std::size_t max_materials = 100'000;
constexpr std::size_t max_library_lines = 100'000;
constexpr std::size_t max_statement_bytes = std::size_t{16} << 20;
constexpr std::size_t max_index_digits = 9;

/// Statements that have no bearing on a flat-shaded picture.
constexpr std::array<std::string_view, 16> harmless{
    "vn",     "vp",     "vc",    "o",        "g",        "s",   "mg",         "lod",
    "usemap", "maplib", "bevel", "c_interp", "d_interp", "end", "shadow_obj", "trace_obj"};

/// A vertex, and its texture coordinates or 0, as written: from 1, or negative to count back.
struct Reference {
    int vertex = 0;
    int uv = 0;
};

/// What v, v/vt, v//vn or v/vt/vn refers to, unless `word` is none of these.
std::optional<Reference> read_reference(std::string_view word) {
    std::array<int, 3> fields{};
    for (std::size_t field = 0; field < fields.size(); ++field) {
        const bool negative = word.starts_with('-');
        word.remove_prefix(negative || word.starts_with('+') ? 1 : 0);
        const std::size_t digits = std::min(word.find_first_not_of("0123456789"), word.size());
        if (digits > max_index_digits || (field == 0 && digits == 0)) {
            return std::nullopt;
        }
        if (digits > 0) {
            std::from_chars(&word.front(), &word.front() + digits, fields[field]);
            fields[field] *= negative ? -1 : 1;
        }
        word.remove_prefix(digits);
        if (!word.starts_with('/')) {
            break;
        }
        word.remove_prefix(1);
    }
    return word.empty() ? std::optional(Reference{fields[0], fields[1]}) : std::nullopt;
}

/// Names of materials and files may hold a '#', as in "Material #2".
std::string_view without_comment(std::string_view line) {
    const std::string_view keyword = trim(line).substr(0, 6);
    const bool has_name = same_letters(keyword, "usemtl") || same_letters(keyword, "mtllib");
    return trim(has_name ? line : line.substr(0, line.find('#')));
}

/// Triangulates a face as it is seen along the axis that shows most of it. `uv` is empty, or has a
/// place for each corner. False if it was too tangled to do well.
bool add_face(const Indices& corners, std::span<const Vec2> uv, ImportedMesh& mesh) {
    const auto add = [&](std::uint32_t a, std::uint32_t b, std::uint32_t c) {
        if (!uv.empty()) {
            mesh.uv.resize(mesh.triangles.size());
            mesh.uv.insert(mesh.uv.end(), {uv[a], uv[b], uv[c]});
        }
        mesh.triangles.insert(mesh.triangles.end(), {corners[a], corners[b], corners[c]});
    };
    bool gave_up = false;
    if (corners.size() == 3) {
        add(0, 1, 2);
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
            add(a, b, c);
        }
    }
    return !gave_up;
}

bool has_area(const ImportedMesh& mesh) {
    for (std::size_t face = 0; face < mesh.triangles.size() / 3; ++face) {
        const auto [a, b, c] = mesh.corners(face);
        if (length(cross(normalized(b - a), normalized(c - a))) > 1e-6F) {
            return true;
        }
    }
    return false;
}

/// Takes a file's statements in turn, and then makes their mesh. That must wait for the end, since
/// a face may come before its vertices, and a material before its file.
class ObjReader {
public:
    ObjReader(std::string_view file, const LinkedFiles& linked)
        : file_(file), materials_(file, linked, mesh_) {}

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
        } else if (keyword == "vt") {
            read_uv(rest);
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
        } else if (!is_among(keyword, harmless)) {
            skip_unknown(keyword);
        }
    }

    [[nodiscard]] bool has_vertices() const { return !vertices_.empty(); }

    [[nodiscard]] ImportedMesh finish() {
        std::vector<Indices> corners =
            list_of(elements_, [this](const Element& element) { return use_corners(element); });
        for (std::size_t vertex = 0; corners.empty() && vertex < vertices_.size(); ++vertex) {
            mesh_.points.push_back(use_vertex(vertices_[vertex]));
        }
        mesh_.fit(points_);

        const std::vector<Materials::Surface> surfaces = materials_.surfaces();
        mesh_.materials = list_of(surfaces, &Materials::Surface::material);
        bool tangled = false;
        for (std::size_t i = 0; i < corners.size(); ++i) {
            const Element& element = elements_[i];
            if (element.kind == Kind::points) {
                mesh_.points.insert(mesh_.points.end(), corners[i].begin(), corners[i].end());
            } else if (element.kind == Kind::line) {
                for (std::size_t end = 1; end < corners[i].size(); ++end) {
                    mesh_.lines.insert(mesh_.lines.end(), {corners[i][end - 1], corners[i][end]});
                }
            } else {
                const Materials::Surface& surface = surfaces[element.material];
                if (!add_face(corners[i], texture_places(element, surface), mesh_) &&
                    !std::exchange(tangled, true)) {
                    warn(
                        element.line,
                        "this face crosses itself or is too tangled, so its triangles may overlap");
                }
                mesh_.colors.resize(mesh_.triangles.size() / 3, surface.color);
                mesh_.material_of.resize(mesh_.colors.size(), element.material);
            }
        }
        if (!mesh_.triangles.empty() && !has_area(mesh_)) {
            warn(0, "no face has any area: the corners of each lie in a line");
        }
        return std::move(mesh_);
    }

private:
    static constexpr std::uint32_t unused = 0xffffffff;
    static constexpr std::uint32_t in_shares = 1;

    struct Vertex {
        Point point{};
        int line = 0;
        /// An index into `faults_`. It matters only if the vertex is used.
        std::uint32_t fault = 0;
        /// An index into `points_`.
        std::uint32_t place = unused;
        /// 0 for none. Until it is used, its alpha is `in_shares` if no channel was over 1.
        std::uint32_t color = 0;
    };

    /// Its value is the fewest corners that it can have.
    enum class Kind : std::uint8_t { points = 1, line, face };

    struct Element {
        Kind kind = Kind::face;
        int line = 0;
        std::uint32_t material = 0;
        std::vector<Reference> corners{};
        /// What negative indices count back from.
        std::uint32_t vertices_before = 0;
        std::uint32_t uvs_before = 0;
    };

    [[noreturn]] void fail(int line, const std::string& cause) const {
        throw ContentError(file_, line, cause);
    }

    void warn(int line, const std::string& cause) { mesh_.warn(file_, line, cause); }

    void require_at_most(std::size_t count, std::size_t most, const char* what) const {
        if (count > most) {
            fail(line_, over_the_limit(most, what));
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
        vertex.color = read_vertex_color(numbers);
        colored_ = colored_ || vertex.color != 0;
    }

    // After x, y and z may come red, green and blue, and perhaps alpha.
    std::uint32_t read_vertex_color(Words numbers) {
        std::array<double, 3> channels{};
        if (numbers.size() < 6 || !read_numbers(numbers.subspan(3), channels).empty()) {
            return 0;
        }
        const bool large = *std::max_element(channels.begin(), channels.end()) > brightest_share;
        out_of_255_ = out_of_255_ || large;
        std::uint32_t color = large ? 0xff : in_shares;
        for (const double channel : channels) {
            color = color << 8 | to_channel(large ? channel / 255 : channel);
        }
        return color;
    }

    void read_uv(Words numbers) {
        require_at_most(uvs_.size() + 1, max_vertices, "texture coordinates");
        Point place{};
        const bool valid =
            read_numbers(numbers.first(std::min<std::size_t>(numbers.size(), 2)), place).empty();
        uvs_.push_back(valid ? std::optional(Vec2{to_uv(place[0]), to_uv(place[1])})
                             : std::nullopt);
    }

    std::vector<Vec2> texture_places(const Element& face, const Materials::Surface& surface) {
        std::vector<Vec2> places;
        for (std::size_t i = 0; surface.material.texture && i < face.corners.size(); ++i) {
            const int index = face.corners[i].uv;
            const auto steps = static_cast<std::size_t>(std::abs(index));
            const std::size_t at = index < 0 ? face.uvs_before - steps : steps - 1;
            const std::optional<Vec2> place = at < uvs_.size() ? uvs_[at] : std::nullopt;
            if (!place && !std::exchange(lacks_uv_, true)) {
                warn(face.line, "this face has a texture, but no valid 'vt' to place it by");
            }
            const auto [u, v] = place.value_or(Vec2{});
            // An OBJ file measures from the foot of the picture.
            places.push_back({to_uv(u * surface.scale.x + surface.offset.x),
                              to_uv(1 - (v * surface.scale.y + surface.offset.y))});
        }
        return places;
    }

    void read_element(Kind kind, Words corners) {
        Element element{kind,
                        line_,
                        static_cast<std::uint32_t>(material_),
                        {},
                        static_cast<std::uint32_t>(vertices_.size()),
                        static_cast<std::uint32_t>(uvs_.size())};
        element.corners.reserve(corners.size());
        for (const std::string_view corner : corners) {
            const std::optional<Reference> reference = read_reference(corner);
            if (!reference) {
                fail(line_, in_quotes(corner) + " is not a vertex index");
            }
            element.corners.push_back(*reference);
        }
        const auto fewest = static_cast<std::size_t>(kind);
        if (corners.size() < fewest) {
            if (!std::exchange(too_few_, true)) {
                warn(line_, "skipped this and any later shape with too few corners: expected " +
                                std::to_string(fewest) + ", found " +
                                std::to_string(corners.size()));
            }
            return;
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
        if (!std::exchange(unknown_, true)) {
            warn(line_, "skipped " + in_quotes(keyword) +
                            " and any later statement that is not supported");
        }
    }

    Indices use_corners(const Element& element) {
        Indices places;
        places.reserve(element.corners.size());
        for (const auto [index, uv] : element.corners) {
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
            if (colored_) {
                // Among colours out of 255, "1 0 0" is nearly black.
                const bool dark = out_of_255_ && vertex.color >> 24 == in_shares;
                mesh_.vertex_colors.push_back(
                    vertex.color == 0 ? 0 : 0xff000000 | (vertex.color & (dark ? 0x010101 : ~0U)));
            }
        }
        return vertex.place;
    }

    std::string_view file_;
    ImportedMesh mesh_;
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
    std::deque<std::optional<Vec2>> uvs_;
    bool colored_ = false;
    bool out_of_255_ = false;
    /// Which warnings have been given.
    bool unknown_ = false;
    bool too_few_ = false;
    bool lacks_uv_ = false;
};

} // namespace

ImportedMesh parse_obj(std::string_view text, std::string_view file, const LinkedFiles& linked) {
    if (text.find_first_not_of(" \t\n") == std::string_view::npos) {
        throw ContentError(file, 0, "the file is empty");
    }
    ObjReader reader(file, linked);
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

} // namespace halfspace
