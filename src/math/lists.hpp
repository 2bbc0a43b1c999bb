// Making and searching lists, a whole one at a call. These stand in for std::ranges, which the web
// compiler lacks. `items` is any container or span.
#pragma once

#include <algorithm>
#include <array>
#include <functional>
#include <map>
#include <span>
#include <type_traits>
#include <vector>

namespace halfspace {

/// A list of up to `room` items that is held in place, as a tick or a frame must not allocate.
template <class Item, std::size_t room>
class Few {
public:
    /// Leaves the item out if the list is full.
    void add(const Item& item) {
        if (!full()) {
            items_[size_++] = item;
        }
    }
    void clear() { size_ = 0; }

    [[nodiscard]] bool full() const { return size_ == room; }
    [[nodiscard]] std::span<const Item> all() const { return {begin(), size_}; }
    [[nodiscard]] const Item* begin() const { return items_.data(); }
    [[nodiscard]] const Item* end() const { return items_.data() + size_; }

private:
    std::array<Item, room> items_{};
    std::size_t size_ = 0;
};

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
