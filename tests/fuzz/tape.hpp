// Reads a fuzzer's input as a series of choices.
#pragma once

#include <cstdint>
#include <span>

namespace halfspace::fuzz {

/// Gives zeros once it has run out, so that every input means something.
class Tape {
public:
    explicit Tape(std::span<const std::uint8_t> bytes) : bytes_(bytes) {}

    /// The next `size` bytes as a number, lowest first.
    std::uint32_t take(int size = 1) {
        std::uint32_t value = 0;
        for (int byte = 0; byte < size && !bytes_.empty(); ++byte) {
            value |= std::uint32_t{bytes_.front()} << (8 * byte);
            bytes_ = bytes_.subspan(1);
        }
        return value;
    }

    /// A position in a list of `count`, which is from 1 to 65,536.
    std::size_t below(std::size_t count) { return take(count > 256 ? 2 : 1) % count; }

    bool flag() { return below(2) != 0; }

    /// What has not been read.
    [[nodiscard]] std::span<const std::uint8_t> rest() const { return bytes_; }

private:
    std::span<const std::uint8_t> bytes_;
};

} // namespace halfspace::fuzz
