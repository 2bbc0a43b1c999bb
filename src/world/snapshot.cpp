#include "world/snapshot.hpp"

namespace halfspace::detail {

void Writer::put(std::uint64_t bits, std::size_t size) {
    for (std::size_t i = 0; i < size; ++i) {
        bytes.push_back(static_cast<std::uint8_t>(bits >> (8 * i)));
    }
}

void Writer::pad(std::size_t size) {
    bytes.resize(bytes.size() + size);
}

std::uint64_t Reader::get(std::size_t size) {
    std::uint64_t bits = 0;
    for (std::size_t i = 0; i < std::min(size, bytes.size()); ++i) {
        bits |= std::uint64_t{bytes[i]} << (8 * i);
    }
    skip(size);
    return bits;
}

void Reader::skip(std::size_t size) {
    require(size <= bytes.size());
    bytes = bytes.subspan(std::min(size, bytes.size()));
}

std::uint64_t checksum(std::span<const std::uint8_t> bytes) {
    Hasher hasher;
    for (const std::uint8_t byte : bytes) {
        hasher.put(byte, 1);
    }
    return hasher.hash;
}

} // namespace halfspace::detail
