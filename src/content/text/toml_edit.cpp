#include "content/text/toml_edit.hpp"

#include "content/error.hpp"
#include "content/text/text.hpp"
#include "math/hash.hpp"

#include <algorithm>
#include <span>

namespace halfspace {
namespace {

std::string quoted_toml(std::string_view text) {
    std::string out = "\"";
    for (const char letter : text) {
        const auto byte = static_cast<unsigned char>(letter);
        if (byte < ' ' || byte == 0x7f || letter == '"' || letter == '\\') {
            out += "\\u" + to_hex(byte).substr(12);
        } else {
            out += letter;
        }
    }
    return out + '"';
}

// A capital survives only in quotes.
std::string key_text(const std::string& key) {
    const bool bare =
        !key.empty() && key.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-_") == key.npos;
    return bare ? key : quoted_toml(key);
}

std::string dotted(std::span<const std::string> keys) {
    std::string text;
    for (const std::string& key : keys) {
        text += (text.empty() ? "" : ".") + key_text(key);
    }
    return text;
}

std::size_t offset_of(std::string_view text, int line, int column = 1) {
    std::string_view rest = text;
    for (; line > 1 && !rest.empty(); --line) {
        take_line(rest);
    }
    std::size_t at = text.size() - rest.size();
    for (; column > 1 && at < text.size(); --column) {
        while (++at < text.size() && (static_cast<unsigned char>(text[at]) & 0xc0) == 0x80) {
        }
    }
    return at;
}

// The last node on the way to `path` that is there, and how many keys lead to it.
std::pair<TomlNode*, std::size_t> follow(TomlNode& root, const TomlPath& path) {
    TomlNode* node = &root;
    std::size_t depth = 0;
    for (; depth < path.size() && node->find(path[depth]) != nullptr; ++depth) {
        node = node->find(path[depth]);
    }
    return {node, depth};
}

bool has_path(std::string_view text, const TomlPath& path) {
    try {
        TomlNode root = parse_toml_tree(text, "");
        return follow(root, path).second == path.size();
    } catch (const ContentError&) {
        return false;
    }
}

} // namespace

bool is_toml(std::string_view text) {
    return has_path(text, {});
}

std::string set_toml_value(std::string text, const TomlPath& path, const std::string& value) {
    text += text.empty() || text.ends_with('\n') ? "" : "\n";
    TomlNode root = parse_toml_tree(text, "");
    const auto [node, depth] = follow(root, path);
    const std::size_t start = offset_of(text, node->line, node->column);
    if (depth == path.size()) {
        const std::size_t end = offset_of(text, node->last_line, node->end_column);
        return text.replace(start, end - start, value);
    }
    const std::span<const std::string> keys(path);
    const auto assignment = [&](std::size_t first) {
        return dotted(keys.subspan(first)) + " = " + value;
    };
    // The tree does not say if a table has braces, a heading or dotted keys, so each way is tried.
    std::vector<std::pair<std::size_t, std::string>> insertions;
    if (path.size() == 1) {
        insertions.emplace_back(0, assignment(0) + "\n");
    } else if (depth > 0 && text[start] == '{') {
        insertions.emplace_back(start + 1,
                                " " + assignment(depth) + (node->children.empty() ? " " : ","));
    } else if (depth > 0) {
        for (const int line :
             {node->children.empty() ? 0 : node->children.back().last_line, node->line}) {
            for (std::size_t first = 0; line > 0 && first <= depth; ++first) {
                insertions.emplace_back(offset_of(text, line + 1), assignment(first) + "\n");
            }
        }
    }
    insertions.emplace_back(text.size(),
                            "\n[" + key_text(path.front()) + "]\n" + assignment(1) + "\n");
    for (const auto& [at, insertion] : insertions) {
        if (std::string edited = std::string(text).insert(at, insertion); has_path(edited, path)) {
            return edited;
        }
    }
    throw ContentError(dotted(path), 0, "the file has no place for this key");
}

} // namespace halfspace
