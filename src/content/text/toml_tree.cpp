#include "content/text/toml_tree.hpp"

#include "content/error.hpp"
#include "content/text/text.hpp"
#include "content/text/toml_text.hpp"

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
#include <numeric>
#include <optional>
#include <tuple>

namespace halfspace {
namespace {

TomlNode convert(const toml::node& source, std::string_view file, int depth) {
    TomlNode node;
    node.line = static_cast<int>(source.source().begin.line);
    node.column = static_cast<int>(source.source().begin.column);
    node.last_line = static_cast<int>(source.source().end.line);
    node.end_column = static_cast<int>(source.source().end.column);
    if (depth > max_toml_depth) {
        throw ContentError(file, node.line,
                           "nested more than " + std::to_string(max_toml_depth) + " deep");
    }
    if (const auto* table = source.as_table()) {
        node.children.reserve(table->size());
        for (const auto& [key, child] : *table) {
            node.children.push_back(convert(child, file, depth + 1));
            node.children.back().key = key.str();
        }
        std::sort(node.children.begin(), node.children.end(),
                  [](const TomlNode& a, const TomlNode& b) {
                      return std::tie(a.line, a.column, a.key) < std::tie(b.line, b.column, b.key);
                  });
        node.by_key.resize(node.children.size());
        std::iota(node.by_key.begin(), node.by_key.end(), 0U);
        std::sort(node.by_key.begin(), node.by_key.end(), [&](std::uint32_t a, std::uint32_t b) {
            return node.children[a].key < node.children[b].key;
        });
    } else if (const auto* array = source.as_array()) {
        node.value = TomlNode::List{};
        node.children.reserve(array->size());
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
        node.value = with_plain_marks(text->get());
    } else {
        node.value = TomlNode::Date{};
    }
    return node;
}

void respell(TomlNode& node, const Spellings& spellings) {
    if (const auto found = spellings.find(node.key); found != spellings.end()) {
        node.spelling = found->second;
    }
    for (TomlNode& child : node.children) {
        respell(child, spellings);
    }
}

// Keys that only letter case tells apart are sound TOML, and then that case must count.
std::optional<toml::table> parse_as_spelt(std::string_view text) {
    try {
        return toml::parse(text);
    } catch (const toml::parse_error&) {
        return std::nullopt;
    }
}

} // namespace

TomlNode* TomlNode::find(std::string_view wanted) {
    const auto found = std::partition_point(by_key.begin(), by_key.end(), [&](std::uint32_t index) {
        return children[index].key < wanted;
    });
    return found != by_key.end() && children[*found].key == wanted ? &children[*found] : nullptr;
}

TomlNode parse_toml_tree(std::string_view text, std::string_view file) {
    const std::string prepared = prepare_toml(text, file);
    try {
        TomlNode root = convert(toml::parse(prepared), file, 0);
        if (prepared != text) {
            respell(root, changed_words(text, prepared));
        }
        return root;
    } catch (const toml::parse_error& error) {
        if (const auto table = prepared != text ? parse_as_spelt(text) : std::nullopt) {
            return convert(*table, file, 0);
        }
        const auto [line, column] = error.source().begin;
        std::string_view faulty;
        for (toml::source_index number = 0; number < line; ++number) {
            faulty = take_line(text);
        }
        const std::string slip = explain_toml_error(faulty, column);
        throw ContentError(file, static_cast<int>(line), slip.empty() ? error.description() : slip);
    }
}

} // namespace halfspace
