// Making and searching lists, a whole one at a call. These stand in for std::ranges, which the web
// compiler lacks. `items` is any container or span.
#pragma once

#include <algorithm>
#include <functional>
#include <map>
#include <type_traits>
#include <vector>

namespace halfspace {

/// What `make` gives for each of `items`, in order. It may be a member, such as `&Toml::name`.
template <class Items, class Make>
[[nodiscard]] auto list_of(const Items& items, Make make) {
    std::vector<std::decay_t<decltype(std::invoke(make, *items.begin()))>> list;
    list.reserve(items.size());
    for (const auto& item : items) {
        list.push_back(std::invoke(make, item));
    }
    return list;
}

/// The keys of a map.
template <class Key, class... Rest>
[[nodiscard]] std::vector<Key> keys_of(const std::map<Key, Rest...>& map) {
    return list_of(map, [](const auto& entry) { return entry.first; });
}

/// The position of the first of `items` that passes a test, or their size if none does.
template <class Items, class Test>
[[nodiscard]] std::size_t position_where(const Items& items, Test test) {
    return static_cast<std::size_t>(std::find_if(items.begin(), items.end(), test) - items.begin());
}

/// The same for the first that is `value`.
template <class Value, class Items>
[[nodiscard]] std::size_t position_of(const Value& value, const Items& items) {
    return position_where(items, [&](const auto& item) { return item == value; });
}

template <class Value, class Items>
[[nodiscard]] bool is_among(const Value& value, const Items& items) {
    return position_of(value, items) < items.size();
}

/// The first of `items` that passes a test, or null.
template <class Items, class Test>
[[nodiscard]] auto* first_where(Items& items, Test test) {
    const std::size_t position = position_where(items, test);
    return position < items.size() ? &items[position] : nullptr;
}

} // namespace halfspace
