// Reading the files that decide a run.
#pragma once

#include "content/text/label.hpp"
#include "content/text/toml.hpp"
#include "game/game.hpp"
#include "world/body.hpp"

#include <algorithm>
#include <type_traits>

namespace halfspace {

/// Reads a struct whose first member is a Toml and whose others read themselves from it:
///
///     struct Rules {
///         Toml file;
///         float speed = file["ship"]["speed"].number(1, 200);
///     };
template <class Rules>
[[nodiscard]] Rules load_rules(const Assets& assets, std::string_view path) {
    return read_toml(assets, path, [](const Toml& file) { return Rules{file}; });
}

/// Reads a list of from 1 to 100 such structs.
template <class Item>
[[nodiscard]] std::vector<Item> read_each(const Toml& list) {
    std::vector<Item> items;
    for (const Toml& item : list.items(1, 100)) {
        items.push_back(Item{item});
    }
    return items;
}

/// A time in seconds, from `low` to `high`, as at least one tick.
[[nodiscard]] inline int read_ticks(const Toml& seconds, float low = 0, float high = 3600) {
    return std::max(to_ticks(seconds.number(low, high)), 1);
}

/// A value for each Difficulty.
template <class Value>
class Graded {
public:
    Graded() = default;

    /// Numbers, written as [easy, normal, hard].
    Graded(const Toml& list, Value low, Value high) {
        const std::vector<Toml> items = list.items(values_.size(), values_.size());
        for (std::size_t i = 0; i < values_.size(); ++i) {
            if constexpr (std::is_integral_v<Value>) {
                values_[i] = items[i].integer(low, high);
            } else {
                values_[i] = items[i].number(low, high);
            }
        }
    }

    /// What `read` makes of each of a table's entries `easy`, `normal` and `hard`.
    template <class Read>
    Graded(const Toml& table, Read read) {
        for (std::size_t i = 0; i < values_.size(); ++i) {
            values_[i] = read(table[difficulty_names[i]]);
        }
    }

    [[nodiscard]] const Value& operator[](Difficulty difficulty) const {
        return values_[static_cast<std::size_t>(difficulty)];
    }

private:
    std::array<Value, difficulty_names.size()> values_{};
};

} // namespace halfspace
