// The numbers and strings that a replay file is made of.
#pragma once

#include "content/error.hpp"

#include <cstdint>
#include <string>

namespace halfspace {

/// Builds a string of bytes.
struct ByteWriter {
    std::string bytes;

    /// The low `size` bytes of `value`, lowest first.
    void fixed(std::uint64_t value, int size) {
        for (int index = 0; index < size; ++index) {
            bytes += static_cast<char>(value >> (8 * index));
        }
    }

    /// Seven bits to a byte, lowest first; the top bit says that more follow.
    void number(std::uint64_t value) {
        for (; value >= 0x80; value >>= 7) {
            fixed(value | 0x80, 1);
        }
        fixed(value, 1);
    }

    /// A length, and that many bytes.
    void text(std::string_view value) {
        number(value.size());
        bytes += value;
    }
};

/// Takes apart what ByteWriter built. Whatever is missing or out of range throws a ContentError.
class ByteReader {
public:
    /// Both must outlast the reader. `file` is for messages.
    ByteReader(std::string_view bytes, std::string_view file) : bytes_(bytes), file_(file) {}

    /// Throws unless `condition` holds.
    void require(bool condition, std::string_view cause) const {
        if (!condition) {
            throw ContentError(file_, 0, "the replay is damaged: " + std::string(cause));
        }
    }

    /// The next `size` bytes.
    std::string_view take(std::uint64_t size) {
        require(size <= bytes_.size(), "a part of it runs past the end");
        const std::string_view taken = bytes_.substr(0, static_cast<std::size_t>(size));
        bytes_.remove_prefix(taken.size());
        return taken;
    }

    /// See ByteWriter::fixed.
    std::uint64_t fixed(int size) {
        std::uint64_t value = 0;
        for (int index = 0; index < size; ++index) {
            value |= std::uint64_t{static_cast<unsigned char>(take(1).front())} << (8 * index);
        }
        return value;
    }

    /// A number from `least` to `most`; `what` names it.
    int number(int least, int most, std::string_view what) {
        std::int64_t value = 0;
        bool more = true;
        for (int shift = 0; more && shift < 35; shift += 7) {
            const std::uint64_t byte = fixed(1);
            value |= static_cast<std::int64_t>(byte & 0x7f) << shift;
            more = byte >= 0x80;
        }
        if (more || value < least || value > most) {
            require(false, std::string(what) + " is out of range");
        }
        return static_cast<int>(value);
    }

    /// See ByteWriter::text.
    std::string_view text() {
        return take(static_cast<std::uint64_t>(number(0, INT32_MAX, "a length")));
    }

    /// A reader of the next text.
    ByteReader part() { return {text(), file_}; }

    /// Throws if anything is left.
    void finish() const { require(bytes_.empty(), "a part of it has bytes to spare"); }

private:
    std::string_view bytes_;
    std::string_view file_;
};

} // namespace halfspace
