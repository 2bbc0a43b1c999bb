#include "content/toml_tree.hpp"

#include "content/error.hpp"

// Header-only, so that a cross build needs no library built for its target.
#define TOML_HEADER_ONLY 1
#define TOML_ENABLE_FORMATTERS 0
#include <toml++/toml.h>

#include <algorithm>
#include <tuple>

namespace halfspace {
namespace {

constexpr int max_depth = 32;

TomlNode convert(const toml::node& source, std::string_view file, int depth) {
    TomlNode node;
    node.line = static_cast<int>(source.source().begin.line);
    node.column = static_cast<int>(source.source().begin.column);
    node.last_line = static_cast<int>(source.source().end.line);
    if (depth > max_depth) {
        throw ContentError(file, node.line,
                           "nested more than " + std::to_string(max_depth) + " deep");
    }
    if (const auto* table = source.as_table()) {
        for (const auto& [key, child] : *table) {
            node.children.push_back(convert(child, file, depth + 1));
            node.children.back().key = key.str();
        }
        std::stable_sort(node.children.begin(), node.children.end(),
                         [](const TomlNode& a, const TomlNode& b) {
                             return std::tie(a.line, a.column) < std::tie(b.line, b.column);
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
    try {
        return convert(toml::parse(text), file, 0);
    } catch (const toml::parse_error& error) {
        throw ContentError(file, static_cast<int>(error.source().begin.line), error.description());
    }
}

} // namespace halfspace
