#include "content/text/toml_edit.hpp"

#include "content/error.hpp"
#include "content/text/text.hpp"
#include "math/hash.hpp"

#include <algorithm>
#include <cstring>
#include <locale>
#include <sstream>

namespace halfspace {
namespace {

std::string quoted_toml(std::string_view text) {
    std::string out = "\"";
    for (const char letter : text) {
        const auto byte = static_cast<unsigned char>(letter);
        if (letter == '\n') {
            out += "\\n";
        } else if (byte < ' ' || byte == 0x7f || letter == '"' || letter == '\\') {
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
    return join(list_of(keys, key_text), ".");
}

std::size_t offset_of(std::string_view text, int line, int column = 1) {
    std::string_view rest = text;
    for (; line > 1 && !rest.empty(); --line) {
        take_line(rest);
    }
    std::size_t at = text.size() - rest.size();
    for (; column > 1 && at < text.size(); --column) {
        do {
            ++at;
        } while (at < text.size() && (static_cast<unsigned char>(text[at]) & 0xc0) == 0x80);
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

void forget_lines(TomlNode& node) {
    // A message gives no line below 1, and a reader may add a row's number to this.
    node.line = node.last_line = INT32_MIN / 2;
    for (TomlNode& child : node.children) {
        forget_lines(child);
    }
}

void obey_removals(TomlNode& base, const TomlNode& removals, std::string_view file) {
    for (const TomlNode& name : removals.is_list() ? removals.children : std::vector{removals}) {
        const auto* const key = std::get_if<std::string>(&name.value);
        if (key == nullptr) {
            throw ContentError(file, name.line, "remove: expected a list of keys in quotes");
        }
        if (!remove_key(base, *key) && !remove_key(base, lower_case(trim(*key)))) {
            throw ContentError(file, name.line,
                               "remove: the built-in table has no key " + in_quotes(*key) +
                                   suggestion(*key, list_of(base.children, &TomlNode::key)));
        }
    }
}

// Leaves the result in `top`, so that a table in both has the line that it has there.
void merge_keys(TomlNode base, TomlNode& top, std::string_view file) {
    if (const TomlNode* const removals = top.find("remove"); removals && !removals->is_table()) {
        obey_removals(base, *removals, file);
        remove_key(top, "remove");
    }
    std::vector<TomlNode> added;
    for (TomlNode& entry : top.children) {
        TomlNode* const old = base.find(entry.key);
        if (entry.is_table()) {
            merge_keys(old != nullptr && old->is_table() ? std::move(*old) : TomlNode{}, entry,
                       file);
        }
        (old != nullptr ? *old : added.emplace_back()) = std::move(entry);
    }
    top.children = std::move(base.children);
    std::move(added.begin(), added.end(), std::back_inserter(top.children));
    top.index_keys();
}

// With as few digits as give the same number back.
std::string number_text(double number) {
    for (int digits = 15;; ++digits) {
        std::stringstream stream;
        stream.imbue(std::locale::classic());
        stream.precision(digits);
        stream << std::showpoint << number;
        std::string text = stream.str();
        if (double read = 0; digits == 17 || (stream >> read && read == number)) {
            const bool plain = text.find_first_not_of("-.0123456789") == std::string::npos;
            text.erase(plain ? text.find_last_not_of('0') + 1 : text.size());
            return text.ends_with('.') ? text + '0' : text;
        }
    }
}

void write_value(const TomlNode& node, std::string& text) {
    if (node.is_table() || node.is_list()) {
        text += node.is_table() ? '{' : '[';
        for (const TomlNode& child : node.children) {
            text += &child == node.children.data() ? "" : ", ";
            text += node.is_table() ? key_text(child.key) + " = " : "";
            write_value(child, text);
        }
        text += node.is_table() ? '}' : ']';
    } else if (const auto* const string = std::get_if<std::string>(&node.value)) {
        text += quoted_toml(*string);
    } else if (const auto* const flag = std::get_if<bool>(&node.value)) {
        text += *flag ? "true" : "false";
    } else if (const auto* const whole = std::get_if<std::int64_t>(&node.value)) {
        text += std::to_string(*whole);
    } else if (const auto* const real = std::get_if<double>(&node.value)) {
        text += number_text(*real);
    } else {
        text += "2000-01-01"; // no reader takes a date, so the tree keeps none
    }
}

std::uint64_t hash_node(const TomlNode& node, std::span<const std::string> ignored) {
    Hasher hasher;
    if (node.is_table()) {
        hasher.put('t', 1);
        for (const std::uint32_t index : node.by_key) {
            const TomlNode& entry = node.children[index];
            if (!std::holds_alternative<std::string>(entry.value) ||
                !is_among(entry.key, ignored)) {
                hasher.put(hash_text(entry.key), 8);
                hasher.put(hash_node(entry, ignored), 8);
            }
        }
    } else if (node.is_list()) {
        hasher.put('l', 1);
        for (const TomlNode& item : node.children) {
            hasher.put(hash_node(item, ignored), 8);
        }
    } else if (const auto* const string = std::get_if<std::string>(&node.value)) {
        hasher.put('s', 1);
        hasher.put(hash_text(*string), 8);
    } else if (const auto* const flag = std::get_if<bool>(&node.value)) {
        hasher.put('b', 1);
        hasher.put(*flag ? 1 : 0, 8);
    } else if (!std::holds_alternative<TomlNode::Date>(node.value)) {
        const auto* const whole = std::get_if<std::int64_t>(&node.value);
        const double number =
            whole != nullptr ? static_cast<double>(*whole) : std::get<double>(node.value);
        std::uint64_t bits = 0;
        std::memcpy(&bits, &number, sizeof bits);
        hasher.put('n', 1);
        hasher.put(bits, 8);
    }
    return hasher.hash;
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

TomlNode overlay_keys(TomlNode base, TomlNode top, std::string_view file) {
    forget_lines(base);
    merge_keys(std::move(base), top, file);
    return top;
}

TomlNode overlay_entries(TomlNode base, TomlNode top, int depth) {
    for (TomlNode& entry : base.children) {
        if (TomlNode* const own = top.find(entry.key); own == nullptr) {
            forget_lines(top.children.emplace_back(std::move(entry)));
        } else if (depth > 1 && entry.is_table() && own->is_table()) {
            *own = overlay_entries(std::move(entry), std::move(*own), depth - 1);
        }
    }
    top.index_keys();
    return top;
}

bool remove_key(TomlNode& table, std::string_view key) {
    const TomlNode* const entry = table.find(key);
    if (entry != nullptr) {
        table.children.erase(table.children.begin() + (entry - table.children.data()));
        table.index_keys();
    }
    return entry != nullptr;
}

std::string to_text(const TomlNode& root) {
    std::string text;
    for (const TomlNode& entry : root.children) {
        text += key_text(entry.key) + " = ";
        write_value(entry, text);
        text += '\n';
    }
    return text;
}

std::uint64_t hash_values(std::string_view text, std::span<const std::string> ignored) {
    try {
        return hash_node(parse_toml_tree(text, ""), ignored);
    } catch (const ContentError&) {
        return hash_text(text);
    }
}

} // namespace halfspace
