// Saves and loads objects that hold pointers and containers, for save states. Such an object lists
// its members once, in a function `serialize(Archive&)`, and the Archive that it is given either
// writes them or reads them. A plain struct needs no such function: see snapshot.hpp.
#pragma once

#include "world/bytes.hpp"

#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace halfspace {

/// Bytes that are being written or read, low byte first. Reading throws a std::runtime_error if
/// something is missing or out of range. A copy reads on from the same place.
class Archive {
public:
    /// Fills `room` from its start. What does not fit is dropped, and overflowed() says so.
    [[nodiscard]] static Archive writing(std::span<std::uint8_t> room) { return {room, {}, false}; }

    /// Reads `bytes`, which outlast it.
    [[nodiscard]] static Archive reading(std::span<const std::uint8_t> bytes) {
        return {{}, bytes, true};
    }

    /// Whether the functions below change what they are given.
    [[nodiscard]] bool loading() const { return loading_; }

    /// How many bytes have been written or read.
    [[nodiscard]] std::size_t used() const { return loading_ ? size_ - in_.left() : out_.size(); }

    /// Whether more was written than there is room for.
    [[nodiscard]] bool overflowed() const { return out_.overflowed(); }

    /// Throws unless `condition` holds, when loading.
    void require(bool condition) const {
        ByteReader::require(condition || !loading_, "the save state is damaged");
    }

    /// Any 32 or 64 bits.
    void bits(std::uint32_t& value);
    void bits(std::uint64_t& value);

    /// An integer or an enumerator from `least` to `most`, in four bytes.
    template <class Number, class Least, class Most>
    void number(Number& value, Least least, Most most) {
        auto word = static_cast<std::uint32_t>(value);
        bits(word);
        const auto read = static_cast<std::int32_t>(word);
        require(read >= static_cast<std::int64_t>(least) &&
                read <= static_cast<std::int64_t>(most));
        value = loading_ ? static_cast<Number>(read) : value;
    }

    /// A place in a list of `count`, which may have been longer once: past its end is 0.
    void place(std::size_t& value, std::size_t count);

    /// True or false.
    void flag(bool& value) { number(value, 0, 1); }

    /// A length, and that many bytes.
    void text(std::string& value);
    void bytes(std::vector<std::uint8_t>& value);

    /// Writes `count` words of 32 bits, each given by `get(index)`.
    template <class Get>
    void write_words(std::size_t count, Get get) {
        ByteWriter words(out_.claim(4 * count));
        for (std::size_t index = 0; index < count; ++index) {
            words.put(get(index), 4);
        }
    }

    /// Reads `count` words, and passes each to `set(index, word)`.
    template <class Set>
    void read_words(std::size_t count, Set set) {
        ByteReader words(in_.take(4 * count));
        for (std::size_t index = 0; index < count; ++index) {
            set(index, static_cast<std::uint32_t>(words.get(4)));
        }
    }

    /// What `serialize(archive)` writes, behind its length, and padded with zeros to at least
    /// `room` bytes. With `skip`, a load passes over it.
    template <class Serialize>
    void section(bool skip, Serialize serialize, std::size_t room = 0) {
        if (!loading_) {
            ByteWriter length(out_.claim(4));
            const std::size_t start = used();
            serialize(*this);
            out_.pad(room - std::min(room, used() - start));
            length.put(used() - start, 4);
            return;
        }
        const std::string_view part = in_.take(in_.get(4));
        if (!skip) {
            Archive inner =
                reading({reinterpret_cast<const std::uint8_t*>(part.data()), part.size()});
            serialize(inner);
        }
    }

    /// A hash that takes four bytes at a step, and so is quick enough for every frame. A change
    /// to any one word changes it.
    [[nodiscard]] static std::uint32_t checksum(std::span<const std::uint8_t> bytes);

    /// One step of it.
    [[nodiscard]] static constexpr std::uint32_t mix_word(std::uint32_t hash, std::uint32_t word) {
        return ((hash << 13 | hash >> 19) ^ word) * 0x9e3779b1U;
    }

private:
    Archive(std::span<std::uint8_t> room, std::span<const std::uint8_t> source, bool loading)
        : out_(room), in_(as_chars(source)), size_(source.size()), loading_(loading) {}

    template <class Bytes>
    void serialize_bytes(Bytes& value);

    ByteWriter out_;
    ByteReader in_;
    /// Of all that there is to read.
    std::size_t size_;
    bool loading_;
};

} // namespace halfspace
