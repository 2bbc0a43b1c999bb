// Writing and reading binary data, low byte first on every CPU. Snapshots (snapshot.hpp), save
// states (archive.hpp) and replay files are all made with this pair. A ByteReader never reads past
// its end: it throws DamagedBytes, which each format turns into its own kind of refusal.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>

namespace halfspace {

/// The same bytes, as characters.
[[nodiscard]] inline std::string_view as_chars(std::span<const std::uint8_t> bytes) {
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

/// Appends numbers and strings to a buffer.
class ByteWriter {
public:
    /// With a buffer of its own, which grows.
    ByteWriter() = default;

    /// Fills `room` and allocates nothing. What does not fit is counted, but dropped.
    explicit ByteWriter(std::span<std::uint8_t> room) : room_(room), grows_(false) {}

    /// How many bytes it has been given, and whether that is more than there is room for.
    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] bool overflowed() const { return !grows_ && size_ > room_.size(); }

    /// What has been written, unless it has overflowed.
    [[nodiscard]] std::string_view bytes() const {
        return (grows_ ? std::string_view(own_) : as_chars(room_)).substr(0, size_);
    }

    /// The next `count` bytes, for the caller to fill at once. Empty if they do not fit.
    [[nodiscard]] std::span<std::uint8_t> claim(std::size_t count) {
        size_ += count;
        if (!grows_) {
            return overflowed() ? room_.first(0) : room_.subspan(size_ - count, count);
        }
        if (size_ > own_.size()) {
            own_.resize(2 * size_);
        }
        return {reinterpret_cast<std::uint8_t*>(own_.data()) + (size_ - count), count};
    }

    /// The low `count` bytes of `value`.
    void put(std::uint64_t value, std::size_t count) {
        if (const std::span<std::uint8_t> out = claim(count); !out.empty()) {
            for (std::size_t index = 0; index < count; ++index) {
                out[index] = static_cast<std::uint8_t>(value >> (8 * index));
            }
        }
    }

    /// Zeros.
    void pad(std::size_t count) {
        const std::span<std::uint8_t> out = claim(count);
        std::fill(out.begin(), out.end(), std::uint8_t{0});
    }

    /// Bytes as they are.
    void append(std::string_view bytes) {
        const std::span<std::uint8_t> out = claim(bytes.size());
        std::copy_n(bytes.begin(), out.size(), reinterpret_cast<char*>(out.data()));
    }

    /// Seven bits to a byte, lowest first; the top bit says that more follow.
    void varint(std::uint64_t value) {
        for (; value >= 0x80; value >>= 7) {
            put(value | 0x80, 1);
        }
        put(value, 1);
    }

    /// A length as a varint, and that many bytes.
    void text(std::string_view value) {
        varint(value.size());
        append(value);
    }

private:
    std::string own_;
    std::span<std::uint8_t> room_;
    std::size_t size_ = 0;
    bool grows_ = true;
};

/// Something is missing or out of range. what() says what.
struct DamagedBytes : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// Takes apart what a ByteWriter wrote.
class ByteReader {
public:
    /// `bytes` outlast the reader.
    explicit ByteReader(std::string_view bytes) : bytes_(bytes) {}

    /// Throws unless `condition` holds.
    static void require(bool condition, const char* cause = "a value is out of range") {
        if (!condition) {
            throw DamagedBytes(cause);
        }
    }

    /// How many bytes are still to be read.
    [[nodiscard]] std::size_t left() const { return bytes_.size(); }

    /// The next `count` bytes.
    std::string_view take(std::uint64_t count) {
        require(count <= bytes_.size(), "a part of it runs past the end");
        const std::string_view taken = bytes_.substr(0, static_cast<std::size_t>(count));
        bytes_.remove_prefix(taken.size());
        return taken;
    }

    /// A number of `count` bytes.
    std::uint64_t get(std::size_t count) {
        const std::string_view in = take(count);
        std::uint64_t value = 0;
        for (std::size_t index = 0; index < count; ++index) {
            value |= std::uint64_t{static_cast<unsigned char>(in[index])} << (8 * index);
        }
        return value;
    }

    /// A varint from `least` to `most`; `what` names it.
    int varint(int least, int most, std::string_view what) {
        std::int64_t value = 0;
        bool more = true;
        for (int shift = 0; more && shift < 35; shift += 7) {
            const std::uint64_t byte = get(1);
            value |= static_cast<std::int64_t>(byte & 0x7f) << shift;
            more = byte >= 0x80;
        }
        if (more || value < least || value > most) {
            throw DamagedBytes(std::string(what) + " is out of range");
        }
        return static_cast<int>(value);
    }

    /// See ByteWriter::text.
    std::string_view text() {
        return take(static_cast<std::uint64_t>(varint(0, INT32_MAX, "a length")));
    }

    /// Throws if anything is left.
    void finish() const { require(bytes_.empty(), "a part of it has bytes to spare"); }

private:
    std::string_view bytes_;
};

} // namespace halfspace
