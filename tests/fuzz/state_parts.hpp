// A save state taken apart, so that it can be tampered with and still be read to its end.
#pragma once

#include "fuzz/moments.hpp"

namespace halfspace::fuzz {

/// A stretch of a state's body.
struct Part {
    /// Texts and snapshots are written behind their length. So is what lies between an `open` and
    /// a `close`, which is padded to the room in the bytes of the `open`.
    enum class Kind : std::uint8_t { words, text, snapshot, open, close };

    Kind kind = Kind::words;
    Bytes bytes{};
    /// Of a snapshot.
    std::shared_ptr<const std::vector<Field>> fields{};
};

/// The parts of a state that App::save wrote. All but the mixer are told by their look.
[[nodiscard]] std::vector<Part> split_state(std::span<const std::uint8_t> state);

/// A state of these parts, with the header of `model` and the right length and checksum.
[[nodiscard]] Bytes join_state(std::span<const Part> parts, std::span<const std::uint8_t> model);

} // namespace halfspace::fuzz
