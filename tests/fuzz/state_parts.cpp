#include "fuzz/state_parts.hpp"

#include "world/archive.hpp"
#include "world/snapshot.hpp"

#include <cctype>

namespace halfspace::fuzz {
namespace {

constexpr std::size_t state_header = 16;

std::size_t word_of(std::span<const std::uint8_t> bytes) {
    return bytes.size() < 4 ? 0 : static_cast<std::size_t>(ByteReader(as_chars(bytes)).get(4));
}

// The text or the snapshot that `rest` begins with, if it does.
std::optional<Part> measured_part(std::span<const std::uint8_t> rest) {
    const std::size_t size = word_of(rest);
    if (size < 3 || size > rest.size() - 4) {
        return std::nullopt;
    }
    const auto bytes = rest.subspan(4, size);
    for (const Moment& moment : moments()) {
        if (size == moment.snapshot.size() &&
            std::equal(bytes.begin(), bytes.begin() + 8, moment.snapshot.begin())) {
            return Part{Part::Kind::snapshot,
                        {bytes.begin(), bytes.end()},
                        std::make_shared<std::vector<Field>>(fields_of(moment.info->name, bytes))};
        }
    }
    // A few numbers could pass for a short text, if any byte were allowed.
    const auto is_text = [size](std::uint8_t byte) {
        return size < 8 ? std::isalnum(byte) != 0 || byte == ' ' || byte == '-' || byte == '_'
                        : byte == '\n' || (byte >= ' ' && byte < 0xf8);
    };
    if (std::all_of(bytes.begin(), bytes.end(), is_text)) {
        return Part{Part::Kind::text, {bytes.begin(), bytes.end()}};
    }
    return std::nullopt;
}

bool all_zero(std::span<const std::uint8_t> bytes) {
    return std::all_of(bytes.begin(), bytes.end(), [](std::uint8_t byte) { return byte == 0; });
}

// Whether `rest` begins with a padded section: a round length, and zeros at its end.
bool begins_section(std::span<const std::uint8_t> rest) {
    const std::size_t size = word_of(rest);
    return size >= 2048 && size % 2048 == 0 && size <= rest.size() - 4 &&
           all_zero(rest.subspan(size - 60, 64));
}

void split(std::vector<Part>& parts, std::span<const std::uint8_t> rest, bool padded) {
    while (!rest.empty() && !(padded && all_zero(rest))) {
        if (!padded && begins_section(rest)) {
            parts.push_back({Part::Kind::open, {rest.begin(), rest.begin() + 4}});
            split(parts, rest.subspan(4, word_of(rest)), true);
            parts.push_back({Part::Kind::close});
            rest = rest.subspan(4 + word_of(rest));
        } else if (std::optional<Part> part = measured_part(rest)) {
            rest = rest.subspan(4 + part->bytes.size());
            parts.push_back(std::move(*part));
        } else {
            if (parts.empty() || parts.back().kind != Part::Kind::words) {
                parts.emplace_back();
            }
            expect(rest.size() >= 4, "a state is made of words, texts and snapshots");
            parts.back().bytes.insert(parts.back().bytes.end(), rest.begin(), rest.begin() + 4);
            rest = rest.subspan(4);
        }
    }
}

} // namespace

std::vector<Part> split_state(std::span<const std::uint8_t> state) {
    std::vector<Part> parts;
    const auto body = state.subspan(state_header, word_of(state.subspan(8)));
    // The mixer follows the boards. Its samples could pass for anything, so it is not looked into.
    const std::size_t boards = 4 + word_of(body);
    const auto mixer = body.subspan(boards, 4 + word_of(body.subspan(boards)));
    split(parts, body.first(boards), false);
    parts.push_back({Part::Kind::words, {mixer.begin(), mixer.end()}});
    split(parts, body.subspan(boards + mixer.size()), false);
    return parts;
}

Bytes join_state(std::span<const Part> parts, std::span<const std::uint8_t> model) {
    Bytes state(model.begin(), model.begin() + state_header);
    std::size_t opened = 0;
    for (const Part& part : parts) {
        if (part.kind == Part::Kind::open) {
            opened = state.size() + 4;
        } else if (part.kind == Part::Kind::close && opened != 0) {
            state.resize(
                std::max(state.size(), opened + word_of(std::span(state).subspan(opened - 4))));
            poke(state, opened - 4, 4, state.size() - opened);
        } else if (part.kind == Part::Kind::text || part.kind == Part::Kind::snapshot) {
            state.resize(state.size() + 4);
            poke(state, state.size() - 4, 4, part.bytes.size());
        }
        state.insert(state.end(), part.bytes.begin(), part.bytes.end());
    }
    poke(state, 8, 4, state.size() - state_header);
    poke(state, 12, 4, Archive::checksum(std::span(state).subspan(state_header)));
    return state;
}

} // namespace halfspace::fuzz
