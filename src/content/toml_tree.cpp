#include "content/toml_tree.hpp"

#include "content/error.hpp"

// Header-only, so that a cross build needs no library built for its target.
#define TOML_HEADER_ONLY 1
#define TOML_ENABLE_FORMATTERS 0
#define TOML_MAX_NESTED_VALUES 32
// Some of its assertions fail on malformed files that it goes on to report properly. They must
// neither abort nor, as they would with NDEBUG, become promises to the optimiser.
#undef NDEBUG
#define TOML_ASSERT(condition) static_cast<void>(0)
#include <toml++/toml.h>

#include <algorithm>
#include <tuple>

namespace halfspace {
namespace {

constexpr int max_depth = 32;
constexpr const char* too_deep = "nested more than 32 deep";

/// Where the string that opens at `start` has ended, or the end of `text`.
std::size_t skip_string(std::string_view text, std::size_t start) {
    const char quote = text[start];
    const bool multi_line = text.substr(start, 3) == std::string(3, quote);
    const std::string_view mark = text.substr(start, multi_line ? 3 : 1);
    std::size_t at = start + mark.size();
    while (at < text.size() && !text.substr(at).starts_with(mark) &&
           (multi_line || text[at] != '\n')) {
        at += quote == '"' && text[at] == '\\' ? 2 : 1;
    }
    // Quotes that run on from the closing three are still part of a multi-line string.
    return std::min(multi_line ? text.find_first_not_of(quote, at) : at + 1, text.size());
}

/// Refuses what toml++ does not survive: it recurses once for each dot in a key, and some
/// characters that are not ASCII reach undefined behaviour in its test for white space.
void check_bare_text(std::string_view text, std::string_view file) {
    int dots = 0;
    for (std::size_t at = 0; at < text.size();) {
        const char letter = text[at];
        const bool ascii = static_cast<unsigned char>(letter) < 0x80;
        dots = letter == ',' || letter == '\n' ? 0 : dots + (letter == '.' ? 1 : 0);
        if (!ascii || dots > max_depth) {
            const std::string_view above = text.substr(0, at);
            throw ContentError(file,
                               1 + static_cast<int>(std::count(above.begin(), above.end(), '\n')),
                               ascii ? too_deep
                                     : "a character that is not ASCII stands outside quotes; is it "
                                       "a curly quote, a dash or a no-break space?");
        }
        if (letter == '"' || letter == '\'') {
            at = skip_string(text, at);
        } else {
            at = letter == '#' ? text.find('\n', at) : at + 1;
        }
    }
}

TomlNode convert(const toml::node& source, std::string_view file, int depth) {
    TomlNode node;
    node.line = static_cast<int>(source.source().begin.line);
    node.column = static_cast<int>(source.source().begin.column);
    node.last_line = static_cast<int>(source.source().end.line);
    if (depth > max_depth) {
        throw ContentError(file, node.line, too_deep);
    }
    if (const auto* table = source.as_table()) {
        for (const auto& [key, child] : *table) {
            node.children.push_back(convert(child, file, depth + 1));
            node.children.back().key = key.str();
        }
        std::sort(node.children.begin(), node.children.end(),
                  [](const TomlNode& a, const TomlNode& b) {
                      return std::tie(a.line, a.column, a.key) < std::tie(b.line, b.column, b.key);
                  });
    } else if (const auto* array = source.as_array()) {
        node.value = TomlNode::List{};
        for (const toml::node& child : *array) {
            node.children.push_back(convert(child, file, depth + 1));
        }
    } else if (const auto* flag = source.as_boolean()) {
        node.value = flag->get();
    } else if (const auto* integer = source.as_integer()) {
        node.value = integer->get();
    } else if (const auto* number = source.as_floating_point()) {
        node.value = number->get();
    } else if (const auto* text = source.as_string()) {
        node.value = text->get();
    } else {
        node.value = TomlNode::Date{};
    }
    return node;
}

} // namespace

TomlNode parse_toml_tree(std::string_view text, std::string_view file) {
    check_bare_text(text, file);
    try {
        return convert(toml::parse(text), file, 0);
    } catch (const toml::parse_error& error) {
        throw ContentError(file, static_cast<int>(error.source().begin.line), error.description());
    }
}

} // namespace halfspace
