#include "world/archive.hpp"

namespace halfspace {

void Archive::bits(std::uint32_t& value) {
    if (loading_) {
        value = static_cast<std::uint32_t>(in_.get(4));
    } else {
        out_.put(value, 4);
    }
}

void Archive::bits(std::uint64_t& value) {
    auto low = static_cast<std::uint32_t>(value);
    auto high = static_cast<std::uint32_t>(value >> 32);
    bits(low);
    bits(high);
    value = std::uint64_t{high} << 32 | low;
}

void Archive::place(std::size_t& value, std::size_t count) {
    number(value, 0, INT32_MAX);
    value = loading_ && value >= count ? 0 : value;
}

template <class Bytes>
void Archive::serialize_bytes(Bytes& value) {
    std::size_t size = value.size();
    number(size, 0, size_);
    if (loading_) {
        const auto* const in =
            reinterpret_cast<const typename Bytes::value_type*>(in_.take(size).data());
        value.assign(in, in + size);
    } else {
        out_.append({reinterpret_cast<const char*>(value.data()), size});
    }
}

void Archive::text(std::string& value) {
    serialize_bytes(value);
}

void Archive::bytes(std::vector<std::uint8_t>& value) {
    serialize_bytes(value);
}

std::uint32_t Archive::checksum(std::span<const std::uint8_t> bytes) {
    std::uint32_t hash = 1;
    ByteReader in(as_chars(bytes));
    while (in.left() >= 4) {
        hash = mix_word(hash, static_cast<std::uint32_t>(in.get(4)));
    }
    while (in.left() > 0) {
        hash = mix_word(hash, static_cast<std::uint32_t>(in.get(1)));
    }
    return hash;
}

} // namespace halfspace
