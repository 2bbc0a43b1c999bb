#include "content/model/obj_scan.hpp"

#include "content/error.hpp"
#include "content/text/text.hpp"

#include <algorithm>
#include <array>
#include <map>

namespace halfspace {
namespace {

using Words = std::span<const std::string_view>;
using Kind = ObjScan::Element::Kind;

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

/// Drops the start of `text` while it is made of `letters`, `most` at most; returns how many.
std::size_t skip(std::string_view& text, std::string_view letters, std::size_t most = 1000) {
    const std::size_t count = std::min({text.find_first_not_of(letters), text.size(), most});
    text.remove_prefix(count);
    return count;
}

std::size_t skip_digits(std::string_view& text) {
    return skip(text, "0123456789");
}

bool is_number(std::string_view word) {
    skip(word, "+-", 1);
    std::size_t digits = skip_digits(word);
    skip(word, ".", 1);
    digits += skip_digits(word);
    if (skip(word, "eE", 1) != 0) {
        skip(word, "+-", 1);
        const std::size_t exponent_digits = skip_digits(word);
        return digits > 0 && exponent_digits > 0 && exponent_digits <= 4 && word.empty();
    }
    return digits > 0 && word.empty();
}

/// Whether `word` is one of v, v/vt, v//vn and v/vt/vn.
bool is_corner(std::string_view word) {
    for (int field = 0; field < 3; ++field) {
        skip(word, "+-", 1);
        const std::size_t digits = skip_digits(word);
        if (digits > max_index_digits || (field == 0 && digits == 0)) {
            return false;
        }
        if (skip(word, "/", 1) == 0) {
            break;
        }
    }
    return word.empty();
}

class Scanner {
public:
    explicit Scanner(std::string_view file) : file_(file) {}

    void statement(std::string_view text, int line) {
        line_ = line;
        require_at_most(text.size(), max_statement_bytes, "bytes in a statement");
        const std::vector<std::string_view> words = split_words(text);
        if (words.empty()) {
            return;
        }
        const std::string keyword = lower_case(words[0]);
        const Words rest = Words(words).subspan(1);
        const std::string_view name = trim(trim(text).substr(keyword.size()));
        if (keyword == "v") {
            vertex(rest);
        } else if (keyword == "f" || keyword == "fo") {
            element(Kind::face, rest);
        } else if (keyword == "l") {
            element(Kind::line, rest);
        } else if (keyword == "p") {
            element(Kind::points, rest);
        } else if (keyword == "usemtl") {
            use_material(name);
        } else if (keyword == "mtllib") {
            scan.libraries.push_back({std::string(name), line});
            require_at_most(scan.libraries.size(), max_library_lines, "'mtllib' lines");
        } else if (std::find(harmless.begin(), harmless.end(), keyword) == harmless.end()) {
            unknown(keyword);
        }
    }

    ObjScan scan;

private:
    void require_at_most(std::size_t count, std::size_t most, const char* what) const {
        if (count > most) {
            throw ContentError(file_, line_,
                               "over the limit of " + std::to_string(most) + " " + what);
        }
    }

    void use_material(std::string_view name) {
        const auto [place, added] = material_places_.emplace(name, scan.materials.size());
        if (added) {
            require_at_most(scan.materials.size(), max_materials, "materials");
            scan.materials.push_back({std::string(name), line_});
        }
        material_ = place->second;
    }

    void emit(char keyword, Words words) {
        scan.geometry += keyword;
        for (const std::string_view word : words) {
            scan.geometry += ' ';
            scan.geometry += word;
        }
        scan.geometry += '\n';
    }

    void vertex(Words numbers) {
        constexpr std::array<std::string_view, 3> stand_in{"0", "0", "0"};
        const std::string fault = three_numbers_fault(numbers);
        if (!fault.empty() && fault != scan.faults.back()) {
            scan.faults.push_back(fault);
        }
        const std::size_t index = fault.empty() ? 0 : scan.faults.size() - 1;
        require_at_most(scan.vertices.size() + 1, max_vertices, "vertices");
        scan.vertices.push_back({line_, static_cast<std::uint32_t>(index)});
        emit('v', fault.empty() ? numbers.first(3) : stand_in);
    }

    void element(Kind kind, Words corners) {
        for (const std::string_view corner : corners) {
            if (!is_corner(corner)) {
                throw ContentError(file_, line_, in_quotes(corner) + " is not a vertex index");
            }
        }
        const std::size_t fewest = kind == Kind::face ? 3 : kind == Kind::line ? 2 : 1;
        if (corners.size() < fewest) {
            throw ContentError(file_, line_,
                               "expected at least " + std::to_string(fewest) +
                                   " vertex indices, found " + std::to_string(corners.size()));
        }
        if (kind == Kind::face && corners.size() > max_corners) {
            throw ContentError(file_, line_,
                               "a face has at most " + std::to_string(max_corners) + " corners");
        }
        shapes_ += corners.size() + 1 - fewest;
        require_at_most(shapes_, max_shapes, "triangles, lines and points");
        scan.elements.push_back({kind, line_, material_});
        emit('f', corners);
    }

    void unknown(const std::string& keyword) {
        // Skipping a garbled vertex would shift every index after it.
        const bool geometry = keyword[0] == 'v' || keyword[0] == 'f';
        if (geometry && (keyword[1] < 'a' || keyword[1] > 'z')) {
            throw ContentError(file_, line_,
                               "expected a space after the first letter of " + in_quotes(keyword));
        }
        if (scan.warnings.empty()) {
            const std::string cause =
                "skipped " + in_quotes(keyword) + " and any later statement that is not supported";
            scan.warnings.emplace_back(ContentError(file_, line_, cause).what());
        }
    }

    std::string_view file_;
    int line_ = 0;
    std::size_t shapes_ = 0;
    std::map<std::string, std::size_t> material_places_;
    std::size_t material_ = 0;
};

/// Names of materials and files may hold a '#', as in "Material #2".
std::string_view without_comment(std::string_view line) {
    const std::string_view keyword = trim(line).substr(0, 6);
    const bool has_name = same_letters(keyword, "usemtl") || same_letters(keyword, "mtllib");
    return trim(has_name ? line : line.substr(0, line.find('#')));
}

} // namespace

std::string three_numbers_fault(Words numbers) {
    for (const std::string_view word : numbers.first(std::min<std::size_t>(numbers.size(), 3))) {
        if (!is_number(word)) {
            const bool comma = word.find(',') != std::string_view::npos;
            return in_quotes(word) + " is not a number" +
                   (comma ? "; write decimals with a point, and part numbers with spaces" : "");
        }
    }
    return numbers.size() < 3 ? "a vertex needs three numbers" : "";
}

ObjScan scan_obj(std::string_view text, std::string_view file) {
    Scanner scanner(file);
    std::string statement;
    int first_line = 1;
    int line_number = 0;
    while (!text.empty()) {
        ++line_number;
        statement += without_comment(take_line(text));
        if (statement.ends_with('\\')) {
            statement.back() = ' ';
            continue;
        }
        scanner.statement(statement, first_line);
        statement.clear();
        first_line = line_number + 1;
    }
    scanner.statement(statement, first_line);
    return std::move(scanner.scan);
}

} // namespace halfspace
