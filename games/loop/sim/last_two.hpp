// A cache for what is slow to make and too large to keep for every course.
#pragma once

#include <array>
#include <optional>

namespace halfspace::loop {

/// The values of the last two keys. A player and a ghost share their rules and tick by turns, and
/// each may be on a course of its own.
template <class Key, class Value>
struct LastTwo {
    std::array<Value, 2> values;
    std::array<std::optional<Key>, 2> keys{};
    std::size_t latest = 0;

    /// A key's value. If it is not here, `make` is handed the older one to overwrite.
    template <class Make>
    const Value& get(const Key& key, Make make) {
        if (keys[latest] != key) {
            latest = 1 - latest;
        }
        if (keys[latest] != key) {
            keys[latest].reset();
            make(values[latest]);
            keys[latest] = key;
        }
        return values[latest];
    }
};

} // namespace halfspace::loop
