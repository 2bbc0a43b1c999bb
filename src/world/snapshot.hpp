// Hashes, saves and loads any state made of plain structs, std::array, std::variant, enums, bool,
// float and integers. Each is taken field by field, so padding and byte order never matter.
#pragma once

#include "math/hash.hpp"
#include "world/bytes.hpp"
#include "world/fields.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <span>
#include <utility>
#include <variant>
#include <vector>

namespace halfspace {

namespace detail {

template <class T>
inline constexpr bool is_array = false;
template <class T, std::size_t size>
inline constexpr bool is_array<std::array<T, size>> = true;
template <class T>
inline constexpr bool is_variant = false;
template <class... T>
inline constexpr bool is_variant<std::variant<T...>> = true;

// How many bytes a T takes in a snapshot. A variant always takes room for its largest kind.
template <class T>
constexpr std::size_t stored_size(const T& value) {
    if constexpr (std::is_scalar_v<T>) {
        return sizeof value;
    } else if constexpr (is_array<T>) {
        return value.size() * stored_size(typename T::value_type{});
    } else if constexpr (is_variant<T>) {
        return []<class... Kinds>(const std::variant<Kinds...>&) {
            return 1 + std::max({stored_size(Kinds{})...});
        }(value);
    } else {
        std::size_t size = 0;
        for_each_field(value, [&](const auto& field) { size += stored_size(field); });
        return size;
    }
}

template <class Out, class T>
void write(Out& out, const T& value) {
    if constexpr (std::is_same_v<T, float>) {
        std::uint32_t bits = 0;
        std::memcpy(&bits, &value, sizeof bits);
        out.put(bits, sizeof bits);
    } else if constexpr (std::is_integral_v<T> || std::is_enum_v<T>) {
        out.put(static_cast<std::uint64_t>(value), sizeof value);
    } else if constexpr (is_array<T>) {
        for (const auto& element : value) {
            write(out, element);
        }
    } else if constexpr (is_variant<T>) {
        out.put(value.index(), 1);
        std::visit(
            [&](const auto& kind) {
                write(out, kind);
                out.pad(stored_size(value) - 1 - stored_size(kind));
            },
            value);
    } else {
        for_each_field(value, [&](const auto& field) { write(out, field); });
    }
}

// Makes `value` hold a fresh alternative number `index`, if it has one.
template <class Variant, std::size_t... indices>
bool select(Variant& value, std::uint64_t index, std::index_sequence<indices...> /*all*/) {
    return ((index == indices && (value.template emplace<indices>(), true)) || ...);
}

template <class T>
void read(ByteReader& in, T& value) {
    if constexpr (std::is_same_v<T, float>) {
        constexpr std::uint32_t exponent = 0x7f800000;
        const auto bits = static_cast<std::uint32_t>(in.get(sizeof value));
        ByteReader::require((bits & exponent) != exponent);
        std::memcpy(&value, &bits, sizeof bits);
    } else if constexpr (std::is_same_v<T, bool>) {
        const std::uint64_t bits = in.get(1);
        ByteReader::require(bits <= 1);
        value = bits != 0;
    } else if constexpr (std::is_integral_v<T> || std::is_enum_v<T>) {
        value = static_cast<T>(in.get(sizeof value));
        if constexpr (requires { T::count; }) {
            ByteReader::require(value >= T{} && value < T::count);
        }
    } else if constexpr (is_array<T>) {
        for (auto& element : value) {
            read(in, element);
        }
    } else if constexpr (is_variant<T>) {
        ByteReader::require(
            select(value, in.get(1), std::make_index_sequence<std::variant_size_v<T>>{}));
        std::visit(
            [&](auto& kind) {
                read(in, kind);
                in.take(stored_size(value) - 1 - stored_size(kind));
            },
            value);
    } else {
        for_each_field(value, [&](auto& field) { read(in, field); });
    }
}

} // namespace detail

/// A hash of every field of `state`, the same on every CPU.
template <class State>
[[nodiscard]] std::uint64_t hash_state(const State& state) {
    Hasher hasher;
    detail::write(hasher, state);
    return hasher.hash;
}

/// Replaces `bytes` with a snapshot: `tag`, the fields, and a checksum. Its size depends on the
/// type alone. The tag names the kind of state and its version.
template <class State>
void save_state(const State& state, std::uint64_t tag, std::vector<std::uint8_t>& bytes) {
    static const std::size_t size = sizeof tag + detail::stored_size(state) + sizeof Hasher::hash;
    bytes.resize(size);
    ByteWriter out(bytes);
    detail::write(out, tag);
    detail::write(out, state);
    detail::write(out, hash_text(out.bytes()));
}

/// Reads a snapshot. Returns false, and leaves `state` alone, if the size, tag or checksum is
/// wrong, a float is not finite, or a bool, variant or enum with a `count` is out of range.
template <class State>
[[nodiscard]] bool load_state(State& state, std::uint64_t tag,
                              std::span<const std::uint8_t> bytes) {
    State loaded{};
    try {
        ByteReader in(as_chars(bytes));
        ByteReader::require(in.get(sizeof tag) == tag);
        detail::read(in, loaded);
        const std::uint64_t checksum = hash_text(as_chars(bytes.first(bytes.size() - in.left())));
        ByteReader::require(in.get(sizeof checksum) == checksum);
        in.finish();
    } catch (const DamagedBytes&) {
        return false;
    }
    state = loaded;
    return true;
}

} // namespace halfspace
