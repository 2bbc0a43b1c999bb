// Reading the files that decide a run. A game's rules are a struct whose members read themselves
// from TOML, one line each, within a range that is safe:
//
//     struct Rules {
//         Toml file;
//         float speed = file["speed"].number(1, 200);
//         Graded<int> lives{file["lives"], 1, 9};
//     };
//
// A table is a struct of the same kind. A key that nothing reads is an error, with its line.
#pragma once

#include "content/text/label.hpp"
#include "content/text/toml.hpp"
#include "game/game.hpp"
#include "world/body.hpp"
#include "world/voxel_wall.hpp"

#include <algorithm>
#include <type_traits>

namespace halfspace {

/// Reads such a struct from a file. One that needs other files too, or checks its values against
/// each other, has a constructor from the Toml and the Assets.
template <class Rules>
[[nodiscard]] Rules load_rules(const Assets& assets, std::string_view path) {
    return read_toml(assets, path, [&](const Toml& file) {
        if constexpr (!std::is_aggregate_v<Rules>) {
            return Rules(file, assets);
        } else {
            return Rules{file};
        }
    });
}

/// Makes an Item of each of `tables`. `shared` fills its members after the Toml.
template <class Item, class... Shared>
[[nodiscard]] std::vector<Item> read_each(const std::vector<Toml>& tables,
                                          const Shared&... shared) {
    return list_of(tables, [&](const Toml& table) { return Item{table, shared...}; });
}

/// The same for one table, which may be absent.
template <class Item, class... Shared>
[[nodiscard]] std::optional<Item> read_optional(const Toml& table, const Shared&... shared) {
    // Not a conditional expression, in which g++ 12 cleans up wrongly after a throw.
    if (!table.present()) {
        return std::nullopt;
    }
    Item read{table, shared...};
    return read;
}

/// The entries of a table whose keys the author chooses. More than `limit` are an error.
[[nodiscard]] std::vector<Toml> entries_up_to(const Toml& table, std::size_t limit);

/// Their keys.
[[nodiscard]] std::vector<std::string> keys_of(const Toml& table);

/// Lists of three numbers, each from -limit to limit.
[[nodiscard]] std::vector<Vec3> read_points(const std::vector<Toml>& lists, float limit);

/// A list of up to 1,000 numbers from 1 to `most`, as positions from 0. It may be absent.
[[nodiscard]] std::vector<std::size_t> read_positions(const Toml& list, int most);

/// The one character that is an entry's key, in the legend of a text map.
[[nodiscard]] char read_symbol(const Toml& entry);

/// Reads a table with `pixels`, a bitmap of '#' and '.' seen from above, and the size of a `cell`.
[[nodiscard]] VoxelWall read_voxel_wall(const Toml& table);

/// A time in seconds, from `low` to `high`, as at least one tick.
[[nodiscard]] inline int read_ticks(const Toml& seconds, float low = 0, float high = 3600) {
    return std::max(to_ticks(seconds.number(low, high)), 1);
}

/// Which of some items comes in place `index`, if each run of neighbours with the same `group`,
/// above 0, comes in an order that `seed` picks.
template <class Item>
[[nodiscard]] const Item& shuffled_in_groups(const std::vector<Item>& items, std::size_t index,
                                             std::uint64_t seed) {
    const int group = items[index].group;
    std::size_t first = index;
    std::size_t end = index + 1;
    while (group > 0 && first > 0 && items[first - 1].group == group) {
        --first;
    }
    while (group > 0 && end < items.size() && items[end].group == group) {
        ++end;
    }
    // The swaps of a Fisher-Yates shuffle, followed for this one place.
    Random random{seed ^ first << 20U};
    for (std::size_t last = end - 1; last > first; --last) {
        const std::size_t other =
            first + static_cast<std::size_t>(random.below(static_cast<int>(last - first + 1)));
        if (index == last || index == other) {
            index = last + other - index;
        }
    }
    return items[index];
}

/// A value for each Difficulty.
template <class Value>
class Graded {
public:
    /// Numbers, written as [easy, normal, hard].
    Graded(const Toml& list, Value low, Value high) : values_{} {
        const std::vector<Toml> items = list.items(values_.size(), values_.size());
        for (std::size_t i = 0; i < values_.size(); ++i) {
            if constexpr (std::is_integral_v<Value>) {
                values_[i] = items[i].integer(low, high);
            } else {
                values_[i] = items[i].number(low, high);
            }
        }
    }

    /// Structs, from a table's entries `easy`, `normal` and `hard`.
    explicit Graded(const Toml& table)
        : values_{Value{table["easy"]}, Value{table["normal"]}, Value{table["hard"]}} {}

    [[nodiscard]] const Value& operator[](Difficulty difficulty) const {
        return values_[static_cast<std::size_t>(difficulty)];
    }

    /// From easy to hard.
    [[nodiscard]] auto begin() const { return values_.begin(); }
    [[nodiscard]] auto end() const { return values_.end(); }

private:
    std::array<Value, difficulty_names.size()> values_;
};

} // namespace halfspace
