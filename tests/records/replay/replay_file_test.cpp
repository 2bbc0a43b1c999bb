// Replays as bytes: whole, small, and safe when damaged.
#include "content/compression.hpp"
#include "math/random.hpp"
#include "records/replay/replay_file.hpp"
#include "records/walker.hpp"
#include "support/catch.hpp"
#include "support/faults.hpp"
#include "world/bytes.hpp"

using namespace halfspace;
using namespace halfspace::test;

namespace {

std::string fault_in(const std::string& bytes) {
    return fault_of([&] { return decode_replay(bytes, "a.hsr"); });
}

// A file with a good header and checksum round any contents, as docs/develop/formats.md lays it
// out.
std::string sealed(const std::string& packed, std::uint64_t size, std::uint64_t version = 2) {
    ByteWriter out;
    out.append("\x89HSR\r\n\x1a\n");
    for (const std::uint64_t field : {version, std::uint64_t{packed.size()}, size}) {
        out.put(field, 4);
    }
    out.append(packed);
    out.put(hash_text(out.bytes()), 8);
    return std::string(out.bytes());
}

std::string packed_part(const std::string& file) {
    return file.substr(20, file.size() - 28);
}

std::string body_of(const std::string& file) {
    const std::uint64_t size = ByteReader(std::string_view(file).substr(16)).get(4);
    return inflated(packed_part(file), static_cast<std::size_t>(size)).value_or("");
}

} // namespace

TEST_CASE("every input and every part of a setup comes back from a file") {
    Session session({.seed = UINT64_MAX,
                     .level = 99,
                     .difficulty = Difficulty::hard,
                     .stage = 3,
                     .chosen = {1, 0, 255, 2}});
    session.recorder.mark_slowed();
    Random random{4};
    Input input;
    for (int tick = 0; tick < 5000; ++tick) {
        input.buttons = static_cast<std::uint16_t>(random.below(65536));
        input.set(Button::action, tick == 4999);
        input.x = static_cast<std::int8_t>(random.below(256));
        input.y = static_cast<std::int8_t>(input.y + random.below(17) - 8);
        session.recorder.tick(input);
    }
    for (const Replay& replay : {session.recorder.replay(), walk(0), walk(60), walk(61)}) {
        CHECK(decode_replay(encode_replay(replay), "") == replay);
    }
}

TEST_CASE("a replay that is cut short or changed anywhere is refused") {
    const std::string good = encode_replay(walk(150));
    CHECK(fault_in("") == "a.hsr: the file is empty");
    CHECK(fault_in("version = 1\n") == "a.hsr: this is not a Halfspace replay");
    CHECK(fault_in(good + "x") == "a.hsr: the replay is damaged: a part of it has bytes to spare");
    for (std::size_t at = 1; at < good.size(); ++at) {
        REQUIRE(fault_in(good.substr(0, at)).starts_with("a.hsr: the replay is cut short"));
        std::string changed = good;
        changed[at] = static_cast<char>(changed[at] ^ 4);
        REQUIRE(fault_in(changed).starts_with("a.hsr: "));
    }
}

TEST_CASE("a newer replay says so") {
    CHECK(fault_in(sealed("?", 1, 3)) ==
          "a.hsr: the replay has format 3 and needs a newer Halfspace; this one reads up to 2");
}

TEST_CASE("huge lengths behind a good checksum are refused") {
    const std::string good = encode_replay(walk(150));
    const std::string body = body_of(good);
    REQUIRE(sealed(packed_part(good), body.size()) == good);
    CHECK(fault_in(sealed(packed_part(good), UINT32_MAX)).ends_with("an impossible size"));
    CHECK(fault_in(sealed(packed_part(good), body.size() + 1)).ends_with("does not unpack"));
    CHECK(fault_in(sealed(deflated(std::string(1 << 20, 'x')), 100)).ends_with("does not unpack"));

    // The game's name, the seed, and then numbers from the level on.
    const auto fault_with = [](std::initializer_list<std::uint64_t> numbers) {
        ByteWriter out;
        out.text("walker");
        out.put(1, 8);
        for (const std::uint64_t number : numbers) {
            out.varint(number);
        }
        return fault_in(sealed(deflated(std::string(out.bytes())), out.bytes().size()));
    };
    CHECK(fault_with({0}).ends_with("the level is out of range"));
    CHECK(fault_with({1, 1, 3}).ends_with("the difficulty is out of range"));
    CHECK(fault_with({1, 1, 1, 0, 256}).ends_with("a choice is out of range"));
    CHECK(fault_with({1, 1, 1, 0, 0, 0, 0, 0, UINT64_MAX})
              .ends_with("the number of files is out of range"));
    CHECK(fault_with({1, 1, 1, 0, 0, 0, 0, 0, 1, INT32_MAX}).ends_with("runs past the end"));
    CHECK(fault_with({1, 1, 1, 0, 0, 0, 0, 0, 0, INT32_MAX})
              .ends_with("the number of ticks is out of range"));
    CHECK(fault_with({1, 1, 1, 0, 0, 0, 0, 0, 0, 5'000'000, 0, 0, 0, 0})
              .ends_with("runs past the end"));
}

TEST_CASE("noise behind a good checksum gives an error or a replay that can be written again") {
    const std::string good = encode_replay(walk(150));
    const std::string body = body_of(good);
    Random random{1};
    int refused = 0;
    for (int round = 0; round < 4000; ++round) {
        const bool in_body = round % 4 == 0;
        std::string bytes = in_body ? body : packed_part(good);
        for (int change = random.below(3); change >= 0; --change) {
            const int at = random.below(static_cast<int>(bytes.size()));
            bytes[static_cast<std::size_t>(at)] = static_cast<char>(random.below(256));
        }
        const std::string file = sealed(in_body ? deflated(bytes) : bytes, body.size());
        if (fault_in(file) == "no fault") {
            REQUIRE(fault_in(encode_replay(decode_replay(file, ""))) == "no fault");
        } else {
            ++refused;
        }
    }
    CHECK(refused > 1000);
}
