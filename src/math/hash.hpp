// The one hash behind state hashes, frame hashes, checksums and the names of rule sets: 64-bit
// FNV-1a. It is the same on every CPU and is stored in files, so it never changes. It detects
// accidents, and is no defence against forgery.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace halfspace {

/// A hash that is fed piece by piece.
struct Hasher {
    std::uint64_t hash = 0xcbf29ce484222325U;

    /// Adds the low `size` bytes of `bits`, lowest first.
    constexpr void put(std::uint64_t bits, std::size_t size) {
        for (std::size_t i = 0; i < size; ++i) {
            hash = (hash ^ ((bits >> (8 * i)) & 0xff)) * 0x100000001b3U;
        }
    }

    /// Padding says nothing about a state.
    constexpr void pad(std::size_t /*size*/) {}
};

/// The hash of some text or bytes.
[[nodiscard]] constexpr std::uint64_t hash_text(std::string_view text) {
    Hasher hasher;
    for (const char letter : text) {
        hasher.put(static_cast<unsigned char>(letter), 1);
    }
    return hasher.hash;
}

/// A hash as sixteen hexadecimal digits.
[[nodiscard]] inline std::string to_hex(std::uint64_t hash) {
    std::string digits;
    for (int shift = 60; shift >= 0; shift -= 4) {
        digits += std::string_view("0123456789abcdef")[hash >> shift & 15];
    }
    return digits;
}

} // namespace halfspace
