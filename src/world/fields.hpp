// Visits the members of a plain struct without the struct having to list them. Hashing, saving and
// checking a game's world are all built on for_each_field.
#pragma once

#include <cstddef>
#include <type_traits>

namespace halfspace {
namespace detail {

// Stands in for any member while they are counted.
struct AnyField {
    template <class T>
    operator T() const;
};

inline constexpr std::size_t max_fields = 14;

// A struct has as many members as the longest list that initialises it. One that cannot be visited
// gives more than max_fields.
template <class T, class... Fields>
constexpr std::size_t count_fields() {
    constexpr std::size_t count = sizeof...(Fields);
    if constexpr (count <= max_fields && requires { T{Fields{}..., AnyField{}}; }) {
        return count_fields<T, Fields..., AnyField>();
    } else {
#ifdef __cpp_aggregate_paren_init
        // Braces fill a C array element by element, and parentheses do not.
        return count < 2 || std::is_constructible_v<T, Fields...> ? count : max_fields + 1;
#else
        return count;
#endif
    }
}

} // namespace detail

/// Calls `visit` on each member of `value` in order. The struct has no base class, no C array
/// (use std::array) and at most 14 members (nest structs for more).
template <class T, class Visit>
constexpr void for_each_field(T& value, Visit&& visit) {
    static_assert(std::is_aggregate_v<T>, "state is made of plain structs");
    constexpr std::size_t count = detail::count_fields<std::remove_const_t<T>>();
    static_assert(count <= detail::max_fields,
                  "state holds no C array (use std::array), and at most 14 members in a struct");
    [[maybe_unused]] const auto all = [&](auto&... fields) { (visit(fields), ...); };
    if constexpr (count == 1) {
        auto& [a] = value;
        all(a);
    } else if constexpr (count == 2) {
        auto& [a, b] = value;
        all(a, b);
    } else if constexpr (count == 3) {
        auto& [a, b, c] = value;
        all(a, b, c);
    } else if constexpr (count == 4) {
        auto& [a, b, c, d] = value;
        all(a, b, c, d);
    } else if constexpr (count == 5) {
        auto& [a, b, c, d, e] = value;
        all(a, b, c, d, e);
    } else if constexpr (count == 6) {
        auto& [a, b, c, d, e, f] = value;
        all(a, b, c, d, e, f);
    } else if constexpr (count == 7) {
        auto& [a, b, c, d, e, f, g] = value;
        all(a, b, c, d, e, f, g);
    } else if constexpr (count == 8) {
        auto& [a, b, c, d, e, f, g, h] = value;
        all(a, b, c, d, e, f, g, h);
    } else if constexpr (count == 9) {
        auto& [a, b, c, d, e, f, g, h, i] = value;
        all(a, b, c, d, e, f, g, h, i);
    } else if constexpr (count == 10) {
        auto& [a, b, c, d, e, f, g, h, i, j] = value;
        all(a, b, c, d, e, f, g, h, i, j);
    } else if constexpr (count == 11) {
        auto& [a, b, c, d, e, f, g, h, i, j, k] = value;
        all(a, b, c, d, e, f, g, h, i, j, k);
    } else if constexpr (count == 12) {
        auto& [a, b, c, d, e, f, g, h, i, j, k, l] = value;
        all(a, b, c, d, e, f, g, h, i, j, k, l);
    } else if constexpr (count == 13) {
        auto& [a, b, c, d, e, f, g, h, i, j, k, l, m] = value;
        all(a, b, c, d, e, f, g, h, i, j, k, l, m);
    } else if constexpr (count == 14) {
        auto& [a, b, c, d, e, f, g, h, i, j, k, l, m, n] = value;
        all(a, b, c, d, e, f, g, h, i, j, k, l, m, n);
    }
}

} // namespace halfspace
