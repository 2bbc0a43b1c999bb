// A parsed TOML file in plain structs, so that only one source file has to compile toml++.
// Read it through Toml.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace halfspace {

/// One value, with the values inside it.
struct TomlNode {
    struct Table {};
    struct List {};
    struct Date {};

    std::variant<Table, List, Date, bool, std::int64_t, double, std::string> value;
    /// Its key, if it is in a table, and how the file spells that, if otherwise.
    std::string key;
    std::string spelling;
    int line = 0;
    int column = 0;
    int last_line = 0;
    /// Of the character after its last. Columns count characters, from 1.
    int end_column = 0;
    /// A table's entries or a list's items, in the order of the file.
    std::vector<TomlNode> children;
    /// A table's entries in the order of their keys, as indices into `children`.
    std::vector<std::uint32_t> by_key;

    /// Whether the reader has looked at it, and which keys the reader has asked it for.
    bool visited = false;
    std::vector<std::string> known_keys;

    [[nodiscard]] bool is_table() const { return std::holds_alternative<Table>(value); }
    [[nodiscard]] bool is_list() const { return std::holds_alternative<List>(value); }
    /// Makes `by_key` afresh, once `children` has changed.
    void index_keys();
    /// A table's entry with exactly this key, or null.
    [[nodiscard]] TomlNode* find(std::string_view wanted);
};

/// The root table of decoded `text`. Throws a ContentError that names `file` if it is not TOML.
[[nodiscard]] TomlNode parse_toml_tree(std::string_view text, std::string_view file);

} // namespace halfspace
